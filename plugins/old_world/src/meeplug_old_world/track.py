"""The Old World phase, and the two slots of its track."""

from meeplug import Board, Card, Game, Steps, resolve, step

from . import hooks
from .content import OldWorldCard

DECK = "old-world-deck"
DISCARDS = "old-world-discard"
EVENT = "event"


def track(game: Board) -> list[Card]:
    """The Old World cards in play, slot 1 first."""
    return [card for card in game.cards(None) if card.kind == OldWorldCard.kind]


@step
def reveal_card(game: Game) -> Steps:
    deck = game.pile(DECK)
    if not deck:
        return None
    game.put(deck[0], DISCARDS)
    game.emit(hooks.card_revealed, card=deck[0])
    return resolve_old_world_card(deck[0])


@step
def resolve_old_world_card(game: Game, card: Card) -> Steps:
    entry = game.content(OldWorldCard)[card.name]
    if entry.type == "comet":
        for area in game.areas:
            game.remove_tokens(EVENT, area, game.tokens(EVENT, area), cause=card.name)
        for other in track(game):
            if game.content(OldWorldCard)[other.name].type == "comet":
                game.discard(other, DISCARDS)
    source = card if entry.type == "discard" else _enter(game, card)
    return None if source is None else resolve(entry.effects, source)


def _enter(game: Game, card: Card) -> Card | None:
    slots = {other.slot: other for other in track(game)}
    if 1 in slots:
        if 2 in slots:
            game.discard(slots[2], DISCARDS)
        game.shift(slots[1], None, 2)
    return game.play(card, slot=1)
