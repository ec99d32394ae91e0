"""The Encounter, Day, Night and equipment decks: building them, and drawing by level."""

from __future__ import annotations

from typing import Annotated

from attrs import evolve, frozen

from meeplug import Board, Card, Game, Ref, Rules, Steps, kit, step

from .content import ActivationCard, DeckCard, EncounterCard, Equipment
from .den import is_night
from .hunts import Hunt, chosen_hunt, current_hunt

DECKS = ("encounter-deck", "day-deck", "night-deck", "equipment-deck")


def deck_cards(rules: Rules, hunt: Hunt | None = None) -> list[DeckCard]:
    """The cards that a Hunt's decks are built from, by default the chosen one's."""
    sets = (hunt or chosen_hunt(rules)).sets
    cards: list[DeckCard] = [
        *rules.content(EncounterCard).values(),
        *rules.content(ActivationCard).values(),
        *rules.content(Equipment).values(),
    ]
    return [card for card in cards if card.set in sets]


@step
def build_decks(game: Game) -> None:
    decks: dict[str, list[DeckCard]] = {deck: [] for deck in DECKS}
    for card in deck_cards(game.rules, current_hunt(game)):
        decks[card.deck].append(card)
    for deck, cards in decks.items():
        kit.fill_pile(game, cards, deck)


@step
def shuffle_decks(game: Game) -> None:
    for deck in DECKS:
        game.shuffle(deck)


def next_card(
    game: Board, deck: str, kind: type[DeckCard], level: int | None = None
) -> Card | None:
    """The topmost card of a level. By default that is the lowest left, so levels come in turn."""
    entries, pile = game.content(kind), game.pile(deck)
    levels = [entries[card.name].level for card in pile]
    wanted = min(levels, default=None) if level is None else level
    return pile[levels.index(wanted)] if wanted in levels else None


def reshuffle(game: Game, deck: str, level: int | None = None) -> None:
    """Shuffle a deck's discards, or those of one level, back into it."""

    def belongs(card: Card) -> bool:
        entry = game.entry(card)
        return isinstance(entry, DeckCard) and entry.deck == deck and level in (None, entry.level)

    kit.reshuffle(game, deck, only=belongs)


def activation_deck(game: Board) -> str:
    """The pile from which the creatures reply at this time of day."""
    return "night-deck" if is_night(game) else "day-deck"


@frozen(kw_only=True)
class SeeCards(kit.SeeCards):
    """Here, with no `pile`, it shows the Activation deck for the time of day."""

    pile: Annotated[str, Ref("pile")] | None = None  # type: ignore[assignment]

    def resolve(self, game: Game, source: kit.Source) -> Steps:
        return kit.SeeCards.resolve(
            evolve(self, pile=self.pile or activation_deck(game)), game, source
        )

    def pile_name(self, rules: Rules) -> str:
        return kit.SeeCards.pile_name(self, rules) if self.pile else "the Activation deck in use"

    def describe(self, rules: Rules) -> str:
        text = kit.SeeCards.describe(self, rules)
        if self.pile == "equipment-deck":  # it has no levels
            return text
        return text.replace("in any order", "in any order that keeps lower levels first")
