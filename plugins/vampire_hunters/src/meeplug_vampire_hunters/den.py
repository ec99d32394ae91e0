"""The Den: who is where, and which ways are open."""

import functools

from attrs import define

from meeplug import Board, Figure, FigureKind, Rules
from meeplug.kit import Source

from .hunts import current_hunt

ASLEEP = "asleep"
BOARDED = "boarded"
DAYLIGHT = "daylight"
UNEXPLORED = "unexplored"


@define
class Den:
    """`shut` has each shut door both ways round. An `improvised` map is not the Hunt's own.

    `busy` is the Area in which the Hunter whose Turn it is was last asked to act.
    """

    night: bool = False
    shut: frozenset[tuple[str, str]] = frozenset()
    improvised: bool = False
    busy: str | None = None

    def redeal(self, game: Board, viewer: str | None) -> None:
        """It holds no secret. Saying so spares each re-deal the search for one."""

    def view(self, viewer: str | None) -> dict[str, object]:
        doors = [list(door) for door in sorted(self.shut) if door[0] < door[1]]
        return {"night": self.night, "shut-doors": doors}


@functools.lru_cache(maxsize=1024)
def interned(doors: frozenset[tuple[str, str]]) -> frozenset[tuple[str, str]]:
    """The first equal set that was seen, so that a cache need not compare them door by door."""
    return doors


def is_night(game: Board) -> bool:
    """Whether Night has fallen."""
    return game.slot(Den).night


def party(game: Board) -> tuple[str, ...]:
    """The seats that are Hunters, standing or not. A seat of another team has no such miniature."""
    return _party(game.rules, game.seats)


@functools.lru_cache(maxsize=64)
def _party(rules: Rules, seats: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([seat for seat in seats if seat in rules.content(FigureKind)])


def has_won(game: Board) -> bool:
    """Whether the Hunt is over, and any Hunter is among its winners."""
    return game.result is not None and any(seat in game.result.winners for seat in party(game))


def hunter_of(game: Board, seat: str | None) -> Figure | None:
    """A seat's Hunter; None if they have turned, or are not in the Den."""
    # Nearly every call is for the acting Hunter, so their Area is searched first.
    busy = game.slot(Den).busy
    for figure in game.figures(busy):
        if figure.kind == seat:
            return figure
    if busy is not None:
        for figure in game.figures():
            if figure.kind == seat:
                return figure
    return None


def hunters_in(game: Board, area: str | None = None) -> list[Figure]:
    """The Hunters in an Area by arrival, or in the whole Den."""
    return [figure for figure in game.figures(area) if figure.kind == figure.owner]


def creatures_in(game: Board, area: str | None = None) -> list[Figure]:
    """The creatures in an Area, or in the whole Den: every figure that no seat owns."""
    return [figure for figure in game.figures(area) if figure.owner is None]


def area_of(game: Board, source: Source) -> str:
    """Where an effect takes place: with its card or figure, its holder, or else at the entrance."""
    if source.area is not None:
        return source.area
    holder = hunter_of(game, source.owner)
    if holder is None:  # one who has just turned still acts where they fell
        seen = (event.figure for event in reversed(game.events()) if event.figure)
        holder = next((figure for figure in seen if figure.kind == source.owner), None)
    return holder.area if holder else current_hunt(game).entrance


def is_guarded(game: Board, area: str) -> bool:
    """Whether an awake creature is there."""
    for figure in game.figures(area):  # noqa: SIM110 - a generator is three times as slow
        if figure.owner is None and ASLEEP not in figure.marks:
            return True
    return False


def room_of(game: Board, area: str) -> tuple[str, ...]:
    """The Areas of a room. One that is in none of the Hunt's own is a room by itself."""
    for room in () if game.slot(Den).improvised else current_hunt(game).rooms.values():
        if area in room.areas:
            return tuple([part for part in room.areas if part in game.areas])
    return (area,)
