"""Bringing creatures into the Den, from a limited supply of miniatures."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from meeplug import Board, Effect, Event, Game, Ref, Rules, Steps, hookspec, step
from meeplug.kit import FigureId, Source, counted

from .content import Level, Miniature, Small
from .den import DAYLIGHT, area_of, hunters_in, room_of
from .pathfinding import paths


@hookspec.replace
def substitute(game: Board, kind: FigureId) -> FigureId | None:
    """The kind of creature to place when `kind` has no miniature left. Starts as None: nothing.

    Asked for each missing miniature, and again if the substitute has run out too.

    Example:
        return "ghoul" if kind == "vampire" else None
    """
    return None


@hookspec.react(
    lambda event: (
        "No {what} miniature is left for {area}"
        + (", so {cause} takes its place." if event.cause else ", so nothing is placed.")
    )
)
def miniature_missing(game: Board, event: Event) -> Steps:
    """No miniature of kind `what` was left for `area`. `cause` is its substitute's kind, if any.

    Example:
        return enrage_all(event.what) if not event.cause else None
    """


@step
def spawn_creature(game: Game, kind: str, area: str) -> None:
    """A step that places one creature, or its substitute if its miniatures have run out."""
    placed: str | None = kind
    tried: list[str] = []
    while placed is not None and game.stock(placed) <= 0:
        tried.append(placed)
        placed = substitute(game, placed)
        if placed in tried:
            placed = None
    if tried:
        game.emit(miniature_missing, what=kind, area=area, cause=placed or "")
    if placed is not None:
        game.place(placed, area)


@frozen(kw_only=True)
class _Arrival(Effect):
    figure: Annotated[str, Ref("figure")]
    count: Level = 1

    def arrivals(self, rules: Rules) -> str:
        miniature = rules.content(Miniature)[self.figure]
        return counted(self.count, miniature.title, miniature.plural)

    def check(self, rules: Rules) -> Iterator[str]:
        if not rules.content(Miniature)[self.figure].is_creature:
            yield f"'{self.figure}' is no creature"


@frozen(kw_only=True)
class Spawn(_Arrival):
    """Place `count` creatures in this card's room, each in its least crowded Area."""

    def describe(self, rules: Rules) -> str:
        return f"Place {self.arrivals(rules)} in this room."

    def resolve(self, game: Game, source: Source) -> Steps:
        return [spawn_in_room(self.figure, area_of(game, source))] * self.count


@step
def spawn_in_room(game: Game, kind: str, area: str) -> Steps:
    room = (area, *room_of(game, area))
    return spawn_creature(kind, min(room, key=lambda other: len(game.figures(other))))


@frozen(kw_only=True)
class Summon(_Arrival):
    """Place `count` creatures up to `away` Areas from this card, clear of Hunters if possible."""

    away: Small = 2

    def describe(self, rules: Rules) -> str:
        where = f"{counted(self.away, 'Area')} away, or nearer if that keeps clear of Hunters"
        return f"Place {self.arrivals(rules)} {where if self.away else 'in this Area'}."

    def resolve(self, game: Game, source: Source) -> Steps:
        distances = paths(game, None).distances(area_of(game, source), self.away)

        def suits(area: str) -> tuple[bool, int, bool]:
            dark = DAYLIGHT not in game.area(area).marks
            return not hunters_in(game, area), distances[area], dark

        return [spawn_creature(self.figure, max(distances, key=suits))] * self.count
