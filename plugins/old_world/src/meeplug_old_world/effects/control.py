"""Effects that choose a figure and remember it, or that bind figures."""

from __future__ import annotations

from typing import get_args

from attrs import frozen

from meeplug import (
    Board,
    Card,
    Effect,
    Event,
    Figure,
    Game,
    Rules,
    Set,
    Step,
    Steps,
    ask,
    hookimpl,
    step,
)
from meeplug.kit import FigureId, Source, chooser, joined, objects, sentence, subject

from .. import hooks
from ..world import Purpose
from .base import RegionEffect
from .terms import ENEMY, OWN, Figures


@step
def remember(game: Game, card: Card, figure: Figure | None) -> None:
    game.remember(card, *([figure.id] if figure else []))


def _choose(game: Board, card: Card, figures: list[Figure]) -> Step:
    prompt = f"{game.entry(card).title}: choose a figure."
    return ask.figure(game, chooser(game, card), prompt, figures, lambda one: remember(card, one))


@frozen(kw_only=True)
class ShieldFigure(RegionEffect):
    """Chooses a figure, which cannot die in battle while this card stays."""

    figures: Figures = OWN

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def resolve(self, game: Game, source: Card) -> Steps:
        return _choose(
            game, source, self.figures.find(game, source, self.regions.find(game, source))
        )

    @hookimpl
    def killable(self, source: Card, game: Board, figure: Figure) -> Set | None:
        return Set(False) if figure.id in source.memory else None

    def describe(self, rules: Rules) -> str:
        who = objects(self.figures, rules, self.regions, 1)
        return f"Choose {who}. It cannot die in battle while this card stays."


@frozen(kw_only=True)
class ControlFigure(RegionEffect):
    """Chooses a figure, which is yours for some `purposes` while this card stays."""

    figures: Figures = ENEMY
    purposes: tuple[Purpose, ...] = get_args(Purpose)

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def resolve(self, game: Game, source: Card) -> Steps:
        areas = self.regions.find(game, source)
        return _choose(game, source, self.figures.find(game, source, areas, "targeting"))

    @hookimpl
    def controller(self, source: Card, game: Board, figure: Figure, purpose: str) -> Set | None:
        return (
            Set(source.owner) if figure.id in source.memory and purpose in self.purposes else None
        )

    def describe(self, rules: Rules) -> str:
        who = objects(self.figures, rules, self.regions, 1)
        return f"Choose {who}. While this card stays, it is yours for {joined(self.purposes)}."


@frozen(kw_only=True)
class Enthral(Effect):
    """As the battle phase starts, takes control of a figure beside your figure of kind `beside`."""

    beside: FigureId
    figures: Figures = ENEMY

    @hookimpl
    def phase_started(self, source: Card, game: Board, event: Event) -> Steps:
        return choose_thrall(self, source) if event.what == "battle" else None

    @hookimpl
    def phase_ended(self, source: Card, game: Board, event: Event) -> Steps:
        return remember(source, None) if event.what == "end" and source.memory else None

    @hookimpl
    def figure_removed(self, source: Card, game: Board, event: Event) -> Steps:
        gone = event.figure is not None and event.figure.kind == self.beside
        return remember(source, None) if gone and source.memory else None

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
    return _choose(game, source, effect.figures.find(game, source, areas, "rolling"))


@frozen(kw_only=True)
class PinFigures(RegionEffect):
    """Some figures cannot be summoned or moved out of their region."""

    figures: Figures = ENEMY

    @hookimpl
    def may_leave(self, source: Source, game: Board, figure: Figure) -> Set | None:
        here = self.regions.include(game, source, figure.area)
        return Set(False) if here and self.figures.include(game, source, figure) else None

    def describe(self, rules: Rules) -> str:
        who = f"{subject(self.figures, rules)[0]} {self.regions.describe(rules)}"
        return sentence(f"{who} cannot be summoned or moved away")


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
