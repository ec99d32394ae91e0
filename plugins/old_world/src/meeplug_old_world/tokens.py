"""What Old World tokens add to their region's numbers."""

import functools

from meeplug import Add, Board, Rules, hookimpl

from .content import OldWorldToken


@functools.lru_cache(maxsize=256)
def with_number(rules: Rules, number: str) -> tuple[tuple[str, str, int], ...]:
    """The id, title and value of each token for which this field is not 0."""
    tokens = rules.content(OldWorldToken).values()
    return tuple((t.id, t.title, getattr(t, number)) for t in tokens if getattr(t, number))


def _sum(game: Board, area: str, number: str) -> Add | None:
    total, titles = 0, ""
    for token, title, each in with_number(game.rules, number):
        if count := game.tokens(token, area):
            total += each * count
            titles += f" and {title}" if titles else title
    return Add(total, f"{titles} tokens") if titles else None


@hookimpl(rule="Tokens")
def resistance(game: Board, area: str) -> Add | None:
    return _sum(game, area, "resistance")


@hookimpl(rule="Tokens")
def conquest_value(game: Board, area: str) -> Add | None:
    return _sum(game, area, "conquest")


@hookimpl(rule="Tokens")
def ruin_total(game: Board, area: str) -> Add | None:
    return _sum(game, area, "ruin")


@hookimpl(rule="Tokens")
def magic(game: Board, area: str) -> Add | None:
    return _sum(game, area, "magic")
