"""What the end phase asks."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from meeplug import Board, Card, Figure, SeatId, hookspec

from ..content import ChaosCard, numbers, spanning


@frozen
class Ending:
    """A reason to end the game now. The lowest `order` applies; the game's own are 10 to 40.

    `contenders` have met its condition, and `winners` chooses among them.
    """

    id: str
    reason: str
    contenders: Sequence[SeatId] = ()
    order: int = 50


@hookspec.adjust
def card_fate(game: Board, card: Card) -> Literal["discard", "stay", "offer"]:
    """What becomes of a Chaos card on the map: `discard`, `stay` or `offer`.

    Asked in the end phase. It starts as `discard`, unless the card has an `until` that reaches into
    the next round. With `offer`, its owner chooses.

    Example:
        return Set("stay", rule="Echo") if card.area == "norsca" else None
    """
    effects = spanning(game.rules, card.name) if card.kind == ChaosCard.kind else ()
    return "stay" if effects and any(e.was_resolved(game, card) for e in effects) else "discard"


@hookspec.adjust
def fears_heroes(game: Board, figure: Figure) -> bool:
    """Whether a Hero can take a figure. Starts true.

    Asked as each Hero strikes.

    Example:
        return Set(False, rule="Champion") if figure.kind == "bloodthirster" else None
    """
    return True


@hookspec.adjust
def dial_steps(game: Board, seat: str) -> int:
    """How far a seat's dial turns. Starts at 1 with any counter, and 2 with the most alone.

    Asked in the end phase, before any dial turns.

    Example:
        return AtMost(1, rule="Slow dials")
    """
    own = game.count(seat, "counters")
    rivals = [game.count(other, "counters") for other in game.seats if other != seat]
    return (own > 0) + (own > max(rivals, default=0))


@hookspec.adjust
def vp_to_win(game: Board, seat: str) -> int:
    """The VP with which a seat ends the game. Starts at 50.

    Asked at the check for the game's end.

    Example:
        return Set(40, rule="Short game")
    """
    return numbers(game.rules).vp_to_win


@hookspec.contribute
def endings(game: Board) -> list[Ending]:
    """Every `Ending` whose condition holds. The game's own are `dial`, `vp`, `ruin` and `deck`.

    Asked last in the end phase. To switch one off, suppress its rule, such as `Dial victory`.

    Example:
        return Ending("dawn", "dawn breaks", game.seats) if game.round == 5 else None
    """
    return []
