"""Searching caches for equipment, and using it."""

from collections.abc import Iterable
from typing import ClassVar, Literal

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
    ask,
    hookspec,
    kit,
    resolve,
    step,
)
from meeplug.kit import Source, counted

from .acting import HunterAction, Row
from .content import Equipment, Level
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


@hookspec.adjust
def searches_in_peace(game: Board, figure: Figure) -> bool:
    """Whether an awake creature keeps a Hunter from searching. Starts true.

    Asked before each decision of their Turn, if one is with them at a cache.

    Example:
        return Set(False, rule="Quick fingers") if figure.kind == "greta" else None
    """
    return True


@hookspec.adjust
def items_seen(game: Board, seat: str) -> int:
    """Among how many items a search lets a Hunter choose. Starts at 1; the rest go to the bottom.

    Asked for each search.

    Example:
        return Add(1, rule="Keen eye") if seat == "stephan" else None
    """
    return 1


def equip(game: Game, card: Card, seat: str, cause: str) -> None:
    game.play(evolve(card, owner=seat), by=seat, cause=cause)


def items_of(game: Board, seat: str | None) -> list[Card]:
    return [card for card in game.cards(None) if card.owner == seat and card.kind == Equipment.kind]


class Search(HunterAction):
    text = "search"

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        if not game.tokens(CACHE, hunter.area):
            return ()
        return () if is_guarded(game, hunter.area) and searches_in_peace(game, hunter) else [()]

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterable[Refusal]:
        if game.tokens(CACHE, hunter.area):
            return [Refusal("Nobody can search beside an awake creature.")]
        return [Refusal(f"{game.rules.title(hunter.area)} has no cache to search.")]

    def subjects(self, game: Game, seat: str) -> Iterable[tuple[str, str]]:
        return [(CACHE, one.area) for one in game.figures() if one.kind == seat]

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> Steps:
        area = hunter.area
        game.remove_tokens(CACHE, area, by=seat, cause="search")
        game.emit(area_searched, seat=seat, area=area)
        return find_item(game, seat, "equipment-deck", items_seen(game, seat), "search")


def find_item(game: Game, seat: str, pile: str, among: int, cause: str) -> Steps:
    upcoming = kit.words(game.rules).upcoming(game, pile, None)
    cards = tuple([card for card in upcoming if card.kind == Equipment.kind][: max(among, 0)])
    if len(cards) > 1:
        return ask.card(seat, "Keep which item?", cards, lambda c: keep_item(seat, c, cards, pile))
    for card in cards:
        equip(game, card, seat, cause)
    return None


@step
def keep_item(game: Game, seat: str, card: Card, seen: tuple[Card, ...], pile: str) -> None:
    for each in seen:
        game.put(each, pile)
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

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> Steps:
        card = next((c for c in items_of(game, seat) if c.name == action.fields["item"]), None)
        if card is None:  # a trigger has taken it
            return None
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

    def resolve(self, game: Game, source: Source) -> None:
        game.add_tokens(CACHE, area_of(game, source), self.caches)


@frozen(kw_only=True)
class FindItem(Effect):
    """Gives you an item from a `pile`: the next, or your choice `among` so many."""

    pile: Literal["equipment-deck", "discard"] = "equipment-deck"
    among: int = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def resolve(self, game: Game, source: Source) -> Steps:
        among = 1_000 if self.pile == "discard" else self.among
        return find_item(game, kit.chooser(game, source), self.pile, among, source.name)

    def describe(self, rules: Rules) -> str:
        deck = "the next item" if self.among == 1 else f"one of the next {self.among} items"
        return f"Take {'an item from the discards' if self.pile == 'discard' else deck}."
