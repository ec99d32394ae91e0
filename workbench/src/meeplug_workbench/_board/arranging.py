"""Places for areas that have none, and room between those that are too close."""

import itertools
import math
import statistics
from collections.abc import Mapping, Sequence

from .geometry import Point, between

_EFFORT = 200_000  # of adjusting one pair; a large map gets fewer rounds
_GRID = 8  # at most so many rows and columns are taken for a grid


def arranged(links: Mapping[str, Sequence[str]]) -> list[Point]:
    """Place areas so that the distance between two is near to the number of links between them."""
    steps = {name: _steps_from(name, links) for name in links}
    west = max(steps, key=lambda name: sum(steps[name].values()))
    east = max(steps, key=steps[west].__getitem__)
    north = max(steps, key=lambda name: min(steps[west][name], steps[east][name]))
    points = {  # the small odd amounts part the areas that would otherwise start on one spot
        name: ((far[west] - far[east]) / 2 + math.cos(n) / 9, far[north] + math.sin(n) / 9)
        for n, (name, far) in enumerate(steps.items())
    }
    pairs = list(itertools.combinations(links, 2))
    rounds = max(5, min(60, _EFFORT // max(len(pairs), 1)))
    for left in range(rounds, 0, -1):
        for a, b in pairs:
            wrong = 1 - steps[a][b] / (math.dist(points[a], points[b]) or 1)
            share = wrong / 2 * min(1, 2 * left / rounds / steps[a][b] ** 2)
            one, other = points[a], points[b]
            points[a], points[b] = between(one, other, share), between(other, one, share)
    return list(points.values())


def _steps_from(start: str, links: Mapping[str, Sequence[str]]) -> dict[str, int]:
    steps, reached = {start: 0}, [start]
    for name in reached:  # it grows as we go
        new = [other for other in links[name] if other not in steps]
        steps |= dict.fromkeys(new, steps[name] + 1)
        reached += new
    return dict.fromkeys(links, max(steps.values()) + 1) | steps


def spaced(points: Sequence[Point]) -> list[Point]:
    """Scale points, and part the closest, until any two are 1 apart across or down."""
    columns, rows = (sorted(set(axis)) for axis in zip(*points, strict=True))
    is_grid = len(columns) * len(rows) <= 3 * len(points)
    if is_grid and max(len(columns), len(rows)) <= _GRID:
        return [(columns.index(x), rows.index(y)) for x, y in points]
    usual = 1.4 * statistics.median(min(apart(a, b) for b in points if b != a) for a in points)
    found = [(x / usual, y / usual) for x, y in points]
    for _ in range(100):
        pairs = itertools.combinations(range(len(found)), 2)
        close = [(a, b) for a, b in pairs if apart(found[a], found[b]) < 0.98]
        if not close:
            break
        for a, b in close:
            one, other = found[a], found[b]
            share = min(1 - 1 / (apart(one, other) or 1), 0) / 2
            found[a], found[b] = between(one, other, share), between(other, one, share)
    return found


def apart(a: Point, b: Point) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
