"""Points, boxes and outlines."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]


class Box(NamedTuple):
    """An upright rectangle, by its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> Outline:
        right, bottom = self.x + self.width, self.y + self.height
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    def grown(self, margin: float) -> Box:
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def overlaps(self, other: Box) -> bool:
        across = -other.width < other.x - self.x < self.width
        return across and -other.height < other.y - self.y < self.height

    def holds(self, point: Point) -> bool:
        return 0 < point[0] - self.x < self.width and 0 < point[1] - self.y < self.height


def around(centre: Point, width: float, height: float) -> Box:
    return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def between(start: Point, end: Point, share: float = 0.5, aside: float = 0) -> Point:
    """Return the point at a `share` of the way, moved `aside` by that share of its length."""
    across, down = end[0] - start[0], end[1] - start[1]
    return start[0] + across * share - down * aside, start[1] + down * share + across * aside


def turned(point: Point, centre: Point, degrees: float) -> Point:
    angle = math.radians(degrees)
    return between(centre, point, math.cos(angle), math.sin(angle))


def edges(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return zip(outline, (*outline[1:], outline[0]), strict=True)


def encloses(outline: Outline, point: Point) -> bool:
    """Tell by how many edges lie to the point's right."""
    x, y = point
    level = [(a, b) for a, b in edges(outline) if (a[1] > y) != (b[1] > y)]
    return sum(between(a, b, (y - a[1]) / (b[1] - a[1]))[0] > x for a, b in level) % 2 == 1


def box_within(outline: Outline) -> Box:
    """Grow a box from the middle of an outline, a side at a time, for as long as it fits."""
    whole = bounds(outline)
    step = max(whole.width, whole.height, 1) / 60
    inner = [
        between(corner, whole.centre, tenth / 10)
        for tenth in range(10, 0, -1)
        for corner in outline
    ]
    box = around(next((p for p in inner if encloses(outline, p)), whole.centre), step, step / 2)
    sides = [(-1, 0, 1, 0), (0, 0, 1, 0), (0, -0.5, 0, 0.5), (0, 0, 0, 0.5)]
    while sides:
        side = sides.pop(0)
        wider = Box(*(old + step * more for old, more in zip(box, side, strict=True)))
        is_inside = all(encloses(outline, corner) for corner in wider.corners)
        if is_inside and not any(map(wider.holds, outline)):
            box = wider
            sides.append(side)
    return box


def rugged(outline: Outline) -> Outline:
    """Make each edge wander like a coast. Two outlines that share an edge still do."""
    return tuple(point for start, end in edges(outline) for point in _wandering(start, end))


def _wandering(start: Point, end: Point) -> list[Point]:
    if math.dist(start, end) < 12:
        return [start]
    first, last = sorted([start, end])
    aside = random.Random(str((first, last))).uniform(-1, 1) * min(0.2, 6 / math.dist(start, end))
    middle = between(first, last, aside=aside)
    return _wandering(start, middle) + _wandering(middle, end)


def path(points: Sequence[Point], end: str = "z") -> str:
    """Write points as the `d` of an SVG path."""
    return "M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in points) + end
