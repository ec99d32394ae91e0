"""The ground under the pieces, as SVG elements: lands, rooms, tiles, or places joined by routes."""

import itertools
import re
from collections.abc import Iterator
from typing import Any, TypedDict

from meeplug import MarkKind, Rules

from .geometry import Box, Point, bounds, path, turned
from .pictures import BOARD, Gallery
from .plan import Plan, plan_of, shared

PARCHMENT, INK = "#f3ead2", "#4a3d2b"
_COLOUR = re.compile(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+|(rgb|hsl)a?\([\d\s.,%/]+\)")
# For each style, the colour around the areas and a pattern that is drawn over that.
_SURROUNDS = {
    "regions": ("#a9c6cb", "M6,14q4,-5 8,0t8,0t8,0M38,46q4,-5 8,0t8,0t8,0"),
    "rooms": ("#8d9484", "M10,16l2,-7m2,7l1,-8m2,8l3,-6M44,50l2,-7m2,7l1,-8m2,8l3,-6"),
    "tiles": ("#cfd3b4", ""),
    "points": ("#d9d2bb", ""),
}
_FLAGSTONES = (
    "M0,0h64M0,16h64M0,32h64M0,48h64"
    + "M8,0v16m32,-16v16M24,16v16m32,-16v16"
    + "M8,32v16m32,-16v16M24,48v16m32,-16v16"
)


class Shape(TypedDict):
    """An SVG element. An image's `href` is the name of a picture."""

    tag: str
    attributes: dict[str, str | float]
    text: str
    children: list[Shape]


class Place(TypedDict):
    """An area's outline as an SVG path, the box for its pieces, and its named spots."""

    outline: str
    box: tuple[float, float, float, float]
    spots: dict[str, tuple[float, float]]


class Gate(TypedDict):
    """Where to show what lies on a link."""

    link: tuple[str, str]
    point: tuple[float, float]


class Drawing(TypedDict):
    """A map. `frame` and each box are x, y, width and height. If `terse`, only symbols fit."""

    frame: tuple[float, float, float, float]
    terse: bool
    ground: list[Shape]
    places: dict[str, Place]
    gates: list[Gate]


def shape(tag: str, *children: Shape, text: str = "", **attributes: Any) -> Shape:
    """Make an element. An underscore in an attribute's name stands for a hyphen."""
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return Shape(tag=tag, attributes=named, text=text, children=list(children))


def on_halo(text: str, x: float, y: float, **more: Any) -> Iterator[Shape]:
    """Make a label that can be read on any ground. Not every renderer knows `paint-order`."""
    looks = {"text": text, "x": x, "y": y, "font_size": 11, **more}
    yield shape("text", stroke="#35302b", stroke_width=5, stroke_linejoin="round", **looks)
    yield shape("text", fill=PARCHMENT, **looks)


def colour_in(text: str, otherwise: str = "") -> str:
    """Return an author's text only if it can be nothing but a colour."""
    return text if _COLOUR.fullmatch(text) else otherwise


def empty_view(rules: Rules) -> dict[str, Any]:
    """Make as much of a view as it takes to draw the board before any game."""
    areas = {
        name: {
            "marks": [],
            "links": [o.id for o in rules.areas.values() if o.id in area.links or name in o.links],
        }
        for name, area in rules.areas.items()
    }
    return {"areas": areas, "gauges": [], "signs": []}


def drawing_of(rules: Rules, view: dict[str, Any], gallery: Gallery) -> Drawing:
    """Draw the map of a view, without its pieces."""
    plan = plan_of(rules, view, gallery.aspect())
    painter = _Painter(rules, view, gallery, plan)
    return Drawing(
        frame=plan.frame,
        terse=plan.terse,
        ground=list(painter.ground()),
        places={
            name: Place(outline=path(plan.outlines[name]), box=box, spots=painter.spots(name))
            for name, box in plan.boxes.items()
        },
        gates=[Gate(link=link, point=way[len(way) // 2]) for link, way in plan.routes.items()],
    )


def _line(d: str, colour: str, width: float, **more: Any) -> Shape:
    return shape("path", d=d, fill="none", stroke=colour, stroke_width=width, **more)


def _pattern(name: str, d: str, colour: str) -> Shape:
    strokes = _line(d, colour, 1, opacity=0.3)
    return shape("pattern", strokes, id=name, width=64, height=64, patternUnits="userSpaceOnUse")


def _image(name: str, box: Box, fitting: str, turn: int = 0) -> Shape:
    about = "{} {}".format(*box.centre)
    looks = {"preserveAspectRatio": fitting, "transform": f"rotate({turn} {about})"}
    return shape("image", href=name, **box._asdict(), **looks)


class _Painter:
    def __init__(self, rules: Rules, view: dict[str, Any], gallery: Gallery, plan: Plan) -> None:
        self._rules, self._view, self._gallery, self._plan = rules, view, gallery, plan
        self._paths = {name: path(outline) for name, outline in plan.outlines.items()}
        self._gauges = [*view["gauges"], *view["signs"]]
        self._laid = {g["area"]: g for g in self._gauges if g["picture"] or g["turn"]}

    def ground(self) -> Iterator[Shape]:
        plan, whole = self._plan, path(self._plan.frame.corners)
        colour, marks = _SURROUNDS[plan.style]
        yield _pattern("surround", marks, "#1f3338")
        yield shape("path", d=whole, fill=colour)
        yield shape("path", d=whole, fill="url(#surround)")
        if plan.backdrop:
            yield _image(BOARD, plan.backdrop, "none")
        yield from self._rooms() if plan.style == "rooms" else self._outdoors()
        for name in plan.outlines:
            yield from self._area(name)
        yield from self._barriers()
        for gauge in self._gauges:
            is_tables = not any(gauge[key] for key in ("area", "seat", "figure", "link"))
            if is_tables and (wash := colour_in(gauge["colour"])):
                yield shape("path", d=whole, fill=wash, opacity=0.22)

    def _outdoors(self) -> Iterator[Shape]:
        plan, lands = self._plan, "".join(self._paths.values())
        if plan.style == "regions" and not plan.backdrop:
            yield _line(lands, "#bcd5d6", 22, stroke_linejoin="round")
            yield _line(lands, "#d3e4df", 10, stroke_linejoin="round")
        routes = "".join(path(way, "") for way in plan.routes.values())
        yield _line(routes, PARCHMENT, 8, opacity=0.7)
        yield _line(routes, INK, 3, stroke_dasharray="7 5" if plan.style == "regions" else "none")
        if not (plan.backdrop and plan.style == "regions"):
            opacity = 0.8 if plan.backdrop else 1
            for d in self._paths.values():
                yield shape("path", d=d, fill=PARCHMENT, opacity=opacity)

    def _rooms(self) -> Iterator[Shape]:
        """Walls go round the floors and the passages, and the floors then cover those within."""
        plan, floors = self._plan, "".join(self._paths.values())
        passages = "".join(path(way, "") for way in plan.routes.values())
        yield _pattern("flagstones", _FLAGSTONES, "#a8997a")
        yield _line(passages, "#35302b", 48)
        yield _line(floors, "#35302b", 16)
        for paint in (PARCHMENT, "url(#flagstones)"):
            yield _line(passages, paint, 34)
            yield shape("path", d=floors, fill=paint)
        corners = sorted(((box.y, box.x, name) for name, box in plan.boxes.items()), reverse=True)
        for room, (x, y) in {self._group(name): (x, y) for y, x, name in corners}.items():
            yield from on_halo(room.upper(), x - 4, y - 8, font_weight=700)

    def _group(self, name: str) -> str:
        return area.group if (area := self._rules.all_areas.get(name)) else ""

    def _area(self, name: str) -> Iterator[Shape]:
        """Its colour, its picture, the tint of its marks, and its border."""
        plan, d, area = self._plan, self._paths[name], self._rules.all_areas.get(name)
        if area and (colour := colour_in(area.colour)):
            yield shape("path", d=d, fill=colour, opacity=0.3)
        laid = self._laid.get(name, {"picture": "", "turn": 0})
        own = (f"area-{name}", name, area.title) if area else ()
        if picture := self._gallery.find(laid["picture"], *own):
            image = _image(picture, bounds(plan.outlines[name]), "xMidYMid slice", laid["turn"])
            clip = f"clip-{list(self._paths).index(name)}"
            yield shape("clipPath", shape("path", d=d), id=clip)
            yield shape("g", image, clip_path=f"url(#{clip})")
        for mark in map(self._rules.content(MarkKind).get, self._view["areas"][name]["marks"]):
            if mark and (tint := colour_in(mark.colour)):
                yield shape("path", d=d, fill=tint, opacity=0.33)
        if plan.style == "rooms":
            yield _line(d, INK, 1, stroke_dasharray="2 4", opacity=0.6)
        else:
            yield _line(d, INK, 0.5 if plan.terse else 1.5, stroke_linejoin="round")

    def _barriers(self) -> Iterator[Shape]:
        """A heavy line parts neighbours that have no link. Tiles show that by their pictures."""
        outlines = self._plan.outlines if self._plan.style == "regions" else {}
        for a, b in itertools.combinations(sorted(outlines), 2):
            if (a, b) not in self._plan.routes and (border := shared(outlines[a], outlines[b])):
                dots = "".join(path([point], "h0") for point in border)
                yield _line(dots, INK, 10, stroke_linecap="round")

    def spots(self, name: str) -> dict[str, Point]:
        """They turn with the area's own picture, but not with one that is laid on it."""
        area, laid = self._rules.all_areas.get(name), self._laid.get(name)
        box = bounds(self._plan.outlines[name])
        turn = laid["turn"] if laid and not laid["picture"] else 0
        return {
            spot: turned(
                (box.x + box.width * x / 100, box.y + box.height * y / 100), box.centre, turn
            )
            for spot, (x, y) in (area.spots.items() if area else ())
        }
