"""The Rat places no corruption. His figures stand in for it, as a region is ruined and scored."""

from meeplug import Add, AtLeast, AtMost, Board, Figure, hookimpl
from meeplug.hooks import controller
from meeplug_old_world import Figures, follower

from .seat import RAT

_HIS = Figures(whose="own")


def _followers(game: Board, area: str) -> list[Figure]:
    """His living figures in a region: neither those that a rival controls, nor borrowed ones."""
    obeying = _HIS.find(game, game.sheet(RAT), [area], "corrupting")
    return [figure for figure in obeying if figure.owner == RAT]


@hookimpl(rule="Rats place no corruption")
def figure_corruption(game: Board, figure: Figure) -> AtMost | None:
    if figure.owner == RAT or controller(game, figure, "corrupting") == RAT:
        return AtMost(0)
    return None


@hookimpl(rule="Rats share in ruin")
def ruiners(game: Board, area: str) -> AtLeast | None:
    return AtLeast([RAT]) if _followers(game, area) else None


@hookimpl(rule="Rats count as corruption")
def corruption_contribution(game: Board, area: str, seat: str) -> Add | None:
    if seat != RAT:
        return None
    return Add(sum(follower(game, figure).cost for figure in _followers(game, area)))
