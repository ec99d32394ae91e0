"""Reading an action, and saying why it is refused: from the offers and patterns that list it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .actions import Action, ActionType, domains, read
from .answers import Answer, Explanation, Refusal, combined
from .errors import IllegalActionError, blame
from .listing import price_of
from .names import quoted, slug, titled, unknown
from .questions import waiting_turn

if TYPE_CHECKING:
    from .game import Game
    from .loop import Decision

MAX_TEXT = 300


def explain_price(game: Game, seat: str, action: Action) -> Explanation:
    kind = game._registry.actions[action.type.text]
    if not kind.pays:
        return Explanation("cost", 0, 0, ())
    base = price_of(game, seat, kind, action, [])
    answers = tuple(
        Answer(a.value.change, a.rule, a.plugin, a.plugin_title, a.source, a.suppressed)
        for a in game._explain("action_costs", (game, seat)).answers
        if game.rules._matchers[a.value._pattern][action]
    )
    value = combined(base, [answer.value for answer in answers if not answer.suppressed])
    return Explanation("cost", max(value, 0), base, answers)


def refusals_of(game: Game, decision: Decision, action: Action) -> list[Refusal]:
    """Why an action is not among those of the decision: always at least one reason."""
    top = game._state.stack[-1]
    if top._type is waiting_turn:
        refusals = _turn_refusals(game, decision.seat, top._args[1], action)
        return refusals or [Refusal("That is not possible in this position.", rule="Options")]
    options = ", ".join(decision.actions[:12]) + ", ..." * (len(decision.actions) > 12)
    question = Refusal(f"{decision.prompt} The options are: {options}.", rule="Question")
    worded_alike = any(option.type._verb == action.type._verb for option in decision.actions)
    reasons = _own_reasons(game, decision.seat, action) if worded_alike else []
    return [*reasons, _credited(question, _author(game, decision.actions[0].type))]


def _author(game: Game, kind: type[ActionType]) -> Answer:
    plugin = game._registry.owners[kind]
    owner = game._registry.manifests[game.rules.game if plugin == "meeplug" else plugin]
    return Answer(None, titled(kind._verb), owner.id, owner.title, owner.id)


def _own_reasons(game: Game, seat: str, action: Action) -> list[Refusal]:
    kind, own = game._registry.actions[action.type.text], _author(game, action.type)
    try:
        said = kind.why_not(game, seat, action) or ()
        return [_credited(each, own) for each in ([said] if isinstance(said, Refusal) else said)]
    except Exception as error:
        raise blame(error, own.plugin, f"action '{kind.text}'")  # noqa: B904


def _turn_refusals(game: Game, seat: str, menu: str, action: Action) -> list[Refusal]:
    kind, own = game._registry.actions[action.type.text], _author(game, action.type)
    if kind.menu != menu:
        return [Refusal("That cannot be done at this point of the game.", by=own)]
    refusals = [
        _credited(answer.value, answer)
        for answer in game._explain("forbid", (game, seat)).answers
        if not answer.suppressed and game.rules._matchers[answer.value._pattern][action]
    ]
    if not any(action in kind._rows[row] for row in kind.offers(game, seat)):
        impossible = _credited(Refusal("That is not possible in this position."), own)
        return refusals + (_own_reasons(game, seat, action) or [impossible])
    if kind.pays:
        price, purse = explain_price(game, seat, action), game.count(seat, kind.pays)
        if price.value > purse:
            title = game.rules.title
            sentence = f"It costs {price.value} {title(kind.pays)}, and {title(seat)} has {purse}."
            raised = price.decisive if price.base <= purse else None
            refusals.append(Refusal(sentence, rule="Cost", by=raised))
    return [_credited(refusal, own) for refusal in refusals]


def _credited(refusal: Refusal, speaker: Answer) -> Refusal:
    if refusal.plugin:
        return refusal
    signed = Refusal(refusal.sentence, by=speaker)
    signed.rule = refusal.rule or speaker.rule
    return signed


def parse(game: Game, text: str, preferred: Iterable[Action]) -> Action:
    """The declared action that a text stands for, legal or not."""
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise _unreadable(f"{quoted(text)} is not an action's text")
    offered = list(preferred)
    if same := [action for action in offered if action == text]:
        return same[0]
    areas = {slug(area): area for area in game.areas}  # a host's keep their own spelling
    declared = [type(kind) for kind in game._registry.actions.values()]
    kinds = dict.fromkeys([*(action.type for action in offered), *declared])
    problems = []
    for kind in kinds:
        values = read(kind, text)
        if values is None:
            continue
        pairs = zip(kind._names, values, strict=True)
        values = tuple(areas.get(v, v) if kind.fields[n].type == "area" else v for n, v in pairs)
        if kind._build(values) in offered:
            return kind.make(*values)
        problem = _outside_domain(game, kind, values)
        if not problem:
            return kind.make(*values)
        problems.append(problem)
    if problems:
        raise _unreadable(problems[0])
    verb = text.strip().partition(" ")[0].lower()
    forms = [kind.text for kind in kinds if kind._verb == verb]
    if forms:
        raise _unreadable(f"{quoted(text)} does not have the form {' or '.join(forms)}")
    raise _unreadable(unknown("action", verb, [kind._verb for kind in kinds]))


def _outside_domain(game: Game, kind: type[ActionType], values: tuple[str, ...]) -> str:
    for name, value, domain in zip(kind._names, values, domains(kind, game.rules), strict=True):
        field = kind.fields[name]
        if field.type == "area" and field.values is None:
            domain = (*game.areas, *(("",) if "" in domain else ()))
        if value not in domain:
            what = name if field.type in ("word", "nth") else field.type
            return unknown(what, value, filter(None, domain))
    return ""


def _unreadable(problem: str) -> IllegalActionError:
    return IllegalActionError(problem, [Refusal(problem, rule="Unknown action")])
