"""Inline SVG: shares as bars, changes as points, both with intervals; lines; a histogram."""

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape

from attrs import frozen

from ..intervals import Estimate
from .findings import Lines, Row, Section

_WIDTH, _HEIGHT, _MARGIN = 340, 30, 20
_MOST_COLUMNS = 24


@frozen
class Scale:
    """An axis that the rows of one table share. Its ticks are a value times its `factor`."""

    ticks: range
    changes: bool
    reference: float | None
    factor: int

    @classmethod
    def fitting(cls, section: Section) -> Scale | None:
        estimates = [row.estimate for row in section.rows if row.estimate]
        if not estimates:
            return None
        factor = 100 if section.in_percent else 1
        reference = 0 if section.changes else section.reference
        return cls(_ticks(estimates, factor), section.changes, reference, factor)

    def axis(self) -> str:
        form = "{:+d}" if self.changes else "{}%"
        names = {self._x(t / self.factor): form.format(t).replace("+0", "0") for t in self.ticks}
        labels = "".join(f'<text x="{x}" y="20">{name}</text>' for x, name in names.items())
        unit = "Percentage points" if self.changes else "Per cent"
        return _svg(_WIDTH, _HEIGHT, unit if self.factor == 100 else "Margin", labels)

    def strip(self, row: Row) -> str:
        marks = [self._rule("grid", tick / self.factor) for tick in self.ticks]
        if row.estimate:
            value, low, high = map(
                self._x, (row.estimate.value, row.estimate.low, row.estimate.high)
            )
            if not self.changes:
                length = round(value - _MARGIN, 1)
                marks.append(
                    f'<rect class="bar" x="{_MARGIN}" y="6" width="{length}" height="18"/>'
                )
            marks.append(f'<path class="interval" d="M{low} 11v8m0-4H{high}m0-4v8"/>')
            if self.changes:
                marks.append(f'<circle class="point" cx="{value}" cy="15" r="4"/>')
        if self.reference is not None:
            marks.append(self._rule("reference", self.reference))
        return _svg(_WIDTH, _HEIGHT, f"{row.label}: {', '.join(row.cells)}", "".join(marks))

    def _x(self, share: float) -> float:
        along = (self.factor * share - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(_MARGIN + along * (_WIDTH - 2 * _MARGIN), 1)

    def _rule(self, style: str, share: float) -> str:
        return f'<path class="{style}" d="M{self._x(share)} 0v{_HEIGHT}"/>'


def _ticks(estimates: Sequence[Estimate], factor: int) -> range:
    low = factor * min(0, *(estimate.low for estimate in estimates))
    high = max(1, *(factor * estimate.high for estimate in estimates))
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 5 * step)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def line_chart(chart: Lines) -> str:
    """Each line is named at its end and has a dash of its own, so colour is not needed."""
    factor, left, width, top, height = 100 if chart.in_percent else 1, 50, 480, 12, 220
    ticks = _ticks([estimate for line in chart.series.values() for estimate in line], factor)

    def x(step: int, shift: float = 0) -> float:
        return round(left + 20 + (width - 40) * step / max(len(chart.steps) - 1, 1) + shift, 1)

    def y(value: float) -> float:
        return round(top + height * (ticks[-1] - factor * value) / (ticks[-1] - ticks[0]), 1)

    marks = [f'<text x="{left + width / 2}" y="{top + height + 40}">{escape(chart.caption)}</text>']
    for tick in ticks:
        marks.append(f'<path class="grid" d="M{left} {y(tick / factor)}h{width}"/>')
        label = f"{tick}{'%' if chart.in_percent else ''}"
        marks.append(f'<text x="{left - 22}" y="{y(tick / factor) + 4}">{label}</text>')
    for step in range(0, len(chart.steps), math.ceil(len(chart.steps) / 16)):
        marks.append(
            f'<text x="{x(step)}" y="{top + height + 18}">{escape(chart.steps[step])}</text>'
        )
    lowest = -math.inf
    by_end = sorted(enumerate(chart.series.items()), key=lambda each: -each[1][1][-1].value)
    for number, (name, line) in by_end:
        shift, style = 3 * (number - len(by_end) / 2), f"series series-{number % 6}"
        points = [(x(step, shift), estimate) for step, estimate in enumerate(line)]
        path = "L".join(f"{at} {y(estimate.value)}" for at, estimate in points)
        spans = "".join(f"M{at} {y(e.low)}V{y(e.high)}" for at, e in points)
        lowest = max(y(line[-1].value) + 4, lowest + 14)
        marks += [
            f'<g class="{style}"><path class="line" d="M{path}"/><path class="span" d="{spans}"/>',
            f'<text x="{left + width + 6}" y="{lowest:g}">{escape(name)}</text></g>',
        ]
    return _svg(left + width + 150, top + height + 50, chart.caption, "".join(marks), "histogram")


def histogram(counts: Mapping[int, int], caption: str) -> str:
    least, span = min(counts), max(counts) - min(counts) + 1
    size = math.ceil(span / _MOST_COLUMNS)
    columns = Counter[int]()
    for value, count in counts.items():
        columns[(value - least) // size] += count
    places, pitch, floor = max(columns) + 1, 44 if size == 1 else 56, 130
    width = max(places * pitch, 280)
    marks = [f'<text x="{width / 2}" y="{floor + 38}">{escape(caption)}</text>']
    for place in range(places):
        height = round(110 * columns[place] / max(columns.values()), 1)
        x, first = (width - places * pitch) / 2 + (place + 0.5) * pitch, least + place * size
        label = first if size == 1 else f"{first}-{first + size - 1}"
        marks += [
            f'<rect class="bar" x="{x - 18}" y="{floor - height:g}" width="36" height="{height}"/>',
            f'<text x="{x}" y="{floor - height - 5:g}">{columns[place]:,}</text>',
            f'<path class="grid" d="M{x - pitch / 2} {floor}h{pitch}"/>',
            f'<text x="{x}" y="{floor + 17}">{label}</text>',
        ]
    return _svg(width, floor + 45, caption, "".join(marks), "histogram")


def _svg(width: int, height: int, label: str, marks: str, style: str = "strip") -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg class="{style}" {size} role="img"><title>{escape(label)}</title>{marks}</svg>'
