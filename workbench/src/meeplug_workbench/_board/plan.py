"""Where each area and each link lies. A length of 13 is the height of the page's usual text."""

import functools
import itertools
import math
import statistics
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from attrs import frozen

from meeplug import AreaKind, Rules

from . import geometry
from .arranging import apart, arranged, spaced
from .geometry import Box, Outline, Point, around, between, bounds

_FEW = 16  # areas; those of a larger map are drawn smaller
_REGION = 300 * 140  # the room in a middling region
_WIDEST = 4000
# How far a route may bow to one side, and twist into an S, as shares of its length.
_BENDS = sorted(
    itertools.product((0, 0.1, -0.1, 0.2, -0.2, 0.35, -0.35, 0.5, -0.5), (0, 0.6, -0.6)),
    key=lambda bend: abs(bend[0]) + abs(bend[1]) / 2,
)
_GAP = 32  # between two boxes


class Site(NamedTuple):
    """What decides where an area is drawn."""

    id: str
    links: tuple[str, ...]
    point: Point | None
    group: str
    outline: Outline
    shape: str


@frozen
class Plan:
    """Each area's outline, and the box within it for its pieces.

    `routes` has a line for each link, and a point for one between areas that touch. `backdrop` is
    where the author's picture of the board goes. In a `terse` plan there is room only for symbols.
    """

    style: Literal["regions", "tiles", "rooms", "points"]
    outlines: dict[str, Outline]
    boxes: dict[str, Box]
    routes: dict[tuple[str, str], Outline]
    backdrop: Box | None = None
    terse: bool = False

    @property
    def frame(self) -> Box:
        lines = [*self.outlines.values(), *self.routes.values()] or [((0.0, 0.0),)]
        whole = bounds(itertools.chain(*lines)).grown(26 if self.style == "rooms" else 12)
        return (
            bounds([*self.backdrop.corners, *itertools.chain(*lines)]) if self.backdrop else whole
        )


def plan_of(rules: Rules, view: dict[str, Any], aspect: float | None) -> Plan:
    """Lay out a view's map. `aspect` is the height over the width of its picture, if it has one."""
    sites = []
    for name, seen in view["areas"].items():
        area = rules.all_areas.get(name) or AreaKind(id=name)  # a scenario may bring its own
        x, y = seen.get("position") or (area.x, area.y)
        point = None if x is None or y is None else (x, y)
        sites.append(Site(name, tuple(seen["links"]), point, area.group, area.outline, area.shape))
    return _plan(tuple(sites), aspect, len(rules.all_areas) > _FEW)


@functools.lru_cache(maxsize=64)
def _plan(sites: tuple[Site, ...], aspect: float | None, has_many: bool) -> Plan:
    points = [site.point for site in sites if site.point]
    is_placed = len(set(points)) == len(sites)
    if not sites:
        return Plan("points", {}, {}, {})
    if 2 * sum(len(site.outline) > 2 for site in sites) > len(sites):
        return _regions(_with_islands(sites), aspect)
    if is_placed and all(site.shape for site in sites):
        return _tiles(sites, points, terse=has_many)
    if not is_placed:
        points, aspect = arranged({site.id: site.links for site in sites}), None
    return _boxes(sites, points, aspect)


def _with_islands(sites: Sequence[Site]) -> list[Site]:
    """Make an island of each area that has no outline, near its point or else its links."""
    outlines = {site.id: site.outline for site in sites if len(site.outline) > 2}
    width = statistics.median(bounds(each).width for each in outlines.values())
    height = statistics.median(bounds(each).height for each in outlines.values())
    shifts = sorted(itertools.product(range(-40, 41), repeat=2), key=lambda to: math.hypot(*to))
    for site in (site for site in sites if site.id not in outlines):
        linked = [corner for name in site.links for corner in outlines.get(name, ())]
        x, y = site.point or bounds(linked or [(500, 500)]).centre
        taken = [bounds(each).grown(20) for each in outlines.values()]
        boxes = (around((x + width * i / 8, y + height * j / 8), width, height) for i, j in shifts)
        free = (box for box in boxes if not any(map(box.overlaps, taken)))
        outlines[site.id] = next(free, around((x, y), width, height)).corners
    return [site._replace(outline=outlines[site.id]) for site in sites]


def _regions(sites: Sequence[Site], aspect: float | None) -> Plan:
    inner = [geometry.box_within(site.outline) for site in sites]
    room = statistics.median(box.width * box.height for box in inner) * (aspect or 1)
    across = min(math.sqrt(_REGION / room), _WIDEST / 1000)
    down = across * (aspect or 1)
    outlines, boxes = {}, {}
    for site, box in zip(sites, inner, strict=True):
        outline = tuple((x * across, y * down) for x, y in site.outline)
        outlines[site.id] = outline if aspect else geometry.rugged(outline)
        boxes[site.id] = Box(box.x * across, box.y * down, box.width * across, box.height * down)
    backdrop = Box(0, 0, 1000 * across, 1000 * down) if aspect else None
    return Plan("regions", outlines, boxes, _routes(sites, boxes, outlines), backdrop)


def _tiles(sites: Sequence[Site], points: Sequence[Point], *, terse: bool) -> Plan:
    size, outlines, boxes = 76 if terse else 160, {}, {}
    for site, (column, row) in zip(sites, points, strict=True):
        if site.shape == "hex":
            centre = size * (column + row % 2 / 2), size * row * math.sqrt(3) / 2
            top = centre[0], centre[1] - size / math.sqrt(3)
            outlines[site.id] = tuple(geometry.turned(top, centre, 60 * n) for n in range(6))
            boxes[site.id] = around(centre, size * 0.9, size * 0.64)
        else:
            boxes[site.id] = around((size * column, size * row), size, size)
            outlines[site.id] = boxes[site.id].corners
    return Plan("tiles", outlines, boxes, _routes(sites, boxes, outlines), terse=terse)


def _boxes(sites: Sequence[Site], points: Sequence[Point], aspect: float | None) -> Plan:
    is_indoors = any(site.group for site in sites) and not aspect
    width, height = (190, 102) if is_indoors else (250, 140) if len(sites) <= 12 else (140, 76)
    backdrop = None
    if aspect:  # the points must stay where the picture has them, so it grows instead
        units = [(x / width, y * aspect / height) for x, y in points]
        closest = min(itertools.starmap(apart, itertools.combinations(units, 2)), default=1)
        scale = min(max(1 / closest, 1), _WIDEST / 1000)
        backdrop = Box(0, 0, 1000 * scale, 1000 * scale * aspect)
        centres = [(x * scale, y * scale * aspect) for x, y in points]
    else:
        centres = [(x * (width + _GAP), y * (height + _GAP)) for x, y in spaced(points)]
    boxes = {site.id: around(at, width, height) for site, at in zip(sites, centres, strict=True)}
    boxes = _joined(sites, boxes) if is_indoors else boxes
    outlines = {name: box.corners for name, box in boxes.items()}
    style: Literal["rooms", "points"] = "rooms" if is_indoors else "points"
    return Plan(style, outlines, boxes, _routes(sites, boxes, outlines), backdrop)


def _joined(sites: Sequence[Site], boxes: dict[str, Box]) -> dict[str, Box]:
    """Let each area of a room meet those beside it that it is linked to."""
    groups, joined = {site.id: site.group for site in sites}, {}
    for site in sites:
        box = boxes[site.id]
        reach, corners = box.grown(_GAP + 1), list(box.corners)
        for other in (boxes[name] for name in site.links if groups[name] == site.group):
            facing = [corner for corner in other.corners if reach.holds(corner)]
            if len(facing) == 2:
                corners += [
                    between(c, min(box.corners, key=lambda own: apart(own, c))) for c in facing
                ]
        joined[site.id] = bounds(corners)
    return joined


def _routes(
    sites: Sequence[Site], boxes: dict[str, Box], outlines: dict[str, Outline]
) -> dict[tuple[str, str], Outline]:
    routes: dict[tuple[str, str], Outline] = {}
    for a, b in ((site.id, other) for site in sites for other in site.links if site.id < other):
        if border := shared(outlines[a], outlines[b]):
            routes[a, b] = (bounds(border).centre,)
        else:
            others = [box.grown(6) for name, box in boxes.items() if name not in (a, b)]
            routes[a, b] = _clear_of(others, boxes[a].centre, boxes[b].centre)
    return routes


def shared(one: Outline, other: Outline) -> list[Point]:
    """List the corners at which two outlines meet, if they do so at more than one."""
    theirs = {(round(x), round(y)) for x, y in other}
    found = [(x, y) for x, y in one if (round(x), round(y)) in theirs]
    return found if len(found) > 1 else []


def _clear_of(boxes: Iterable[Box], start: Point, end: Point) -> Outline:
    """Return the straightest curve among those that pass under the fewest boxes."""
    shares = [step / 16 for step in range(17)]
    reach = bounds([start, end]).grown(math.dist(start, end) / 2)
    near = [box for box in boxes if any(map(reach.holds, box.corners))]
    fewest = len(near) + 1
    best: Outline = ()
    for bow, twist in _BENDS:
        curve = tuple(
            between(start, end, s, 4 * s * (1 - s) * (bow + twist * (s - 0.5))) for s in shares
        )
        if (count := sum(any(map(box.holds, curve)) for box in near)) < fewest:
            fewest, best = count, curve
        if not fewest:
            break
    return best
