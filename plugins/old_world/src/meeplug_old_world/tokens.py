"""What Old World tokens add to their region's numbers."""

from __future__ import annotations

from meeplug import Add, Game, hookimpl

from .content import OldWorldToken


def _sum(game: Game, area: str, number: str) -> Add | None:
    total, titles = 0, ""
    for token in game.content(OldWorldToken).values():
        if (each := getattr(token, number)) and (count := game.tokens(token.id, area)):
            total += each * count
            titles += f" and {token.title}" if titles else token.title
    return Add(total, rule=f"{titles} tokens") if titles else None


@hookimpl(rule="Tokens")
def resistance(game: Game, area: str) -> Add | None:
    return _sum(game, area, "resistance")


@hookimpl(rule="Tokens")
def conquest_value(game: Game, area: str) -> Add | None:
    return _sum(game, area, "conquest")


@hookimpl(rule="Tokens")
def ruin_total(game: Game, area: str) -> Add | None:
    return _sum(game, area, "ruin")


@hookimpl(rule="Tokens")
def magic(game: Game, area: str) -> Add | None:
    return _sum(game, area, "magic")
