"""Creatures sleep by Day, until a Wound, a lingering Hunter or the Night wakes them."""

from collections.abc import Iterable

from attrs import frozen

from meeplug import (
    Add,
    Adjustment,
    Board,
    Event,
    Figure,
    Game,
    Rules,
    Steps,
    hookimpl,
    hookspec,
    kit,
    step,
)

from .content import Miniature
from .den import ASLEEP, is_night


@hookspec.adjust
def sleeps(game: Board, kind: kit.FigureId) -> bool:
    """Whether a figure of this kind can be asleep now. Starts as: a creature, by Day.

    Asked when one spawns, and when something would put one to sleep.

    Example:
        return Set(False, rule="Watchful") if kind == "ghoul" else None
    """
    return not is_night(game) and game.content(Miniature)[kind].is_creature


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


@step
def wake_after_all(game: Game, creature: Figure, cause: str) -> None:
    wake(game, filter(None, [game.figure(creature)]), cause)


def wake(game: Game, creatures: Iterable[Figure], cause: str) -> None:
    for creature in creatures:
        if ASLEEP not in creature.marks:
            continue
        if game.intercepted(creature_woke, figure=creature, area=creature.area, cause=cause):
            continue
        if awake := game.mark(creature, ASLEEP, False):
            game.emit(creature_woke, figure=awake, area=awake.area, cause=cause)


def lull(game: Game, creatures: Iterable[Figure], cause: str) -> None:
    for creature in creatures:
        if ASLEEP not in creature.marks and sleeps(game, creature.kind):
            asleep = game.mark(creature, ASLEEP)
            game.emit(creature_slept, figure=asleep, area=creature.area, cause=cause)


@frozen(kw_only=True)
class Wake(kit.FigureRule):
    """Wakes each of some creatures, or those you `choose`."""

    def act(self, game: Game, source: kit.Source, figures: list[Figure]) -> None:
        wake(game, figures, source.name)

    def describe(self, rules: Rules) -> str:
        return kit.sentence(f"wake {self.whom(rules)}")


@frozen(kw_only=True)
class PutToSleep(kit.FigureRule):
    """By Day, puts each of some creatures to sleep, or those you `choose`."""

    def act(self, game: Game, source: kit.Source, figures: list[Figure]) -> None:
        lull(game, figures, source.name)

    def describe(self, rules: Rules) -> str:
        return kit.sentence(f"put {self.whom(rules)} to sleep, if it is Day")
