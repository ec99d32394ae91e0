"""One number over several values. `--json` prints these classes."""

from __future__ import annotations

from attrs import frozen

from .comparison import Difference, differences
from .journal import Journal
from .summary import Summary, summarise


@frozen
class Setting:
    """One `value`, its games, and how they differ from those of the first value."""

    value: str
    summary: Summary
    differences: list[Difference]


@frozen
class Sweep:
    """Each difference's interval has the `level` at which all of them hold together."""

    path: str
    level: float
    values: list[Setting]


def sweep(journal: Journal) -> Sweep:
    sides = journal.about.sides
    summaries = [summarise(side, journal.outcomes(number)) for number, side in enumerate(sides)]
    level, found = differences(journal, summaries)
    settings = [
        Setting(side.name.rpartition("=")[2], summary, changes)
        for side, summary, changes in zip(
            sides, summaries, [[], *(f.differences for f in found)], strict=True
        )
    ]
    return Sweep(journal.about.subject[0], level, settings)
