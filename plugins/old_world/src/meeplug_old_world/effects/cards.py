"""Lasting effects on Chaos cards."""

from typing import ClassVar

from attrs import frozen

from meeplug import Add, Board, Card, Cost, Effect, Rules, Set, hookimpl
from meeplug.kit import Signed, Source, proviso

from ..content import Discount
from .terms import Condition


@frozen(kw_only=True)
class Stay(Effect):
    """The card stays through the end phase: `if` something holds, and if `optional` by choice."""

    needs_region: ClassVar[bool] = True
    if_: Condition | None = None
    optional: bool = False

    def needs(self, rules: Rules) -> list[str]:
        return ["card"]

    @hookimpl
    def card_fate(self, source: Source, game: Board, card: Card) -> Set | None:
        if card.id != source.id or (self.if_ and not self.if_.holds(game, source, source.area)):
            return None
        return Set("offer" if self.optional else "stay")

    def describe(self, rules: Rules) -> str:
        verb, condition = "may stay" if self.optional else "stays", proviso(self.if_, rules)
        period = f"for the next round {condition}" if condition else "in play from round to round"
        return f"This card {verb} {period}."


@frozen(kw_only=True)
class FreeToPlay(Discount):
    """For a Chaos card's `in-hand`: where `if` holds, it is free, or its price changes by `add`."""

    if_: Condition
    add: Signed | None = None

    def needs(self, rules: Rules) -> list[str]:
        return ["hand"]

    def costs(self, game: Board, card: Card) -> list[Cost]:
        areas = [area for area in game.areas if self.if_.holds(game, card, area)]
        free = (Set if self.add is None else Add)(self.add or 0, rule=game.entry(card).title)
        return [Cost(free, action="play", card=card.name, area=areas)] if areas else []

    def describe(self, rules: Rules) -> str:
        change = f"Costs {abs(self.add or 0)} PP {'less' if (self.add or 0) < 0 else 'more'}"
        where = f" in a region if {self.if_.describe(rules)}".replace(" in a region if always", "")
        return f"{'Free' if self.add is None else change} to play{where}."
