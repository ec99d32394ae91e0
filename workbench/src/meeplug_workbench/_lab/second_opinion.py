"""Whether a second bot finds what the first has found. `--json` prints these classes."""

from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from . import tuning
from .comparison import Difference, compare
from .impact import impact
from .intervals import Estimate
from .journal import Journal
from .summary import summarise
from .sweep import sweep

_MAIN = 5  # findings
Verdict = Literal["agrees", "disagrees", "cannot tell"]


@frozen
class Check:
    """A `finding`, as the `first` bot and the `second` measure it: `in_wins`, or in the margin."""

    finding: str
    in_wins: bool
    first: Estimate
    second: Estimate | None
    verdict: Verdict


@frozen
class SecondOpinion:
    bot: str
    games: int
    checks: list[Check]


Measures = dict[tuple[str, bool], Estimate]  # by finding, and whether that is in wins


def _measures(journal: Journal) -> Measures:
    """All that a run could report as a finding. Each is one if its interval leaves out 0."""
    match journal.about.kind:
        case "simulate":
            return _of_shares(journal)
        case "compare":
            return _of_changes(compare(journal).differences, "")
        case "vary":
            values = (_of_changes(v.differences, f" at {v.value}") for v in sweep(journal).values)
            return {finding: change for each in values for finding, change in each.items()}
        case "impact":
            found = impact(journal)
            in_wins = found.measure == "wins"
            return {(c.title, in_wins): Estimate(c.measured, c.low, c.high) for c in found.cards}
        case "tune":
            return _of_shares(journal) | tuning.change(journal)


def _of_shares(journal: Journal) -> Measures:
    summary, subject = summarise(journal.about.sides[0], journal.outcomes(0)), journal.about.subject
    shares = [] if summary.together else summary.teams or summary.seats
    return {
        (f"{each.title}'s wins over an even share", True): each.rate.less(summary.even_share or 0)
        for each in shares
        if each.id in subject or not subject
    }


def _of_changes(differences: Iterable[Difference], when: str) -> Measures:
    names = {"wins": "wins", "added-seat": "wins over an even share", "margin": "margin"}
    return {
        (f"{each.title}'s {names[each.measure]}{when}", each.measure != "margin"): each.change
        for each in differences
        if each.change and each.measure in names
    }


def main_findings(journal: Journal) -> Measures:
    """The clearest of those that are beyond noise."""
    found = [pair for pair in _measures(journal).items() if pair[1].excludes(0)]
    found.sort(key=lambda pair: (pair[1].high - pair[1].low) / abs(pair[1].value))
    return dict(found[:_MAIN])


def second_opinion(journal: Journal) -> SecondOpinion | None:
    """None if no second bot has played."""
    if not (games := journal.second().finished()):
        return None
    theirs = _measures(journal.second())
    checks = [
        Check(*finding, first, theirs.get(finding), _verdict(first, theirs.get(finding)))
        for finding, first in main_findings(journal).items()
    ]
    return SecondOpinion(journal.about.second_bot, games, checks)


def _verdict(first: Estimate, second: Estimate | None) -> Verdict:
    """Bots differ in how much they make of anything, so to agree is to find the same direction."""
    if second is None:
        return "cannot tell"
    if second.excludes(0):
        return "agrees" if first.value * second.value > 0 else "disagrees"
    return "cannot tell" if second.low <= first.high and first.low <= second.high else "disagrees"
