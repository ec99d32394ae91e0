"""Reading an action as people type it, and saying why it is refused.

The reasons come from the same offers and patterns that list a turn, so the two cannot disagree.
"""

import functools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ._engine.actions import FIELD, OPTIONAL, Action, ActionType, Syntax
from ._engine.menus import Decision
from ._explain import amount_of, answers_about, explain_price
from ._hooks.answers import Answer, Refusal
from ._model.errors import MeeplugError
from ._model.names import quoted, slug, titled, unknown

if TYPE_CHECKING:
    from ._game import Game

MAX_TEXT = 300
_IMPOSSIBLE = "That is not possible in this position."


class IllegalActionError(MeeplugError):
    """An action was refused, and the game is unchanged. `refusals` says why."""

    def __init__(self, message: str, refusals: Sequence[Refusal] = ()) -> None:
        super().__init__(message)
        self.refusals = tuple(refusals)


def parse(game: Game, text: str) -> Action:
    """Find the declared action that a text stands for. Those on offer are tried first."""
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise _unreadable(f"{quoted(text)} is not an action's text")
    offered = game.decision.actions if game.decision else ()
    if text in offered:
        return offered[offered.index(text)]
    every = game.rules._definitions.actions.values()
    declared = [kind for kind in every if kind.is_needed(game.rules)]
    syntaxes = dict.fromkeys([*(a.type._syntax for a in offered), *(k._syntax for k in declared)])
    problems = []
    for syntax in syntaxes:
        if (action := _read(game, syntax, text)) is not None:
            if action in offered or not (problem := _wrong_value(game, action)):
                return action
            problems.append(problem)
    if problems:
        raise _unreadable(problems[0])
    verb = text.strip().partition(" ")[0].lower()
    if forms := [syntax.kind.text for syntax in syntaxes if syntax.verb == verb]:
        raise _unreadable(f"{quoted(text)} does not have the form {' or '.join(forms)}")
    raise _unreadable(unknown("action", verb, [syntax.verb for syntax in syntaxes]))


@functools.cache
def _regex(text: str) -> re.Pattern[str]:
    """Turn an action type's text into a regular expression, with a group for each field."""
    escaped = re.sub(r"[^\w\s{}\[\]#-]", r"\\\g<0>", text)
    return re.compile(FIELD.sub("([^#]+?)", OPTIONAL.sub(r"(?:\1)?", escaped)), re.IGNORECASE)


def _read(game: Game, syntax: Syntax, text: str) -> Action | None:
    """Read a text as an action of one type, with its values spelt as ids."""
    match = _regex(syntax.kind.text).fullmatch(" ".join(text.replace("#", " #").split()))
    if match is None:
        return None
    values = []
    for name, typed in zip(syntax.names, match.groups(), strict=True):
        kind, value = syntax.kind.fields[name].type, slug(typed or "")
        if kind == "number" and re.match(r"\s*[-\u2212\u2013]", typed or ""):
            value = f"-{value}"  # `slug` has dropped the sign
        elif kind == "area":  # a host's areas keep their own spelling
            value = {slug(area): area for area in game.areas}.get(value, value)
        values.append("" if (kind, value) == ("nth", "1") else value)
    return syntax.kind.make(*values)


def _wrong_value(game: Game, action: Action) -> str:
    """Say what is wrong with the first value that its field cannot have, if there is one."""
    for name, value in action.fields.items():
        field = action.type.fields[name]
        is_any_area = field.type == "area" and field.values is None
        domain = game.areas if is_any_area else field.domain(game.rules)
        if value not in domain and (value or name not in action.type._syntax.optional):
            return unknown(name if field.type in ("word", "nth") else field.type, value, domain)
    return ""


def _unreadable(problem: str) -> IllegalActionError:
    return IllegalActionError(problem, [Refusal(problem, rule="Unknown action")])


def why_not(game: Game, text: str, viewer: str | None) -> list[Refusal]:
    """List the reasons why an action is refused."""
    if (decision := game.decision) is None:
        sentence = "The game is over." if game.result else "Nobody is to act."
        return [Refusal(sentence, rule="Turn order")]
    if viewer not in (None, decision.seat):
        return [Refusal(f"{game.rules.title(decision.seat)} is to act.", rule="Turn order")]
    try:
        action = parse(game, text)
    except IllegalActionError as error:
        return list(error.refusals)
    if action in decision.actions:
        return []
    reasons = _turn_refusals if decision.menu else _prompt_refusals
    distinct: dict[tuple[str, str, str], Refusal] = {}  # two copies of a card make one reason
    for refusal in reasons(game._known_to(viewer), decision, action):
        distinct.setdefault((refusal.rule, refusal.plugin, refusal.sentence), refusal)
    return list(distinct.values()) or [Refusal(_IMPOSSIBLE, rule="Options")]


def _prompt_refusals(game: Game, decision: Decision, action: Action) -> list[Refusal]:
    options = ", ".join(decision.actions[:12]) + (", ..." if len(decision.actions) > 12 else "")
    prompt = Refusal(f"{decision.prompt} The options are: {options}.", rule="Question")
    is_alike = action.type._syntax.verb in {each.type._syntax.verb for each in decision.actions}
    reasons = _own_refusals(game, decision.seat, action) if is_alike else []
    return [*reasons, _credited(prompt, _author(game, decision.actions[0].type))]


def _turn_refusals(game: Game, decision: Decision, action: Action) -> list[Refusal]:
    kind, seat = game.rules._definitions.performer(action.type), decision.seat
    author = _author(game, action.type)
    longer = [each for each in decision.actions if each.startswith(f"{action} (")]
    if longer and action.type in game.rules._definitions.renamed:
        return [Refusal(f"Several plugins have it; write {' or '.join(longer)}.", by=author)]
    if kind.menu != decision.menu and kind not in game.rules._menus.by_name[decision.menu]:
        return [Refusal("That cannot be done at this point of the game.", by=author)]
    forbidding = answers_about(game, "forbid", seat, action)
    refusals = [_credited(answer.value, answer) for answer in forbidding if not answer.suppressed]
    if not any(action in action.type._syntax.rows[row] for row in kind.offers(game, seat)):
        refusals += _own_refusals(game, seat, action) or [Refusal(_IMPOSSIBLE)]
    elif kind.pays:
        price, purse = explain_price(game, seat, action), game.count(seat, kind.pays)
        costs, who = amount_of(game.rules, price.value, kind.pays), game.rules.title(seat)
        sentence = f"It costs {costs}, and {who} has {purse}."
        refusals += price.refusals(sentence, lambda value: value <= purse, rule="Cost")
    return [_credited(refusal, author) for refusal in refusals]


def _own_refusals(game: Game, seat: str, action: Action) -> list[Refusal]:
    """Ask an action's own type why it is not offered."""
    definitions, author = game.rules._definitions, _author(game, action.type)
    with definitions.blaming_action(kind := definitions.performer(action.type)):
        given = kind.why_not(game, seat, action) or ()
        refusals = [given] if isinstance(given, Refusal) else given
        return [_credited(refusal, author) for refusal in refusals]


def _author(game: Game, kind: type[ActionType]) -> Answer:
    """Say who is credited with an action type's own refusals. The core's prompts are the game's."""
    plugins, plugin = game.rules.plugins, game.rules._definitions.owners[kind]
    owner = plugins.get(plugin, plugins[game.rules.game])
    return Answer(None, titled(kind._syntax.verb), owner.id, owner.title, owner.id)


def _credited(refusal: Refusal, author: Answer) -> Refusal:
    """Credit a refusal to an author, unless it has one."""
    if refusal.plugin:
        return refusal
    signed = Refusal(refusal.sentence, by=author)
    signed.rule = refusal.rule or author.rule
    return signed
