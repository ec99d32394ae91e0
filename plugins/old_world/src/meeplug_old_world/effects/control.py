"""Effects that choose a figure and remember it, or that bind figures."""

from typing import Literal

from attrs import frozen

from meeplug import Board, Card, Effect, Event, Figure, Game, Rules, Set, Steps, hookimpl, kit, step
from meeplug.kit import FigureId, Source, objects

from .. import hooks
from .base import RegionEffect
from .terms import ENEMY, OWN, Figures
from .usual import Adjust


@frozen(kw_only=True)
class ShieldFigure(RegionEffect):
    """Chooses a figure, which cannot die in battle while this card stays."""

    figures: Figures = OWN

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def resolve(self, game: Game, source: Card) -> Steps:
        return kit.choose_to_remember(
            game, source, self.regions.figures_in(game, source, self.figures)
        )

    @hookimpl
    def killable(self, source: Card, game: Board, figure: Figure) -> Set | None:
        return Set(False) if figure.id in source.memory else None

    def describe(self, rules: Rules) -> str:
        who = objects(self.figures, rules, self.regions, 1)
        return f"Choose {who}. It cannot die in battle while this card stays."


@frozen(kw_only=True)
class Enthral(Effect):
    """As the battle phase starts, takes control of a figure beside your figure of kind `beside`."""

    beside: FigureId
    figures: Figures = ENEMY

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    @hookimpl
    def phase_started(self, source: Card, game: Board, event: Event) -> Steps:
        return choose_thrall(self, source) if event.what == "battle" else None

    @hookimpl
    def phase_ended(self, source: Card, game: Board, event: Event) -> Steps:
        return kit.remember(source, None) if event.what == "end" and source.memory else None

    @hookimpl
    def figure_removed(self, source: Card, game: Board, event: Event) -> Steps:
        gone = event.figure is not None and event.figure.kind == self.beside
        return kit.remember(source, None) if gone and source.memory else None

    @hookimpl
    def controller(self, source: Card, game: Board, figure: Figure, purpose: str) -> Set | None:
        return Set(source.owner) if figure.id in source.memory else None

    def describe(self, rules: Rules) -> str:
        master = rules.title(self.beside)
        return (
            f"As the battle phase starts, take control of one {self.figures.describe(rules)} in "
            f"the region of your {master}, until the round ends or the {master} is gone."
        )


@step
def choose_thrall(game: Game, effect: Enthral, source: Card) -> Steps:
    areas = dict.fromkeys(f.area for f in game.figures() if f.kind == effect.beside)
    return kit.choose_to_remember(game, source, effect.figures.find(game, source, areas, "rolling"))


@frozen(kw_only=True)
class PinFigures(Adjust):
    """Some figures cannot be summoned or moved out of their region."""

    number: Literal["may-leave"] = "may-leave"
    set: Literal[False] = False
    figures: Figures = ENEMY


@frozen(kw_only=True)
class WorthAttack(RegionEffect):
    """Some figures are worth their attack for domination, even if that is 0."""

    figures: Figures = OWN

    @hookimpl
    def domination_worth(self, source: Source, game: Board, figure: Figure) -> Set | None:
        here = self.regions.include(game, source, figure.area)
        if here and self.figures.include(game, source, figure, "dominating"):
            return Set(hooks.attack(game, figure))
        return None

    def describe(self, rules: Rules) -> str:
        who = objects(self.figures, rules, self.regions)
        return f"For domination, {who} is worth its attack, even if that is 0."
