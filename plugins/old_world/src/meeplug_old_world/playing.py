"""Chaos cards: playing them into a region's slots, and clearing them away."""

import functools
from collections.abc import Iterator
from typing import ClassVar

from meeplug import (
    Action,
    ActionType,
    Board,
    Card,
    Cost,
    Field,
    Game,
    Refusal,
    Rules,
    Steps,
    ask,
    hookimpl,
    kit,
    step,
)

from . import hooks
from .content import ChaosCard, Region
from .summoning import MENU
from .world import RUINED, is_ruined


def open_regions(game: Board, seat: str) -> tuple[str, ...]:
    """The regions into which a seat can play a Chaos card."""
    cards, regions, areas = game.cards_by_area, game.content(Region), game.areas
    if game.answered(hooks.card_slots):
        standing = [area for area in areas if RUINED not in areas[area].marks]
        return tuple([a for a in standing if len(cards[a]) < hooks.card_slots(game, a, seat)])
    return tuple(
        [a for a in areas if len(cards[a]) < regions[a].slots and RUINED not in areas[a].marks]
    )


@functools.lru_cache(maxsize=64)
def _are_limited(rules: Rules) -> bool:
    return any(card.only_in for card in rules.content(ChaosCard).values())


def _suits(game: Board, card: Card, area: str) -> bool:
    only = game.content(ChaosCard)[card.name].only_in
    return only is None or only.include(game, card, area)


@step
def play_card(game: Game, seat: str, card: Card, area: str) -> Steps:
    """A step that puts a Chaos card into a region, free and whatever the slots, and resolves it."""
    return kit.play_and_resolve(game, card, area, by=seat)


class Play(ActionType):
    text = "play {card} to {area}"
    fields: ClassVar = {"card": Field("card", content=ChaosCard.kind), "area": Field("area")}
    menu = MENU
    pays = "power"

    def offers(self, game: Game, seat: str) -> list[tuple[str, tuple[str, ...]]]:
        hand = game.pile("hand", seat)
        areas = open_regions(game, seat) if hand else ()
        if not _are_limited(game.rules):
            return list({card.name: areas for card in hand}.items())
        return list({c.name: tuple(a for a in areas if _suits(game, c, a)) for c in hand}.items())

    def price(self, game: Game, seat: str, first: str) -> int:
        return game.content(ChaosCard)[first].cost

    def why_not(self, game: Game, seat: str, action: Action) -> Iterator[Refusal]:
        (card, area), name = action.fields.values(), game.rules.title
        if all(held.name != card for held in game.pile("hand", seat)):
            yield Refusal(f"{name(card, ChaosCard.kind)} is not in your hand.", rule="Hand")
        elif not _suits(game, next(c for c in game.pile("hand", seat) if c.name == card), area):
            yield Refusal(f"It cannot be played in {name(area)}.", rule=name(card, ChaosCard.kind))
        if is_ruined(game, area):
            yield Refusal(f"{name(area)} is ruined, and takes no cards.", rule="Ruined region")
        else:
            slots, taken = game.explain("card_slots", area=area, seat=seat), len(game.cards(area))
            sentence = f"{name(area)} has no free card slot."
            yield from slots.refusals(sentence, lambda most: taken < most, rule="Card slots")

    def warnings(self, game: Game, seat: str, action: Action) -> list[str]:
        effects = game.content(ChaosCard)[action.fields["card"]].effects
        is_lost = any(isinstance(each, kit.Interrupt) and not each.in_play for each in effects)
        return ["this is not its interruption, which works only from the hand"] if is_lost else []

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        name, area = action.fields.values()
        # A trigger may have taken it from the hand since it was chosen.
        card = next((card for card in game.pile("hand", seat) if card.name == name), None)
        return kit.play_and_resolve(game, card, area, by=seat)


@functools.lru_cache(maxsize=64)
def _discounted(rules: Rules) -> frozenset[str]:
    return frozenset(card.id for card in rules.content(ChaosCard).values() if card.in_hand)


@hookimpl(rule="Card in hand")
def action_costs(game: Board, seat: str) -> list[Cost] | None:
    discounted = _discounted(game.rules)
    cards = {card.name: card for card in game.pile("hand", seat) if card.name in discounted}
    if not cards:
        return None
    printed = game.content(ChaosCard)
    return [
        cost
        for name, card in cards.items()
        for discount in printed[name].in_hand
        for cost in discount.costs(game, card)
    ]


@step
def clear_cards(game: Game) -> Steps:
    # All fates first: a card that silences another must still be there for that.
    fates = [(c, hooks.card_fate(game, c)) for area in game.areas for c in game.cards(area)]
    offers = []
    for card, fate in fates:
        if fate == "offer" and card.owner and card.area:
            prompt = f"Keep {game.entry(card).title} in {game.rules.title(card.area)}?"
            offers.append(ask.yes_no(card.owner, prompt, None, clear_card(card)))
        elif fate != "stay":
            game.discard(card)
    return offers


@step
def clear_card(game: Game, card: Card) -> Steps:
    """A step that sends a card in play to its owner's discards."""
    return kit.discard_card(card)
