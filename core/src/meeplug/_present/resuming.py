"""How a game takes up a position that a host describes."""

from __future__ import annotations

from typing import Any

from .._hooks.answers import Instead
from .._hooks.board import Board
from .._hooks.markers import declare, hookspec


@declare("replace", Instead)
@hookspec.giving_way
def resume_phase(
    game: Board, phase: str, seat: str | None, acted: tuple[str, ...]
) -> Instead | None:
    """What remains of a phase in which it is `seat`'s turn, and some seats have `acted`.

    Asked for a position that gives either. The turn has begun, so do not announce it again. A phase
    that is run seat by seat needs no answer.

    Example:
        return Instead(ask.turn(seat, "bidding"), bid_on()) if phase == "auction" else None
    """
    return None


@declare("contribute", dict)
@hookspec.giving_way
def position_defaults(game: Board, stated: frozenset[str]) -> list[dict[str, Any]]:
    """Tables of scenario paths and values, for what follows from a position but is not `stated`.

    Asked before play goes on from it. `stated` has dotted names, such as `counters.clock`,
    `piles.khorne.hand`, `marks.nave`, `state.PLUGIN.FIELD` and `set.PATH`.

    Example:
        return None if "counters.tide" in stated else {"tide": game.round % 3}
    """
    return []


@declare("contribute", str)
@hookspec.giving_way
def position_problems(game: Board, seat: str | None) -> list[str]:
    """Why no game could reach this position, with `seat` to act. Each begins with the place.

    Asked before play goes on from it.

    Example:
        return "counters.tide: it never passes 3" if game.count(None, "tide") > 3 else None
    """
    return []
