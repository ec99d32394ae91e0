"""The draw phase, and discarding from the hand."""

from __future__ import annotations

from meeplug import Card, Game, Steps, ask, step

from . import hooks
from .content import Power


@step
def draw_phase(game: Game, seat: str) -> None:
    game.draw(seat, hooks.cards_to_draw(game, seat))
    game.set_count(seat, "power", max(hooks.power_points(game, seat), 0))


@step
def fill_hand(game: Game, seat: str) -> Steps:
    if discards := game.content(Power)[seat].discards:
        return [discard_cards(seat, discards, True), draw_up(seat)]
    return draw_up(seat) if hooks.hand_fill(game, seat) else None


@step
def draw_up(game: Game, seat: str) -> None:
    game.draw(seat, hooks.hand_fill(game, seat) - len(game.pile("hand", seat)))


@step
def discard_cards(
    game: Game, seat: str, count: int, optional: bool = False, cause: str = ""
) -> Steps:
    """A step in which a seat discards cards of its choice from its hand."""
    if count <= 0:
        return None
    return ask.card(
        seat,
        "You may discard a card." if optional else f"Discard a card ({count} to go).",
        game.pile("hand", seat),
        lambda card: [discard(seat, card, cause), discard_cards(seat, count - 1, optional, cause)],
        optional=optional,
    )


@step
def discard(game: Game, seat: str, card: Card, cause: str) -> None:
    game.discard(card, by=seat, cause=cause)
