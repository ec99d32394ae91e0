"""The Mist: nothing harms it, and it leaves the Den only by evaporating."""

from attrs import frozen

from meeplug import (
    Adjustment,
    AtMost,
    Board,
    Event,
    Figure,
    Game,
    Instead,
    Rules,
    Set,
    Steps,
    hookimpl,
    step,
)
from meeplug_vampire_hunters import hunters_in, within_reach

from .nature import Trait, all_but

EVAPORATION = "evaporation"
_RULE = "0 Health Mist"


@frozen(kw_only=True)
class Intangible(Trait):
    """It has 0 Health, cannot be attacked, wounded or slain, and need not be cleared."""

    @hookimpl(rule=_RULE)
    def health(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        return AtMost(0) if figure.id == source.id else None

    @hookimpl(rule=_RULE)
    def legal_targets(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        return all_but(game, source, within_reach(game, figure))

    @hookimpl(rule=_RULE)
    def intercept(self, source: Figure, game: Board, event: Event) -> Instead | None:
        if event.figure is None or event.figure.id != source.id:
            return None
        # With 0 Health, its Wounds always reach its Health: no rule may remove it for that.
        removed = event.name == "figure_removed" and event.cause != EVAPORATION
        return Instead() if removed or event.name == "figure_wounded" else None

    @hookimpl(rule=_RULE)
    def must_be_cleared(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        return Set(False) if figure.id == source.id else None


@frozen(kw_only=True)
class Evaporate(Trait):
    """Evaporate: if a Hunter is in its Area as the Round ends, it returns to the supply."""

    @hookimpl(rule="Evaporate")
    def round_ending(self, source: Figure, game: Board, event: Event) -> Steps:
        return evaporate(source) if hunters_in(game, source.area) else None


@step
def evaporate(game: Game, creature: Figure) -> None:
    game.remove(creature, cause=EVAPORATION)


@hookimpl
def narrate(rules: Rules, event: Event) -> str | None:
    gone = (event.name, event.cause) == ("figure_removed", EVAPORATION)
    return "The {figure} in {area} evaporates." if gone else None
