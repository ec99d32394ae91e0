"""Lasting effects that take over a figure, or silence cards."""

from __future__ import annotations

from attrs import frozen

from meeplug import Board, Card, Figure, Game, Rules, Set, Step, Steps, ask, hookimpl, step

from . import _phrasing
from ._base import AreaRule
from ._english import joined, sentence, spaced
from ._pieces import Figures, Name, Whose, is_of
from ._vocabulary import Source, chooser

ENEMY = Figures(whose="enemy")


@step
def remember(game: Game, card: Card, figure: Figure | None) -> None:
    """A step that makes a card in play remember one figure, or none."""
    game.remember(card, *([figure.id] if figure else []))


def choose_to_remember(game: Board, card: Card, figures: list[Figure]) -> Step:
    """A step in which a card's player chooses one of these figures for it to remember."""
    prompt = f"{game.entry(card).title}: choose a figure."
    return ask.figure(game, chooser(game, card), prompt, figures, lambda one: remember(card, one))


@frozen(kw_only=True)
class ControlFigure(AreaRule):
    """Chooses a figure, which is yours while this card stays: for some `purposes`, or for all."""

    figures: Figures = ENEMY
    purposes: tuple[Name, ...] = ()

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def resolve(self, game: Game, source: Card) -> Steps:
        found = self.figures.find(game, source, self.where.find(game, source), "targeting")
        return choose_to_remember(game, source, found)

    @hookimpl
    def controller(self, source: Card, game: Board, figure: Figure, purpose: str) -> Set | None:
        taken = figure.id in source.memory and (not self.purposes or purpose in self.purposes)
        return Set(source.owner) if taken else None

    def describe(self, rules: Rules) -> str:
        who = _phrasing.objects(self.figures, rules, self.where, 1)
        purposes = f" for {joined(self.purposes)}" * bool(self.purposes)
        return f"{sentence(f'choose {who}')} While this card stays, it is yours{purposes}."


@frozen(kw_only=True)
class SilenceCards(AreaRule):
    """Lasting: other cards that lie in some areas lose their text, but keep their numbers."""

    whose: Whose = "any"

    def needs(self, rules: Rules) -> list[str]:
        return ["you"] * (self.whose != "any")

    @hookimpl
    def suppress(self, source: Source, game: Board) -> list[str]:
        return [
            card.id
            for area in self.where.find(game, source)
            for card in game.cards(area)
            if card.id != source.id and is_of(self.whose, card.owner, source)
        ]

    def describe(self, rules: Rules) -> str:
        whose = {"own": "your other", "enemy": "enemy", "any": "other"}[self.whose]
        cards = spaced(whose, "cards that lie", self.where.describe(rules))
        return sentence(f"{cards} lose their text; their printed numbers and symbols still count")
