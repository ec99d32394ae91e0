"""Which actions a turn offers, and their prices."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import define, field

from .._hooks.adjustments import Add, Adjustment, AtLeast, AtMost, combined
from .._hooks.answers import Cost, Pattern, RawAnswer, Refusal, pattern_of
from .._hooks.dispatch import dispatcher_of
from .._model.errors import FAILURES, PluginError, blame
from .._model.names import unknown
from .._model.templates import quick_maker
from .actions import Action, ActionType, Memo, Row, syntax_of
from .definitions import Definitions

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules

# Each change to a price, with a memo of whether it applies to an action.
Changes: TypeAlias = Sequence[tuple[Memo, Adjustment]]


@define
class Decision:
    """A seat must take one of `actions`. `area` is the place concerned, if there is one.

    If it is `secret`, a program must not tell the other seats which action was taken. A turn has
    the name of its `menu`, and a prompt has none.
    """

    seat: str
    actions: tuple[Action, ...]
    prompt: str
    area: str | None = None
    _changes: Changes = field(default=(), eq=False, repr=False)  # to prices, as they were listed
    secret: bool = False
    menu: str = ""


_decision = quick_maker(Decision)


class Menus:
    """A selection's action types, by the menu that offers them."""

    def __init__(self, definitions: Definitions, rules: Rules) -> None:
        self._definitions = definitions
        self._matchers = Memo(self._matcher, 256)
        self.by_name: dict[str, list[tuple[ActionType, Memo]]] = {}
        for kind in definitions.actions.values():
            offered = self.by_name.setdefault(kind.menu, [])
            if type(kind) not in definitions.renamed and definitions.is_needed(kind, rules):
                offered.append((kind, syntax_of(type(kind)).rows))

    def turn(self, game: Game, seat: str, menu: str, prompt: str) -> Decision:
        """All that the menu offers, less what the seat cannot pay for and what is forbidden."""
        dispatcher = dispatcher_of(game)
        costs = dispatcher.collect_answers("action_costs", game, seat)
        changes = self._changes(costs) if costs else ()
        actions: list[Action] = []
        for kind, rows in self.by_name[menu]:
            try:
                costs_one = kind.pays and not changes and type(kind).price is ActionType.price
                if costs_one and game.count(seat, kind.pays) < 1:
                    continue  # listing them would be wasted
                offered = kind.offers(game, seat)
                if offered and kind.pays:
                    actions += _affordable(game, seat, kind, offered, rows, changes)
                else:
                    for row in offered:
                        actions += rows[row]
            except FAILURES as error:
                self._definitions.blame_action(error, kind)
        refusals = dispatcher.collect_answers("forbid", game, seat)
        for refusal in refusals:
            actions = list(filterfalse(self._compiled(refusal, "forbid").__getitem__, actions))
        if not actions:
            culprits = " or ".join(dict.fromkeys(provider.plugin for _, provider, _ in refusals))
            problem = f"{seat} has no legal action in '{menu}'"
            raise PluginError(problem, culprits or game.rules.game, "forbid")
        return _decision(seat, tuple(actions), prompt, None, changes, False, menu)

    def _changes(self, costs: Sequence[RawAnswer]) -> Changes:
        return [(self._compiled(cost, "action_costs"), cost[0].change) for cost in costs]

    def price(self, game: Game, decision: Decision, action: Action) -> int:
        """What one of a turn's actions costs, as it was listed."""
        kind = self._definitions.performers[action.type]
        price = base_price(game, decision.seat, kind, action)
        return _changed(price, action, decision._changes) if decision._changes else price

    def applies(self, answer: Refusal | Cost, action: Action) -> bool:
        return bool(self._matchers[pattern_of(answer)][action])

    def _compiled(self, answer: RawAnswer, hook: str) -> Any:
        try:
            return self._matchers[pattern_of(answer[0])]
        except (ValueError, TypeError) as error:
            blame(error, answer[1].plugin, hook)

    def _matcher(self, pattern: Pattern) -> Memo:
        """Remembers which actions match, so that filtering a list runs no Python code."""
        kinds = self._definitions.actions.values()
        fields = sorted({"action"}.union(*(kind.fields for kind in kinds)))
        syntaxes = [syntax_of(type(kind)) for kind in kinds]
        verbs = sorted({syntax.verb for syntax in syntaxes})
        for name, _, values in pattern:
            if name not in fields:
                raise ValueError(unknown("action field", name, fields))
            for verb in values if name == "action" else ():
                if verb not in verbs and verb not in [syntax.opening for syntax in syntaxes]:
                    raise ValueError(unknown("action", verb, verbs))

        def matches(action: Action) -> bool:
            for name, among, values in pattern:
                value, syntax = action.fields.get(name), syntax_of(action.type)
                if name == "action":
                    value = syntax.opening if syntax.opening in values else syntax.verb
                if value is None or (value in values) != among or not (value or among):
                    return False
            return True

        return Memo(matches)


def base_price(game: Game, seat: str, kind: ActionType, action: Action) -> int:
    return kind.price(game, seat, next(iter(action.fields.values()), ""))


def _changed(price: int, action: Action, changes: Changes) -> int:
    applying = [change for matches, change in changes if matches[action]]
    return max(combined(price, applying), 0) if applying else price


def _affordable(
    game: Game, seat: str, kind: ActionType, offered: Iterable[Row], rows: Memo, changes: Changes
) -> list[Action]:
    """A row's actions share a base price, so most rows are kept or dropped whole."""
    purse = game.count(seat, kind.pays)
    rise, floor, may_fall = _bounds(changes) if changes else (0, 0, False)
    safe = purse - rise if floor + rise <= purse else -math.inf  # whatever changes apply
    actions: list[Action] = []
    if safe >= 1 and type(kind).price is ActionType.price:
        for row in offered:
            actions += rows[row]
        return actions
    last: object = None
    price = 0
    for row in offered:
        first = row[0] if row else ""
        if first != last:
            if type(first) is not str:
                actions += _priced_singly(game, seat, kind, rows[row], purse, changes)
                continue
            last, price = first, kind.price(game, seat, first)
        if price <= safe:
            actions += rows[row]
        elif changes and (may_fall or price <= purse):
            actions += _repriced(rows[row], price, purse, changes)
    return actions


def _priced_singly(
    game: Game, seat: str, kind: ActionType, row: Iterable[Action], purse: int, changes: Changes
) -> list[Action]:
    return [a for a in row if _changed(base_price(game, seat, kind, a), a, changes) <= purse]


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
    for _, change in changes:
        if isinstance(change, Add):
            rise += max(change.value, 0)
            may_fall |= change.value < 0
        else:
            floor = floor if isinstance(change, AtMost) else max(floor, change.value)
            may_fall |= not isinstance(change, AtLeast)
    return rise, floor, may_fall
