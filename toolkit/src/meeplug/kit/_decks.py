"""Decks: building, drawing, revealing and discarding."""

import functools
from collections.abc import Callable, Iterable

from meeplug import Card, CardKind, Game, Rules, Step, Steps, ask, hooks, resolve, step


def fill_pile(
    game: Game,
    entries: Iterable[CardKind],
    pile: str,
    seat: str | None = None,
    *,
    copies: int | None = None,
    box: str = "box",
) -> None:
    """Put the copies of these entries in a pile: out of the `box`, or new if there never were any.

    So a deck can be built again, less the cards that players have kept.
    """
    boxed, kept = game.pile(box), game.cards(None)
    made = {(card.kind, card.name) for card in (*boxed, *kept)}
    entries = list(entries)
    game.create_cards([e for e in entries if (e.kind, e.id) not in made], pile, seat, copies=copies)
    for entry in entries if boxed else ():
        spare = [card for card in boxed if (card.kind, card.name) == (entry.kind, entry.id)]
        for card in spare[: entry.copies if copies is None else copies]:
            game.put(card, pile, seat)


def reshuffle(
    game: Game,
    deck: str,
    seat: str | None = None,
    *,
    discards: str = "discard",
    only: Callable[[Card], bool] | None = None,
) -> None:
    """Shuffle the discards, or `only` some of them, back into a deck."""
    for card in filter(only, game.pile(discards, seat)):
        game.put(card, deck, seat)
    game.shuffle(deck, seat)


@functools.lru_cache(maxsize=64)
def _ambushes(rules: Rules) -> tuple[str, ...]:
    cards = (entry for entry in rules.entries() if isinstance(entry, CardKind))
    return tuple([card.id for card in cards if any(e.acts_unseen for e in card.effects)])


def play_and_resolve(
    game: Game, card: Card | None, area: str | None, *, by: str | None = None, stays: bool = True
) -> Steps:
    """Put a card into play and resolve its one-off effects. Unless it `stays`, it is discarded.

    A card with an ambush is laid face down instead.
    """
    if card and area and card.name in (names := _ambushes(game.rules)):
        game.play_face_down(card, area, names, by=by)
        return None
    played = card and game.play(card, area, by=by)
    if played is None:
        return None
    steps = resolve(game.entry(played).effects, played)
    if game.answered(hooks.card_played) and steps:
        steps = [unless_cancelled(played, tuple(steps))]
    return steps if stays else [*steps, discard_card(played)]


@step
def unless_cancelled(game: Game, card: Card, steps: tuple[Step, ...]) -> Steps:
    """A card that a trigger has discarded as it came into play does nothing."""
    return steps if game.card(card) else None


@step
def discard_card(game: Game, card: Card) -> None:
    """A step that sends a card to the discards, if it is still in play."""
    if game.card(card):
        game.discard(card)


@step
def discard_cards(
    game: Game, seat: str, count: int, optional: bool = False, cause: str = ""
) -> Steps:
    """A step in which a seat discards cards of its choice from its hand."""
    if count <= 0:
        return None
    task = "you may discard a card." if optional else f"discard a card ({count} to go)."
    return ask.card(
        seat,
        f"{game.rules.title(cause)}: {task}" if cause else task.capitalize(),
        game.pile("hand", seat),
        lambda card: [discard(seat, card, cause), discard_cards(seat, count - 1, optional, cause)],
        optional=optional,
    )


@step
def discard(game: Game, seat: str | None, card: Card, cause: str) -> None:
    """A step in which a seat discards one card, from its hand or from play."""
    game.discard(card, by=seat, cause=cause)
