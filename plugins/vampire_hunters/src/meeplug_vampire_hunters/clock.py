"""The end of a Round, and the clock that runs from Day through nightfall to midnight."""

from attrs import frozen

from meeplug import Board, Event, Game, Rules, Steps, hookspec, kit, step

from .daylight import lit_areas
from .den import DAYLIGHT, UNEXPLORED, Den, creatures_in, party
from .exploring import explore
from .extractor import FIRED
from .hunts import current_hunt, for_party
from .sleep import wake

CLOCK = "clock"


@hookspec.react()
def round_ending(game: Board, event: Event) -> Steps:
    """Every Hunter has had a Turn. Daylight burns, and the clock advances, after the answers.

    Example:
        return [mend(creature) for creature in creatures_in(game) if creature.wounds]
    """


@hookspec.react("Night falls. The light dies, every door swings open, and the Den wakes.")
def night_fell(game: Board, event: Event) -> Steps:
    """It is now Night. The unexplored rooms have their Encounters after the answers.

    Example:
        return spawn_creature("ghoul", "nave")
    """


@hookspec.adjust
def nightfall(game: Board) -> int:
    """After how many Rounds Night falls. Starts as the Hunt says for this party.

    Asked as the clock advances.

    Example:
        return Add(1, rule="Midsummer")
    """
    return for_party(current_hunt(game).nightfall, len(party(game)))


@hookspec.adjust
def night_may_fall(game: Board) -> bool:
    """Whether the clock can bring Night. Starts as True.

    Asked as the clock advances by Day.

    Example:
        return Set(False, rule="Midnight sun")
    """
    return True


@hookspec.adjust
def midnight(game: Board) -> int:
    """After how many Rounds the Hunt is lost. Starts as the Hunt says for this party.

    Asked as each Round ends.

    Example:
        return Add(-1, rule="Short fuse")
    """
    return for_party(current_hunt(game).midnight, len(party(game)))


@hookspec.adjust
def clock_advance(game: Board) -> int:
    """How far the clock advances as a Round ends. Starts at 1. Below 0, it goes back.

    Asked as each Round ends.

    Example:
        return Set(0, rule="Stopped watch")
    """
    return 1


@hookspec.react()
def clock_advanced(game: Board, event: Event) -> Steps:
    """The clock has advanced, as a Round ends. It is among the events only if a rule answers it.

    Example:
        return toll_bell()
    """


@step
def end_round(game: Game) -> None:
    game.emit(round_ending)


@step
def advance_clock(game: Game) -> Steps:
    game.set_count(None, FIRED, 0)
    return None if game.intercepted(clock_advanced) else _tick(game)


@step
def advance_after_all(game: Game) -> Steps:
    return _tick(game)


def _tick(game: Game) -> Steps:
    game.set_count(None, CLOCK, max(game.count(None, CLOCK) + clock_advance(game), 0))
    if game.answered(clock_advanced):
        game.emit(clock_advanced)
    if game.slot(Den).night or game.count(None, CLOCK) < nightfall(game):
        return None
    return _bring_night(game) if night_may_fall(game) else None


def _bring_night(game: Game, quiet: bool = False) -> Steps:
    darken(game)
    if quiet:
        return None
    game.slot(Den).shut = frozenset()
    game.emit(night_fell)
    wake(game, creatures_in(game), "nightfall")
    return [explore(name) for name, area in game.areas.items() if UNEXPLORED in area.marks]


def darken(game: Game) -> None:
    game.slot(Den).night = True
    for area in lit_areas(game):
        game.mark_area(area, DAYLIGHT, False)


@frozen(kw_only=True)
class SetTime(kit.Rule):
    """Makes Night fall now; or with `night` false, makes it Day until Night is next due.

    That is as this Round ends, if the clock has passed `nightfall`. For a longer Day, set
    `night-may-fall` to false for a while. A `quiet` Night opens no door and wakes no creature.
    """

    night: bool = True
    quiet: bool = False

    def is_possible(self, game: Board, source: kit.Source) -> bool:
        return game.slot(Den).night != self.night

    def resolve(self, game: Game, source: kit.Source) -> Steps:
        if self.night and self.is_possible(game, source):
            return _bring_night(game, self.quiet)
        game.slot(Den).night = self.night
        return None

    def describe(self, rules: Rules) -> str:
        if not self.night:
            return "Make it Day until the clock next brings Night."
        if self.quiet:
            return "Make it Night (Daylight is lost, but no door opens and no creature wakes)."
        return "Make Night fall."
