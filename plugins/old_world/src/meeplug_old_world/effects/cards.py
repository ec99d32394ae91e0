"""Lasting effects on Chaos cards and on prices."""

from __future__ import annotations

from typing import ClassVar, Literal

from attrs import frozen

from meeplug import Add, Board, Card, Cost, Effect, Rules, Set, hookimpl

from ..content import Discount, Signed
from .base import RegionEffect
from .terms import Condition, Source, Whose, is_of, joined


@frozen(kw_only=True)
class SilenceCards(RegionEffect):
    """Other cards lose their text. Their costs and magic symbols still count."""

    whose: Whose = "any"

    @hookimpl
    def suppress(self, source: Source, game: Board) -> list[str]:
        return [
            card.id
            for area in self.regions.find(game, source)
            for card in game.cards(area)
            if card.id != source.id and is_of(self.whose, card.owner, source)
        ]

    def describe(self, rules: Rules) -> str:
        whose = {"own": "Your other", "enemy": "Enemy", "any": "Other"}[self.whose]
        place = self.regions.describe(rules)
        return f"{whose} cards {place} lose their text; their costs and symbols still count."


@frozen(kw_only=True)
class Stay(Effect):
    """The card stays through the end phase: `if` something holds, and if `optional` by choice."""

    needs_region: ClassVar[bool] = True
    if_: Condition | None = None
    optional: bool = False

    @hookimpl
    def card_fate(self, source: Source, game: Board, card: Card) -> Set | None:
        if card.id != source.id or (self.if_ and not self.if_.holds(game, source, source.area)):
            return None
        return Set("offer" if self.optional else "stay")

    def describe(self, rules: Rules) -> str:
        condition = f" if {self.if_.describe(rules, True)}" if self.if_ else ""
        return (
            f"This card {'may stay' if self.optional else 'stays'} for the next round{condition}."
        )


@frozen(kw_only=True)
class ChangeCosts(RegionEffect):
    """Makes summoning or playing into a region dearer or cheaper, for `whose` seats."""

    add: Signed
    whose: Whose = "enemy"
    actions: tuple[Literal["summon", "play"], ...] = ("summon", "play")
    if_: Condition | None = None

    @hookimpl
    def action_costs(self, source: Source, game: Board, seat: str) -> Cost | None:
        if not is_of(self.whose, seat, source):
            return None
        found = self.regions.find(game, source)
        areas = [area for area in found if not self.if_ or self.if_.holds(game, source, area)]
        return Cost(Add(self.add), action=self.actions, area=areas) if areas else None

    def describe(self, rules: Rules) -> str:
        who = {"own": "You pay", "enemy": "Rivals pay", "any": "All pay"}[self.whose]
        deeds = joined(("play a card" if a == "play" else a for a in self.actions), "or")
        condition = (
            f", if {self.if_.describe(rules, self.regions.scope == 'here')}" if self.if_ else ""
        )
        change = f"{abs(self.add)} PP {'more' if self.add > 0 else 'less'}"
        return f"{who} {change} to {deeds} {self.regions.describe(rules)}{condition}."


@frozen(kw_only=True)
class FreeToPlay(Discount):
    """For a Chaos card's `in-hand`: it costs nothing to play where a condition holds."""

    if_: Condition

    def costs(self, game: Board, card: Card) -> list[Cost]:
        areas = [area for area in game.areas if self.if_.holds(game, card, area)]
        free = Set(0, rule=game.entry(card).title)
        return [Cost(free, action="play", card=card.name, area=areas)] if areas else []

    def describe(self, rules: Rules) -> str:
        return f"Free to play in a region if {self.if_.describe(rules)}."
