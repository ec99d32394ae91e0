"""Searching caches for equipment, and using it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import evolve, frozen

from meeplug import (
    Action,
    Board,
    Card,
    Content,
    Effect,
    Event,
    Field,
    Figure,
    Game,
    Refusal,
    Rules,
    Steps,
    hookspec,
    kit,
    resolve,
)
from meeplug.kit import counted

from .acting import HunterAction, Row, actor
from .content import Equipment, Level
from .decks import next_card
from .den import area_of, is_guarded

CACHE = "cache"


@hookspec.react("{seat} searches {area}.")
def area_searched(game: Board, event: Event) -> Steps:
    """`seat` has used up a cache in `area`, for the top card of the equipment deck if any is left.

    Example:
        return disturb(event.area)
    """


@hookspec.react("{seat} uses {card}.")
def item_used(game: Board, event: Event) -> Steps:
    """`seat` uses the equipment `card`. Its effects resolve next, and then it is discarded.

    Example:
        return salvage(event.card) if event.seat == "greta" else None
    """


def equip(game: Game, card: Card, seat: str, cause: str) -> None:
    game.play(evolve(card, owner=seat), by=seat, cause=cause)


def items_of(game: Board, seat: str | None) -> list[Card]:
    return [card for card in game.cards(None) if card.owner == seat and card.kind == Equipment.kind]


class Search(HunterAction):
    text = "search"

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        return [()] if game.tokens(CACHE, hunter.area) and not is_guarded(game, hunter.area) else ()

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterable[Refusal]:
        if game.tokens(CACHE, hunter.area):
            return [Refusal("Nobody can search beside an awake creature.")]
        return [Refusal(f"{game.rules.title(hunter.area)} has no cache to search.")]

    def perform(self, game: Game, seat: str, action: Action) -> None:
        area = actor(game, seat).area
        game.remove_tokens(CACHE, area, by=seat, cause="search")
        game.emit(area_searched, seat=seat, area=area)
        if card := next_card(game, "equipment-deck", Equipment):
            equip(game, card, seat, "search")


class Use(HunterAction):
    text = "use {item}"
    fields: ClassVar = {"item": Field("card", content=Equipment.kind)}

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        equipment = game.content(Equipment)
        items = items_of(game, hunter.owner)
        return {(card.name,): None for card in items if equipment[card.name].usable}

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterable[Refusal]:
        item = game.content(Equipment)[action.fields["item"]]
        if item.usable:
            return [Refusal(f"{game.rules.title(hunter.kind)} has no {item.title}.")]
        return [Refusal(f"{item.title} works by itself, for whoever holds it.")]

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        card = next(card for card in items_of(game, seat) if card.name == action.fields["item"])
        game.emit(item_used, seat=seat, card=card)
        return [*resolve(game.entry(card).effects, card), kit.discard_card(card)]

    def hint(self, game: Game, seat: str, action: Action) -> str:
        item = game.content(Equipment)[action.fields["item"]]
        return Content.describe(item, game.rules).removesuffix(".")


@frozen(kw_only=True)
class Loot(Effect):
    """Leave `caches` to search in this card's Area."""

    caches: Level = 1

    def describe(self, rules: Rules) -> str:
        return f"Leave {counted(self.caches, 'cache')} here."

    def resolve(self, game: Game, source: Card | Figure) -> None:
        game.add_tokens(CACHE, area_of(game, source), self.caches)


@frozen(kw_only=True)
class FindItem(Effect):
    """Take the next card of the equipment deck."""

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def resolve(self, game: Game, source: Card | Figure) -> None:
        if source.owner and (card := next_card(game, "equipment-deck", Equipment)):
            equip(game, card, source.owner, source.name)
