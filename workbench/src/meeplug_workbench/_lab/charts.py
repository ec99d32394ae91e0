"""Inline SVG: shares as bars, changes as points, both with their intervals; and a histogram."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from html import escape

from attrs import frozen

from .findings import Row, Section

_WIDTH, _HEIGHT, _MARGIN = 340, 30, 20
_MOST_COLUMNS = 24


@frozen
class Scale:
    """An axis in percentage points, which the rows of one table share."""

    ticks: range
    changes: bool
    reference: float | None

    @classmethod
    def fitting(cls, section: Section) -> Scale | None:
        estimates = [row.estimate for row in section.rows if row.estimate]
        if not estimates:
            return None
        low = 100 * min(0, *(estimate.low for estimate in estimates))
        high = 100 * max(0.01, *(estimate.high for estimate in estimates))
        step = next(step for step in (1, 2, 5, 10, 20, 50) if high - low <= 5 * step)
        ticks = range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)
        return cls(ticks, section.changes, 0 if section.changes else section.reference)

    def axis(self) -> str:
        form = "{:+d}" if self.changes else "{}%"
        labels = "".join(
            f'<text x="{self._x(tick / 100)}" y="20">{form.format(tick).replace("+0", "0")}</text>'
            for tick in self.ticks
        )
        return _svg(_WIDTH, _HEIGHT, "Percentage points" if self.changes else "Per cent", labels)

    def strip(self, row: Row) -> str:
        marks = [self._rule("grid", tick / 100) for tick in self.ticks]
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
        along = (100 * share - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(_MARGIN + along * (_WIDTH - 2 * _MARGIN), 1)

    def _rule(self, style: str, share: float) -> str:
        return f'<path class="{style}" d="M{self._x(share)} 0v{_HEIGHT}"/>'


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
