"""The findings of `compare --vary`."""

from collections.abc import Callable, Mapping

from ..intervals import Estimate
from ..summary import Summary
from ..sweep import Sweep
from .comparison import MARGINS, sentence
from .findings import SURE, TOGETHER, Findings, Lines, Row, Section, counted, failures, setting

_BAR = 20  # characters


def of_sweep(sweep: Sweep, seeds: range) -> Findings:
    first, games = sweep.values[0], min(each.summary.games for each in sweep.values)
    sections = []
    if games:
        verdict = [
            sentence(found, f" at {each.value}, against {first.value}")
            for each in sweep.values
            for found in each.differences
            if found.beyond_noise
        ] or ["No difference is beyond noise. One may show with more games."]
        method = f"Each value is held against the first, by intervals that hold {TOGETHER}."
        sections = [Section("Verdict", [*verdict, method]), _by_value(sweep, "Wins", _wins)]
        if all(_margins(each.summary) for each in sweep.values):
            sections.append(_by_value(sweep, "Margins", _margins))
    for each in sweep.values:
        sections += failures(
            f"Failed games at {each.value}", each.summary.failed, ", with that value set"
        )
    summaries = [each.summary for each in sweep.values]
    notes = setting(f"{counted(games, 'game')} at each value", seeds, *summaries)
    values = ", ".join(each.value for each in sweep.values)
    return Findings(f"{first.summary.title}: {sweep.path} at {values}", notes, sections)


def _wins(summary: Summary) -> Mapping[str, Estimate]:
    return {s.title: s.rate for s in ([summary.together] if summary.together else summary.seats)}


def _margins(summary: Summary) -> Mapping[str, Estimate]:
    found = {s.title: m for s in summary.seats if (m := summary.margins.get(s.id))}
    return dict(zip(["The table"], found.values(), strict=False)) if summary.together else found


def _bar(estimate: Estimate, low: float, high: float) -> str:
    """The interval is drawn too, since a bare bar makes noise look like a trend."""
    start, middle, end = (
        round((_BAR - 1) * (value - low) / (high - low or 1))
        for value in (estimate.low, estimate.value, estimate.high)
    )
    marks = ("#" if at == middle else "-" if start <= at <= end else "." for at in range(_BAR))
    return "".join(marks)


def _by_value(
    sweep: Sweep, heading: str, of: Callable[[Summary], Mapping[str, Estimate]]
) -> Section:
    steps, in_percent = [each.value for each in sweep.values], heading == "Wins"
    measured = [of(each.summary) for each in sweep.values]
    series = {
        title: [each[title] for each in measured]
        for title in measured[0]
        if all(title in each for each in measured)
    }
    ends = [end for line in series.values() for e in line for end in (e.low, e.high)]
    low, high = min(ends, default=0), max(ends, default=0)
    form = "{:.1%}" if in_percent else "{:+.1f}"
    rows = [
        Row(
            f"{title} at {step}",
            (
                form.format(e.value),
                f"{form.format(e.low)} to {form.format(e.high)}",
                _bar(e, low, high),
            ),
        )
        for title, line in series.items()
        for step, e in zip(steps, line, strict=True)
    ]
    chart = Lines(f"{heading} by {sweep.path}", steps, series, in_percent) if series else None
    columns = ("Seat", "Rate" if in_percent else "Mean", f"{SURE} interval", "")
    return Section(heading, [MARGINS] if not in_percent else [], columns, rows, lines=chart)
