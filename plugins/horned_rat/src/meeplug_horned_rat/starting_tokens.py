"""With the Rat seated, Skaven tokens take the place of two starting Peasants."""

from __future__ import annotations

from meeplug import Game, Set, hookimpl
from meeplug_old_world import OldWorldToken

from .seat import RAT

SWAPPED = 2


@hookimpl(rule="Skaven for Peasants")
def starting_tokens(game: Game) -> Set | None:
    if RAT not in game.seats:
        return None
    counts = {token.id: token.starting for token in game.content(OldWorldToken).values()}
    if swapped := min(SWAPPED, counts.get("peasant", 0)):
        counts["peasant"] -= swapped
        counts["skaven"] += swapped
    return Set([token for token, count in counts.items() for _ in range(count)])
