"""One number over several values. `--json` prints these classes."""

from attrs import frozen

from .comparison import Difference, paired
from .journal import Journal
from .summary import Summary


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
    level, summaries, pairings = paired(journal)
    changes = [[], *(list(pairing.differences(level)) for pairing in pairings)]
    settings = [
        Setting(summary.name.rpartition("=")[2], summary, its_changes)
        for summary, its_changes in zip(summaries, changes, strict=True)
    ]
    return Sweep(journal.about.subject[0], level, settings)
