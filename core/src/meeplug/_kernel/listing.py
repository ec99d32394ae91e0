"""Which actions a turn has. Listing and `why_not` read the same offers, prices and patterns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import specs
from .actions import Action, ActionType, Memo, domains, read
from .answers import Add, Answer, AtLeast, AtMost, Cost, Explanation, Pattern, Refusal, combined
from .errors import IllegalActionError, PluginError, blame
from .names import quoted, slug, titled, unknown

if TYPE_CHECKING:
    from .game import Game
    from .registry import Registry

MAX_TEXT = 300
Changes = Sequence[tuple[Memo, Cost]]


def matcher(registry: Registry, pattern: Pattern) -> Memo:
    """Remembers which actions match, so that filtering a list runs no Python code."""
    fields, verbs = registry.action_fields, registry.verbs
    for name, _, values in pattern:
        if name not in fields:
            raise ValueError(unknown("action field", name, fields))
        for verb in values if name == "action" else ():
            if verb not in verbs:
                raise ValueError(unknown("action", verb, verbs))

    def matches(action: Action) -> bool:
        for name, among, values in pattern:
            value = action.type._verb if name == "action" else action.fields.get(name)
            if value is None or (value in values) != among or not (value or among):
                return False
        return True

    return Memo(matches)


def _matchers(game: Game, hook: str, seat: str, answers: Sequence[Any]) -> list[Memo]:
    try:
        return [game.rules._matchers[answer._pattern] for answer in answers]
    except (ValueError, TypeError, AttributeError):
        for answer in game._explain(hook, (game, seat)).answers:
            try:
                game.rules._matchers[answer.value._pattern]
            except (ValueError, TypeError, AttributeError) as error:
                raise blame(error, answer.plugin, hook)  # noqa: B904
        raise


def price_changes(game: Game, seat: str) -> Changes:
    costs = specs.action_costs(game, seat)
    return (
        list(zip(_matchers(game, "action_costs", seat, costs), costs, strict=True)) if costs else ()
    )


def turn_actions(game: Game, seat: str, menu: str, changes: Changes) -> tuple[Action, ...]:
    actions: list[Action] = []
    for kind in game.rules._menus[menu]:
        rows = kind._rows
        try:
            if not kind.pays:
                for row in kind.offers(game, seat):
                    actions += rows[row]
            else:
                actions += _affordable(game, seat, kind, changes)
        except Exception as error:
            raise blame(error, game._registry.owners[type(kind)], f"action '{kind.text}'")  # noqa: B904
    if refusals := specs.forbid(game, seat):
        for matches in _matchers(game, "forbid", seat, refusals):
            actions = [action for action in actions if not matches[action]]
    if not actions:
        culprits = dict.fromkeys(a.plugin for a in game._explain("forbid", (game, seat)).answers)
        problem = f"{seat} has no legal action in '{menu}'"
        raise PluginError(problem, " or ".join(culprits) or game.rules.game, "forbid")
    return tuple(actions)


def _affordable(game: Game, seat: str, kind: ActionType, changes: Changes) -> list[Action]:
    purse = game.count(seat, kind.pays)
    rows = kind._rows
    rise, floor, may_fall = _bounds(changes) if changes else (0, 0, False)
    actions: list[Action] = []
    last: object = None
    price = 0
    for row in kind.offers(game, seat):
        first = row[0] if row else ""
        if type(first) is not str:
            actions += [a for a in rows[row] if price_of(game, seat, kind, a, changes) <= purse]
            continue
        if first != last:
            last, price = first, kind.price(game, seat, first)
        if (price if price > floor else floor) + rise <= purse:
            actions += rows[row]
        elif changes and (may_fall or price <= purse):
            actions += _repriced(rows[row], price, purse, changes)
    return actions


def _repriced(
    row: tuple[Action, ...], price: int, purse: int, changes: Changes
) -> Sequence[Action]:
    touched: set[Action] = set()
    for matches, _ in changes:
        touched.update(filter(matches.__getitem__, row))
    if not touched:
        return row if price <= purse else ()
    return [a for a in row if (_changed(price, a, changes) if a in touched else price) <= purse]


def _bounds(changes: Changes) -> tuple[int, int, bool]:
    """The most that these can add, the highest that they can set, and whether they can lower."""
    rise, floor, may_fall = 0, 0, False
    for _, cost in changes:
        change = cost.change
        if isinstance(change, Add):
            rise += max(change.value, 0)
            may_fall |= change.value < 0
        else:
            floor = floor if isinstance(change, AtMost) else max(floor, change.value)
            may_fall |= not isinstance(change, AtLeast)
    return rise, floor, may_fall


def _changed(price: int, action: Action, changes: Changes) -> int:
    applying = [cost.change for matches, cost in changes if matches[action]]
    return max(combined(price, applying), 0) if applying else price


def price_of(game: Game, seat: str, kind: ActionType, action: Action, changes: Changes) -> int:
    price = kind.price(game, seat, next(iter(action.fields.values()), ""))
    return _changed(price, action, changes) if changes else price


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


def turn_refusals(game: Game, seat: str, menu: str, action: Action) -> list[Refusal]:
    kind = game._registry.actions[action.type.text]
    owner = game._registry.manifests[game._registry.owners[action.type]]
    own = Answer(None, titled(kind._verb), owner.id, owner.title, owner.id)
    if kind.menu != menu:
        return [Refusal("That cannot be done at this point of the game.", by=own)]
    refusals = [
        _credited(answer.value, answer)
        for answer in game._explain("forbid", (game, seat)).answers
        if not answer.suppressed and game.rules._matchers[answer.value._pattern][action]
    ]
    try:
        if not any(action in kind._rows[row] for row in kind.offers(game, seat)):
            said = kind.why_not(game, seat, action) or ()
            reasons = [said] if isinstance(said, Refusal) else list(said)
            reasons = reasons or [Refusal("That is not possible in this position.")]
            return refusals + [_credited(reason, own) for reason in reasons]
    except Exception as error:
        raise blame(error, owner.id, f"action '{kind.text}'")  # noqa: B904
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
