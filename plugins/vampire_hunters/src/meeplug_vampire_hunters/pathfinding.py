"""Open connections: which Areas neighbour which, with the doors as they now stand."""

import functools
from collections.abc import Mapping

from meeplug import Board, hooks
from meeplug.kit import Paths

from .den import Den


def paths(game: Board, seat: str | None, past_doors: bool = False) -> Paths:
    """The open connections for a Hunter's seat, or for the creatures."""
    shut = frozenset() if past_doors else game.slot(Den).shut
    if game.answered(hooks.neighbours):
        return Paths(lambda area: hooks.neighbours(game, area, seat), shut)
    return _linked_paths(game.links, shut)


@functools.lru_cache(maxsize=256)
def _linked_paths(links: Mapping[str, tuple[str, ...]], shut: frozenset[tuple[str, str]]) -> Paths:
    return Paths(links.__getitem__, shut)
