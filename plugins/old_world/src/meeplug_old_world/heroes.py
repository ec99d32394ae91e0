"""Heroes, and other losses that are no kills."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from meeplug import ActionType, Board, Field, Figure, Game, Step, Steps, ask, step

from .content import OldWorldToken
from .queries.powers import by_threat


class Remove(ActionType):
    text = "remove {kind} from {area}[ #{nth}]"
    fields: ClassVar = {
        "kind": Field("figure", at="area"),
        "area": Field("area"),
        "nth": Field("nth"),
    }


def lose_one(game: Board, seat: str, figures: Iterable[Figure], cause: str) -> Step:
    options = [
        (Remove.make(figure.kind, figure.area, nth), lose(figure, cause))
        for figure, nth in game.distinct(figures)
    ]
    return ask.among(seat, f"{game.rules.title(cause)}: lose a figure.", options)


@step
def lose(game: Game, figure: Figure, cause: str) -> None:
    game.remove(figure, cause=cause)


@step
def heroes_strike(game: Game) -> Steps:
    strikers = [token.id for token in game.content(OldWorldToken).values() if token.strikes]
    return [
        strike(area, token)
        for area in game.areas
        for token in strikers
        for _ in range(game.tokens(token, area))
    ]


@step
def strike(game: Game, area: str, token: str) -> Steps:
    sides, spared = game.controlled(area, "targeting"), game.content(OldWorldToken)[token].spares
    exposed = [seat for seat in game.seats if seat in sides and seat not in spared]
    if not exposed:
        return None
    seat = by_threat(game, exposed)[0]
    return lose_one(game, seat, sides[seat], token)
