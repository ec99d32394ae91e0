"""Which games a run plays next, and when it has played enough.

A run is a series of stages. Each is planned from the games of those before it alone, so the result
is the same for any number of workers, and after any interruption. The intervals hold at every look,
so stopping as soon as they say enough does not make a false finding more likely.
"""

from collections.abc import Iterator

from . import tuning
from .comparison import Pairing, paired
from .impact import impact
from .intervals import TOLERANCE
from .jobs import Stage, Task
from .journal import Journal

FIRST_LOOK = 50  # seeds
_GROWTH = 1.25


def stages(journal: Journal, keep_going: bool) -> Iterator[Stage]:
    """Yield each stage. Its games must be in the journal before the next is asked for."""
    if journal.about.goal:
        yield from tuning.stages(journal, keep_going)
        return
    sides, done = list(range(len(journal.about.sides))), 0
    is_whole = keep_going or journal.about.kind == "simulate"
    while sides and done < len(journal.seeds):
        upto = len(journal.seeds) if is_whole else max(FIRST_LOOK, round(done * _GROWTH))
        yield (Task(side, seed) for seed in journal.seeds[done:upto] for side in sides)
        done = upto
        sides = _in_doubt(journal.up_to(done), sides) if done < len(journal.seeds) else []


def _in_doubt(journal: Journal, sides: list[int]) -> list[int]:
    """Those of some sides that need more games."""
    if journal.about.kind == "impact":
        return [] if impact(journal).is_settled else sides
    level, _, pairings = paired(journal)
    others = [side for side in sides[1:] if not _is_settled(pairings[side - 1], level)]
    return [0, *others] if others else []  # each is held against the first


def _is_settled(pairing: Pairing, level: float) -> bool:
    """Whether some seat's wins have surely changed, or all have surely changed little."""
    wins = [each for each in pairing.differences(level) if each.measure in ("wins", "added-seat")]
    changes = [each.change.less(each.from_seating) for each in wins if each.change]
    is_small = all(change.low >= -TOLERANCE and change.high <= TOLERANCE for change in changes)
    return bool(changes) and (is_small or any(change.excludes(0) for change in changes))


def second_stage(journal: Journal) -> list[Task]:
    """The second bot's games: as many as the first has played, within a limit."""
    seeds = journal.reached()[: len(journal.second().seeds)]
    if journal.about.goal:
        return tuning.with_and_without(journal, seeds)
    return [Task(side, seed) for seed in seeds for side in range(len(journal.about.sides))]
