"""Listing a turn's actions: what the action types offer, less the forbidden and the too dear.

A turn can have 150 candidates, too many to ask the rules about one by one. So `forbid` and
`action_costs` are asked once, and answer with patterns. Play spends a fifth of its time here.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING

from attrs import define, field

from .._hooks.answers import (
    Add,
    Adjustment,
    AtLeast,
    AtMost,
    Cost,
    Multiply,
    Pattern,
    Refusal,
    Transform,
    adjusted,
)
from .._model.errors import FAILURES, PluginError, blame
from .._model.names import unknown
from .actions import Action, ActionType, Cache, Row
from .interruptions import WINDOW, DoNotInterrupt, Interruption, moments_of

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules

# Each change to prices, with a cache that tells whether it applies to an action.
type PriceChanges = Sequence[tuple[Cache, Adjustment]]


@define
class Decision:
    """What a game waits for: one seat must take one of some actions.

    Attributes:
        seat: Who is to act.
        actions: The legal actions.
        prompt: What the seat is asked.
        area: The place concerned, if there is one.
        secret: If true, a program must not tell the other seats which action was taken.
        menu: For a turn, the name of its menu. A prompt has none.
    """

    seat: str
    actions: tuple[Action, ...]
    prompt: str
    area: str | None = None
    secret: bool = False
    menu: str = ""
    _price_changes: PriceChanges = field(default=(), eq=False, repr=False)  # as it was listed

    @property
    def moment(self) -> str:
        """The moment, if this is a window for an `Interruption`. Its first action lets it pass."""
        return self.menu.removeprefix(WINDOW) if self.menu.startswith(WINDOW) else ""


class Menus:
    """A selection's action types. `by_name` has those that each menu offers."""

    def __init__(self, rules: Rules) -> None:
        self._definitions = definitions = rules._definitions
        self._matchers = Cache(self._make_matcher, limit=256)
        self.by_name: dict[str, list[ActionType]] = {}
        self.moments: dict[str, str] = {}
        for kind in definitions.actions.values():
            moments = moments_of(rules, kind) if isinstance(kind, Interruption) else None
            with definitions.blaming_action(kind):
                is_offered = kind.menu and type(kind) not in definitions.renamed
                is_offered = is_offered and kind.is_needed(rules)
            for menu in [kind.menu] if moments is None else [WINDOW + each for each in moments]:
                self.by_name.setdefault(menu, []).extend([kind] if is_offered else [])
            self.moments |= moments if moments and is_offered else {}

    def turn(self, game: Game, seat: str, menu: str, prompt: str) -> Decision:
        """List a seat's legal actions from one menu."""
        changes = []
        dispatcher, args = game._dispatcher, (game, seat)
        silent = dispatcher.silent
        costs = () if "action_costs" in silent else dispatcher.answers("action_costs", args)
        for cost, provider, _ in costs:
            changes.append((self._matcher(cost, "action_costs", provider.plugin), cost.change))
        actions: list[Action] = []
        for kind in self.by_name[menu]:
            try:
                costs_one = kind.pays and not changes and type(kind).price is ActionType.price
                if costs_one and game.count(seat, kind.pays) < 1:
                    continue  # listing them would be wasted
                offered = kind.offers(game, seat)
                if offered and kind.pays and not costs_one:
                    actions += _affordable(game, seat, kind, offered, changes)
                else:
                    for row in offered:
                        actions += kind._syntax.rows[row]
            except FAILURES as error:
                blame(error, f"action '{kind.text}'", self._definitions.owners[type(kind)])
        refusals = () if "forbid" in silent else dispatcher.answers("forbid", args)
        for refusal, provider, _ in refusals:
            matcher = self._matcher(refusal, "forbid", provider.plugin)
            actions = list(filterfalse(matcher.__getitem__, actions))
        if self.moments and menu.startswith(WINDOW):
            actions.insert(0, DoNotInterrupt.make())  # which nothing can forbid
        if not actions:
            culprits = " or ".join(dict.fromkeys(provider.plugin for _, provider, _ in refusals))
            problem = f"{seat} has no legal action in '{menu}'"
            raise PluginError(problem, culprits or game.rules.game, "forbid")
        return Decision(seat, tuple(actions), prompt, menu=menu, price_changes=changes)

    def price(self, game: Game, decision: Decision, action: Action) -> int:
        """Return what one of a turn's actions costs."""
        price = base_price(game, decision.seat, self._definitions.performer(action.type), action)
        changes = decision._price_changes
        return _changed(price, action, changes) if changes else price

    def applies(self, answer: Refusal | Cost, action: Action) -> bool:
        """Tell whether an answer's pattern matches an action."""
        return bool(self._matchers[answer.pattern][action])

    def _matcher(self, answer: Refusal | Cost, hook: str, plugin: str) -> Cache:
        try:
            return self._matchers[answer.pattern]  # type: ignore[no-any-return]
        except (ValueError, TypeError) as error:
            blame(error, hook, plugin)

    def _make_matcher(self, pattern: Pattern) -> Cache:
        """Check a pattern's names, and make a cache that tells which actions match it."""
        syntaxes = [kind._syntax for kind in self._definitions.actions.values()]
        fields = sorted({"action"}.union(*(syntax.names for syntax in syntaxes)))
        verbs = sorted({syntax.verb for syntax in syntaxes})
        for name, _, values in pattern:
            if name not in fields:
                raise ValueError(unknown("action field", name, fields))
            for verb in values if name == "action" else ():
                if verb not in verbs and verb not in [syntax.opening for syntax in syntaxes]:
                    raise ValueError(unknown("action", verb, verbs))

        def matches(action: Action) -> bool:
            for name, among, values in pattern:
                value, syntax = action.fields.get(name), action.type._syntax
                if name == "action":
                    value = syntax.opening if syntax.opening in values else syntax.verb
                # A field that is left out is not matched by `Except`, only by an empty text.
                if value is None or (value in values) != among or not (value or among):
                    return False
            return True

        return Cache(matches)


def base_price(game: Game, seat: str, kind: ActionType, action: Action) -> int:
    """Return an action's price before `action_costs`."""
    return kind.price(game, seat, next(iter(action.fields.values()), ""))


def _changed(price: int, action: Action, changes: PriceChanges) -> int:
    applying = [change for matches, change in changes if matches[action]]
    return max(adjusted(price, applying), 0) if applying else price


def _affordable(
    game: Game, seat: str, kind: ActionType, offered: Iterable[Row], changes: PriceChanges
) -> list[Action]:
    """Keep the offered actions of one type that a seat can pay for.

    The actions of a row share their first field, and so their base price. Most rows can therefore
    be kept or dropped whole, which makes a whole game a fifth quicker.
    """
    purse, rows = game.count(seat, kind.pays), kind._syntax.rows
    # Up to `safe`, a base price is affordable whichever changes apply. Past `hopeless`, it is not.
    safe, hopeless = _price_limits(purse, changes) if changes else (purse, purse)
    actions: list[Action] = []
    first: object = None
    for row in offered:
        if (value := row[0] if row else "") != first:
            if type(value) is not str:  # several values, each with a price of its own
                prices = [(each, base_price(game, seat, kind, each)) for each in rows[row]]
                actions += [each for each, n in prices if _changed(n, each, changes) <= purse]
                continue
            first, price = value, kind.price(game, seat, value)
        if price <= safe:
            actions += rows[row]
        elif price <= hopeless:
            actions += _repriced(rows[row], price, purse, changes)
    return actions


def _price_limits(purse: int, changes: PriceChanges) -> tuple[float, float]:
    """Return the highest base price that is sure to be affordable, and the highest that may be.

    Only for a price between the two need we work out which changes apply to which action.
    """
    rise = 0  # the most that the `Add`s can put on a price
    floor = 0  # the highest price that a `Set` or an `AtLeast` can impose
    may_fall = False
    for _, change in changes:
        if isinstance(change, (Multiply, Transform)):
            return -math.inf, math.inf
        if isinstance(change, Add):
            rise += max(change.value, 0)
            may_fall |= change.value < 0
        else:
            floor = floor if isinstance(change, AtMost) else max(floor, change.value)
            may_fall |= not isinstance(change, AtLeast)
    sure = purse - rise if floor + rise <= purse else -math.inf
    return sure, math.inf if may_fall else purse


def _repriced(
    row: Sequence[Action], price: int, purse: int, changes: PriceChanges
) -> Iterable[Action]:
    """Keep the affordable actions of a row whose base price is near the limit."""
    touched: set[Action] = set()
    for matches, _ in changes:
        touched.update(filter(matches.__getitem__, row))
    if not touched:
        return row if price <= purse else ()
    return [a for a in row if (_changed(price, a, changes) if a in touched else price) <= purse]
