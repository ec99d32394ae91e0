"""How a power earns dial counters."""

from typing import ClassVar

from attrs import field, frozen

from meeplug import Board, Event, Rules, Steps, hookimpl
from meeplug.kit import Source

from .. import hooks
from ..content import CORRUPTION
from ..dials import earn_counter
from ..domination import standings
from ..queries.battle import all_dice
from ..world import is_ruined
from .base import RegionEffect
from .terms import ANYWHERE, Condition, Where, regions


def _progress(have: int, need: int) -> float:
    """A part of the way counts, or a bot that looks one action ahead would never set out."""
    return 1.0 if have >= need else 0.7 * max(have, 0) / need


@frozen(kw_only=True)
class DialCondition(RegionEffect):
    """The base for a power's way to earn counters, in `where` and `if` a condition holds there."""

    id: ClassVar[str] = ""
    where: Where = field(default=ANYWHERE, converter=regions)
    if_: Condition | None = None

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def applies(self, game: Board, source: Source, area: str) -> bool:
        """Whether a counter can be earned in a region."""
        return self.regions.include(game, source, area) and (
            self.if_ is None or self.if_.holds(game, source, area)
        )

    def prospect(self, game: Board, seat: str, area: str) -> float:
        """For bots: the chance, 0 to 1, that the seat earns a counter there as things stand."""
        return 0.0

    def nearness(self, game: Board, source: Source, area: str) -> float:
        """For bots: 1 if it `applies`, and less on the way to a count that it asks for."""
        if self.applies(game, source, area):
            return 1.0
        if not (self.if_ and self.if_.count and self.regions.include(game, source, area)):
            return 0.0
        count = self.if_.count.of(game, source, area)
        return _progress(count, self.if_.at_least) if count < self.if_.at_least else 0.0

    def _earned(self, source: Source, game: Board, event: Event) -> Steps:
        if event.seat is None or event.seat != source.owner or event.area is None:
            return None
        return (
            earn_counter(event.seat, event.area) if self.applies(game, source, event.area) else None
        )

    def _place(self, rules: Rules) -> str:
        return self.regions.describe(rules) + (
            f", if {self.if_.describe(rules)}" if self.if_ else ""
        )


@frozen(kw_only=True)
class CounterForKilling(DialCondition):
    """Earns a dial counter for a battle in which you kill any enemy figure."""

    @hookimpl(rule="Dial counter")
    def figure_killed(self, source: Source, game: Board, event: Event) -> Steps:
        return self._earned(source, game, event) if event.cause == "battle" else None

    def prospect(self, game: Board, seat: str, area: str) -> float:
        foes = [hooks.defence(game, f) for f in game.figures(area) if f.owner != seat]
        if not foes or not self.applies(game, game.sheet(seat), area):
            return 0.0
        dice = all_dice(game, area, seat)
        return float(
            1 - 0.5 ** (max(dice * hooks.battles(game, area), 0) / max(min(foes), 1) ** 1.5)
        )

    def describe(self, rules: Rules) -> str:
        return f"Earn a dial counter for killing enemy figures in battle {self._place(rules)}."


@frozen(kw_only=True)
class CounterForCorrupting(DialCondition):
    """Earns a dial counter for placing `at-least` so much corruption in the corruption step."""

    at_least: int = 2

    @hookimpl(rule="Dial counter")
    def region_corrupted(self, source: Source, game: Board, event: Event) -> Steps:
        return self._earned(source, game, event) if event.amount >= self.at_least else None

    def prospect(self, game: Board, seat: str, area: str) -> float:
        nearness = self.nearness(game, game.sheet(seat), area)
        if not nearness or not hooks.takes_token(game, area, CORRUPTION):
            return 0.0
        return nearness * _progress(hooks.corruption_to_place(game, area, seat), self.at_least)

    def describe(self, rules: Rules) -> str:
        deed = f"placing {self.at_least} or more corruption in the corruption step"
        return f"Earn a dial counter for {deed} {self._place(rules)}."


@frozen(kw_only=True)
class CounterForDominating(DialCondition):
    """Earns a dial counter for dominating a region."""

    @hookimpl(rule="Dial counter")
    def region_dominated(self, source: Source, game: Board, event: Event) -> Steps:
        return self._earned(source, game, event)

    def prospect(self, game: Board, seat: str, area: str) -> float:
        if is_ruined(game, area) or not (nearness := self.nearness(game, game.sheet(seat), area)):
            return 0.0
        values = standings(game, area)
        own = values.pop(seat, 0)
        needed = max(hooks.resistance(game, area), *values.values(), 0) + 1
        return nearness * _progress(own, needed)

    def describe(self, rules: Rules) -> str:
        return f"Earn a dial counter for dominating {self._place(rules).removeprefix('in ')}."
