"""What summoning and placing ask."""

import functools
from collections.abc import Mapping

from meeplug import AreaId, Board, Figure, Rules, hookspec
from meeplug import hooks as core
from meeplug.kit import FigureId, TokenId

from ..content import Follower, Region
from ..world import is_ruined


@hookspec.adjust
def summonable(game: Board, seat: str) -> tuple[FigureId, ...]:
    """The kinds of figure that a seat may summon from stock, as its own. Starts as those it owns.

    Asked for each of its summoning decisions.

    Example:
        return AtLeast(["bloodletter"], rule="Mercenaries")
    """
    return _kinds_of(game.rules, seat)


@functools.lru_cache(maxsize=256)
def _kinds_of(rules: Rules, seat: str) -> tuple[str, ...]:
    return tuple(kind.id for kind in rules.content(Follower).values() if kind.owner == seat)


@hookspec.adjust
def footholds(game: Board, seat: str) -> tuple[AreaId, ...]:
    """The regions whose neighbours are within a seat's reach. Starts as those that it occupies.

    Asked by `reach`.

    Example:
        return AtMost([a for a in game.areas if a != "empire"], rule="Guarded roads")
    """
    return occupied(game, seat)


def occupied(game: Board, seat: str) -> tuple[str, ...]:
    return tuple({figure.area: None for figure in game.controlled_by(seat, "reaching")})


@hookspec.adjust
def reach(game: Board, seat: str) -> tuple[AreaId, ...]:
    """Where a seat may summon. Starts as its regions and its footholds' neighbours, or else all.

    Asked for each of its summoning decisions.

    Example:
        return AtLeast(["norsca"], rule="Longships")
    """
    if not (own := occupied(game, seat)):
        return tuple(game.areas)
    if not game.answered(core.neighbours) and not game.answered(footholds):
        return _around(game.links, own)
    near = set(own).union(*[core.neighbours(game, area, seat) for area in footholds(game, seat)])
    return tuple([area for area in game.areas if area in near])


@functools.lru_cache(maxsize=1024)
def _around(links: Mapping[str, tuple[str, ...]], own: tuple[str, ...]) -> tuple[str, ...]:
    near = set(own).union(*[links[area] for area in own])
    return tuple([area for area in links if area in near])


@hookspec.adjust
def may_leave(game: Board, figure: Figure) -> bool:
    """Whether a figure can be summoned or moved out of its region. Starts true.

    Asked when summons and the moves of cards are listed.

    Example:
        return Set(False, rule="Siege") if figure.area == "kislev" else None
    """
    return True


@hookspec.adjust
def card_slots(game: Board, area: str, seat: str) -> int:
    """A seat can play a card into an unruined region that holds fewer than this. Starts at 2.

    Asked for each of its summoning decisions.

    Example:
        return Add(1, rule="Capital") if area == "empire" else None
    """
    return game.content(Region)[area].slots


@hookspec.adjust
def takes_token(game: Board, area: str, token: TokenId) -> bool:
    """Whether corruption, or an Old World token, can be placed in a region. Starts as: unruined.

    Asked before each placement.

    Example:
        return Set(False, rule="Holy ground") if (area, token) == ("tilea", "corruption") else None
    """
    return not is_ruined(game, area)
