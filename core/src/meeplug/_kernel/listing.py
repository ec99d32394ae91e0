"""Which actions a turn has, and their prices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import specs
from .actions import Action, ActionType, Memo
from .answers import Add, AtLeast, AtMost, Cost, Pattern, combined
from .errors import PluginError, blame
from .names import unknown

if TYPE_CHECKING:
    from .game import Game
    from .registry import Registry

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
