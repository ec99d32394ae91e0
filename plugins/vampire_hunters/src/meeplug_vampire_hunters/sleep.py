"""Creatures sleep by Day, until a Wound, a lingering Hunter or the Night wakes them."""

from __future__ import annotations

from collections.abc import Iterable

from meeplug import Add, Adjustment, Board, Event, Figure, Game, Steps, hookimpl, hookspec

from .content import Miniature
from .den import ASLEEP, is_night


@hookspec.adjust
def sleeps(game: Board, kind: str) -> bool:
    """Whether a figure of this kind can be asleep now. Starts as: a creature, by Day.

    Asked when one spawns, and when something would put one to sleep.

    Example:
        return Set(False, rule="Watchful") if kind == "ghoul" else None
    """
    return not is_night(game) and game.content(Miniature)[kind].owner is None


@hookspec.react("The {figure} in {area} wakes.")
def creature_woke(game: Board, event: Event) -> Steps:
    """The creature `figure`, in `area`, has woken.

    Example:
        return shriek(event.area) if event.figure.kind == "ghoul" else None
    """


@hookspec.react("The {figure} in {area} falls asleep.")
def creature_slept(game: Board, event: Event) -> Steps:
    """The creature `figure`, in `area`, has been put back to sleep.

    Example:
        return mend(event.figure)
    """


@hookimpl(rule="Sleep")
def starting_marks(game: Board, kind: str, area: str) -> Adjustment | None:
    return Add([ASLEEP]) if sleeps(game, kind) else None


def wake(game: Game, creatures: Iterable[Figure], cause: str) -> None:
    for creature in creatures:
        if ASLEEP in creature.marks and (awake := game.mark(creature, ASLEEP, False)):
            game.emit(creature_woke, figure=awake, area=awake.area, cause=cause)


def lull(game: Game, creatures: Iterable[Figure], cause: str) -> None:
    for creature in creatures:
        if ASLEEP not in creature.marks and sleeps(game, creature.kind):
            asleep = game.mark(creature, ASLEEP)
            game.emit(creature_slept, figure=asleep, area=creature.area, cause=cause)
