"""With the Rat seated, Skaven tokens take the place of two starting Peasants."""

from meeplug import Add, Board, hookimpl
from meeplug_old_world import OldWorldToken

from .seat import RAT

SWAPPED = 2


@hookimpl(rule="Skaven for Peasants")
def starting_tokens(game: Board, token: str) -> Add | None:
    peasants = game.content(OldWorldToken).get("peasant")
    if RAT not in game.seats or peasants is None:
        return None
    swapped = min(SWAPPED, peasants.starting)
    return {"peasant": Add(-swapped), "skaven": Add(swapped)}.get(token)
