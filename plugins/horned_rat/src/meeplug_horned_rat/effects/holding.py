"""Cards that hold figures: the living, who stay in their region, and the dead, who do not."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from attrs import field, frozen

from meeplug import (
    Add,
    Board,
    Card,
    Effect,
    Event,
    Figure,
    Game,
    Rules,
    Set,
    Steps,
    ask,
    hookimpl,
    hookspec,
    kit,
    step,
)
from meeplug_old_world import Figures, RegionEffect, chooser


@hookspec.react("{card} holds {figure}.")
def figure_held(game: Board, event: Event) -> Steps:
    """`card` has taken hold of `figure`, which stands in `area` or has died there.

    Example:
        return gloat(event.card.owner) if event.card.name == "skulltaker" else None
    """


@frozen(kw_only=True)
class HoldFigures(Effect):
    """Puts `count` chosen figures here on this card. They act as usual, but cannot leave.

    Each adds `conquest` to the region's Conquest value, for as long as it lives.
    """

    needs_region: ClassVar[bool] = True
    figures: Figures = field(factory=Figures)
    count: int = 1
    conquest: int = 0

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def resolve(self, game: Game, source: Card) -> Steps:
        return [pick_captive(self, source)] * self.count

    def hookimpls(self) -> Iterator[tuple[str, Callable[..., Any]]]:
        yield "may_leave", self._may_leave
        if self.conquest:
            yield "conquest_value", self._conquest_value

    def _may_leave(self, source: Card, game: Board, figure: Figure) -> Set | None:
        # A card that is moved away leaves its figures behind, and no longer holds them.
        return Set(False) if figure.id in source.memory and figure.area == source.area else None

    def _conquest_value(self, source: Card, game: Board, area: str) -> Add | None:
        held = area == source.area and sum(f.id in source.memory for f in game.figures(area))
        return Add(self.conquest * held) if held else None

    def describe(self, rules: Rules) -> str:
        who = kit.objects(self.figures, rules, kit.HERE, self.count)
        bonus = f", and adds {self.conquest} to the Conquest value" if self.conquest else ""
        return f"Put {who} on this card. A figure on it cannot leave the region{bonus}."


@step
def pick_captive(game: Game, effect: HoldFigures, source: Card) -> Steps:
    card = game.card(source)
    if card is None or card.area is None:
        return None
    free = [f for f in effect.figures.find(game, card, [card.area]) if f.id not in card.memory]
    prompt = f"{game.entry(card).title}: put a figure on this card."
    return ask.figure(game, chooser(game, card), prompt, free, lambda one: hold_alive(card, one))


@step
def hold_alive(game: Game, card: Card, figure: Figure) -> None:
    game.remember(card, *card.memory, figure.id)
    game.emit(figure_held, card=card, figure=figure, area=figure.area)


@frozen(kw_only=True)
class CollectDead(RegionEffect):
    """Keeps the figures that anyone kills out of their stocks, until this card leaves play."""

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    @hookimpl
    def figure_removed(self, source: Card, game: Board, event: Event) -> Steps:
        figure = event.figure
        if event.cause == "kill" and figure and self.regions.include(game, source, figure.area):
            return hold_dead(source, figure)
        return None

    def describe(self, rules: Rules) -> str:
        place = self.regions.describe(rules)
        return f"Figures killed {place} go on this card, and return to stock only when it leaves."


@step
def hold_dead(game: Game, card: Card, figure: Figure) -> None:
    if game.card(card) and game.hold(figure, card.id):
        game.emit(figure_held, card=card, figure=figure, area=figure.area)
