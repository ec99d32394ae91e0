"""The findings of `compare`."""

from collections.abc import Sequence

from ..about import About
from ..comparison import Comparison, Difference
from .findings import TOGETHER, Findings, Row, Section, change_cells, counted, failures, setting

_LONGEST_NAME = 22
MARGINS = "A margin is the game's own measure of how far a seat is ahead, or behind, at the end."


def of_comparison(comparison: Comparison, about: About, seeds: range) -> Findings:
    before, after, added = comparison.before, comparison.after, " and ".join(comparison.adding)
    names = (before.name, after.name if about.replaces else f"+ {added}")
    columns = (*map(_shortened, names), "Change", "Interval", "Noise")
    sections = [Section("Verdict", _verdict(comparison))] if comparison.games else []
    for heading, label, measures in (
        ("Wins", "Seat", ("wins", "added-seat")),
        ("Margins", "Seat", ("margin",)),
        ("How games end", "Ending", ("ending",)),
        ("Length", "Mean", ("length",)),
    ):
        if found := [d for d in comparison.differences if d.measure in measures]:
            rows, graded = list(map(_difference, found)), heading == "Margins"
            notes = [MARGINS] if graded else _seating(found)
            sections.append(
                Section(heading, notes, (label, *columns), rows, True, in_percent=not graded)
            )
    for side in (before, after):
        sections += failures(f"Failed games of {side.name}", side.failed, " as that side had")
    notes = setting(f"{counted(comparison.games, 'game')} on each side", seeds, before, after)
    title = f"{before.title}, and what {added} changes"
    if about.replaces:
        title = f"{after.title}: from {before.name} to {after.name}"
    return Findings(title, notes, sections)


def _shortened(name: str) -> str:
    """Two versions of one file differ at the end, or in their folders."""
    return name if len(name) <= _LONGEST_NAME else f"...{name[3 - _LONGEST_NAME :]}"


def _difference(found: Difference) -> Row:
    if found.measure in ("length", "margin"):
        cells = (f"{found.before:.2f}", f"{found.after:.2f}", *change_cells(found.change, 1, 2))
        charted = found.change if found.measure == "margin" else None
        return Row(found.title, cells, charted, found.beyond_noise)
    before = f"({found.before:.1%})" if found.measure == "added-seat" else f"{found.before:.1%}"
    cells = (before, f"{found.after:.1%}", *change_cells(found.change, 100, 1))
    return Row(found.title, cells, found.change, found.beyond_noise)


def _seating(differences: Sequence[Difference]) -> list[str]:
    added = [found.title for found in differences if found.measure == "added-seat"]
    return [f"{title} is new, and is held against an even share (in brackets)." for title in added]


def _verdict(comparison: Comparison) -> list[str]:
    found = [sentence(each) for each in comparison.differences if each.beyond_noise]
    if comparison.identical == comparison.games:
        found = ["No difference is beyond noise: every seed ended in the same position."]
    elif not found:
        found = ["No difference is beyond noise. One within an interval may show with more games."]
    else:
        found.append("Any other difference may be noise.")
    method = (
        f"Rates change in percentage points. The {len(comparison.differences)} intervals are "
        f"paired by seed, and widened so that all hold {TOGETHER}."
    )
    return [*found, method]


def sentence(found: Difference, when: str = "") -> str:
    more = "more" if found.after > found.before else "less"
    shift = f"from {found.before:.1%} to {found.after:.1%}"
    if found.measure == "length":
        more = "more" if found.after > found.before else "fewer"
        text = f"games take {more} {found.id}, from {found.before:.2f} to {found.after:.2f}"
    elif found.measure == "margin":
        moves = "rises" if found.after > found.before else "falls"
        text = f"{found.title}'s margin {moves}, from {found.before:+.1f} to {found.after:+.1f}"
    elif found.measure == "ending":
        text = f'games end {more} often by "{found.title}", {shift}'
    elif found.measure == "added-seat":
        text = f"{found.title} wins {found.after:.1%}, {more} than an even {found.before:.1%}"
    else:
        text = f"{found.title} wins {more} often, {shift}"
    if found.from_seating and found.change:
        is_unlike = found.change.excludes(found.from_seating)
        explains = "does not explain" if is_unlike else "may explain"
        alone = found.before + found.from_seating
        text += f"; the table's size, which alone would give {alone:.1%}, {explains} that"
    return f"Beyond noise{when}: {text}."
