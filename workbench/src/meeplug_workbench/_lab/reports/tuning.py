"""The findings of `tune`."""

from ..tuning import Tuning, Wins
from .comparison import MARGINS
from .findings import SURE, Findings, Row, Section, change_cells, counted, failures, setting

_BRIEF = 10


def of_tuning(tuning: Tuning, seeds: range) -> Findings:
    graded = tuning.measure == "margin"
    sections = [Section("Verdict", [claim(tuning), *(edit.text for edit in tuning.edits)])]
    if tuning.prices:
        notes = [
            f"What one more of each [number] adds to {_whose(tuning)}'s {tuning.measure}, the "
            "clearest first. All were varied at once, so each is a mean over the others' changes.",
            MARGINS if graded else "Wins change in points.",
            f"The intervals hold together at {SURE}.",
        ]
        scale = 1 if graded else 100
        rows = [
            Row(p.label, change_cells(p.worth, scale, 1), p.worth, p.worth.excludes(0))
            for p in tuning.prices
        ]
        columns = ("Number", "One more", "Interval", "Noise")
        sections.append(
            Section("Price list", notes, columns, rows, True, brief=_BRIEF, in_percent=not graded)
        )
    if tuning.left_out:
        lost = f" They cost {counted(tuning.lost, 'game')} of this run." if tuning.lost else ""
        first = f"The rules fail with these edits, alone or beside others.{lost}"
        sections.append(Section("Left out", [first, *(edit.text for edit in tuning.left_out)]))
    sections += failures("Failed games", tuning.failed, ", with the edits that --csv lists")
    notes = setting(counted(tuning.games, "game"), seeds, tuning.summary)
    title = f"{tuning.summary.title}: bringing {_whose(tuning)}'s wins to {tuning.target:.0%}"
    return Findings(title, notes, sections)


def _whose(tuning: Tuning) -> str:
    return next((s.title for s in tuning.summary.seats if s.id == tuning.seat), "the table")


def _told(wins: Wins) -> str:
    return f"{wins.rate:.0%} of {wins.games:,} simulated games ({wins.low:.0%} to {wins.high:.0%})"


def claim(tuning: Tuning) -> str:
    """All that the games show, and no more."""
    if not (tuning.before and tuning.after):
        return "No game was finished, so nothing is proposed."
    start = f"As it is, {_whose(tuning)} wins {_told(tuning.before)}."
    target = f"{tuning.target:.0%}"
    if tuning.edits:
        edits = counted(len(tuning.edits), "edit")
        start += f" With {edits}, it wins {_told(tuning.after)}, on fresh seeds."
    if tuning.reached:
        nothing = "" if tuning.edits else ", so nothing is proposed"
        return f"{start} That is within noise of the target of {target}{nothing}."
    if tuning.after.low <= tuning.target <= tuning.after.high:
        return f"{start} That is far from the target of {target}, but rests on few games."
    if not tuning.edits:
        return (
            f"{start} That misses the target of {target}, but no edit was found that clearly "
            "helps. More games, or other numbers, may show one."
        )
    return (
        f"{start} That misses the target of {target}, and is the nearest that was found. Wider "
        "ranges, more edits or more games may come nearer."
    )
