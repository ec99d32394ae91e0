"""What setup asks."""

from typing import Annotated

from meeplug import Board, Ref, hookspec
from meeplug.kit import TokenId

from ..content import OldWorldCard, OldWorldToken, numbers


@hookspec.adjust
def starting_tokens(game: Board, token: TokenId) -> int:
    """How many tokens of a kind are mixed and dealt, one to a region. Starts as its `starting`.

    Asked at setup, for each kind.

    Example:
        return {"hero": Add(1), "noble": Add(-1)}.get(token)
    """
    return game.content(OldWorldToken)[token].starting


@hookspec.adjust
def old_world_cards(game: Board) -> tuple[Annotated[str, Ref("old-world-card")], ...]:
    """The Old World cards from which the deck is dealt. Starts as those of the set `base`.

    Asked at setup. Each id stands for all of its copies.

    Example:
        return Add(["great-flood"], rule="Deluge")
    """
    return tuple(card.id for card in game.content(OldWorldCard).values() if card.set == "base")


@hookspec.adjust
def old_world_deck_size(game: Board) -> int:
    """How many Old World cards are dealt. Starts from the table, at the nearest number of players.

    Asked at setup.

    Example:
        return Add(2, rule="Long war")
    """
    sizes = numbers(game.rules).old_world_cards
    return sizes[min(sizes, key=lambda players: abs(players - len(game.seats)))]


@hookspec.adjust
def opening_hand(game: Board, seat: str) -> int:
    """How many Chaos cards a seat draws at setup. Starts at 3.

    Asked at setup.

    Example:
        return Add(1, rule="Last to act") if seat == game.seats[-1] else None
    """
    return numbers(game.rules).opening_hand
