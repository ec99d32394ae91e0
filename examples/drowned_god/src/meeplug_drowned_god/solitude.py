"""His dial counter: corruption placed where no enemy stands."""

from attrs import frozen

from meeplug import Board, Card, Event, Rules, Steps, hookimpl
from meeplug_old_world import DialCondition, earn_counter, hooks, is_ruined


@frozen(kw_only=True)
class CounterForCorruptingAlone(DialCondition):
    """Earns a dial counter for placing `at-least` so much corruption where no enemy stands."""

    at_least: int = 2

    def _alone(self, game: Board, seat: str, area: str) -> bool:
        sides = game.controlled(area, "targeting")
        return all(side == seat for side in sides) and self.applies(game, game.sheet(seat), area)

    @hookimpl(rule="Dial counter")
    def region_corrupted(self, source: Card, game: Board, event: Event) -> Steps:
        seat, area = event.seat, event.area
        if not (seat and area) or seat != source.owner or event.amount < self.at_least:
            return None
        return earn_counter(seat, area) if self._alone(game, seat, area) else None

    def prospect(self, game: Board, seat: str, area: str) -> float:
        if is_ruined(game, area) or not self._alone(game, seat, area):
            return 0.0
        amount = max(hooks.corruption_to_place(game, area, seat), 0)
        return 1.0 if amount >= self.at_least else 0.7 * amount / self.at_least

    def describe(self, rules: Rules) -> str:
        deed = f"placing {self.at_least} or more corruption in the corruption step"
        return f"Earn a dial counter for {deed} where no enemy figure stands."
