"""The Encounter, Day, Night and equipment decks: building them, and drawing by level."""

from typing import Annotated

from attrs import evolve, frozen

from meeplug import Board, Card, Event, Game, Ref, Rules, Steps, hookspec, kit, step

from .content import ActivationCard, DeckCard, EncounterCard, Equipment
from .den import is_night
from .hunts import Hunt, chosen_hunt, current_hunt

DECKS = ("encounter-deck", "day-deck", "night-deck", "equipment-deck")
type Cards = tuple[Card, ...]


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
        _arrange(game, deck, len(game.pile(deck)), 0)


@hookspec.react()
def deck_arranged(game: Board, event: Event) -> Steps:
    """A card's effect has put cards of the deck `what` out of the order of their levels.

    With the `cause` "top", all but its last `amount` cards come as they lie. With "bottom", those
    last ones do.

    Example:
        return peek(event.what) if event.cause == "top" else None
    """


def _parts(game: Board, deck: str) -> tuple[Cards, Cards, Cards]:
    """The cards that were put on top of a deck, the rest, and those that were put at its bottom."""
    pile = game.pile(deck)
    if not kit.uses_effect(game.rules, kit.SeeCards):  # which spares a look through the events
        return (), pile, ()
    events = game.events(deck_arranged, whole_game=True)
    latest = {event.cause: event.amount for event in events if event.what == deck}
    start = max(len(pile) - latest.get("top", len(pile)), 0)
    end = max(len(pile) - latest.get("bottom", 0), start)
    return pile[:start], pile[start:end], pile[end:]


def _arrange(game: Game, deck: str, loose: int, buried: int) -> None:
    if kit.uses_effect(game.rules, kit.SeeCards):
        game.emit(deck_arranged, what=deck, cause="top", amount=loose + buried)
        game.emit(deck_arranged, what=deck, cause="bottom", amount=buried)


def note_taken(game: Game, card: Card, deck: str, is_buried: bool = False) -> None:
    """A card is about to leave its place in a deck: for the top, the bottom or the table."""
    _, loose, buried = (sum(each.id != card.id for each in part) for part in _parts(game, deck))
    _arrange(game, deck, loose, buried + is_buried)


def in_order(game: Board, deck: str) -> list[Card]:
    """A deck's cards as they will come: the lowest level first, unless an effect has moved them."""
    on_top, loose, buried = _parts(game, deck)
    return [
        *on_top,
        *sorted(loose, key=lambda card: getattr(game.entry(card), "level", 0)),
        *buried,
    ]


def next_card(
    game: Board, deck: str, kind: type[DeckCard], level: int | None = None
) -> Card | None:
    """The next card of a deck, or its next one of some level."""
    entries, cards = game.content(kind), game.pile(deck)
    if level is None:
        on_top, loose, buried = _parts(game, deck)
        cards = on_top[:1] or loose or buried[:1]
    levels = [entries[card.name].level for card in cards]
    wanted = min(levels, default=None) if level is None else level
    return cards[levels.index(wanted)] if wanted in levels else None


def reshuffle(game: Game, deck: str, level: int | None = None) -> None:
    """Shuffle a deck's discards, or those of one level, back into it."""

    def belongs(card: Card) -> bool:
        entry = game.entry(card)
        return isinstance(entry, DeckCard) and entry.deck == deck and level in (None, entry.level)

    kit.reshuffle(game, deck, only=belongs)
    _arrange(game, deck, len(game.pile(deck)), 0)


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
