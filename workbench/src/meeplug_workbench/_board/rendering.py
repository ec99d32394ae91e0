"""A game as one text or one picture, for a program that has no page."""

import textwrap
from collections.abc import Iterator
from xml.etree import ElementTree

from meeplug import FigureKind, Game, SeatKind

from .drawing import INK, PARCHMENT, Drawing, Shape, colour_in, drawing_of, on_halo, shape
from .geometry import Box, path
from .pictures import Gallery
from .words import Data, Words

_TYPE = 12.5
_LETTER, _LEADING = 0.56, 1.25  # of the type's size: a letter's usual width, and a line's height


def as_text(game: Game, viewer: str | None) -> str:
    """Tell a game in lines, as a seat or a spectator sees it."""
    view = game.view(viewer)
    words = Words(game, view)
    places = [
        (
            game.rules.title(name, "area"),
            [*words.things(name), *words.facts(name), *words.ways(name)],
        )
        for name in view["areas"]
    ]
    first, *rest = _summary(game, view)
    return "\n".join([first, *(f"{title}: {', '.join(parts)}" for title, parts in places), *rest])


def _summary(game: Game, view: Data) -> Iterator[str]:
    """All that is not on the map."""
    words, title = Words(game, view), game.rules.title
    winners = ", ".join(map(title, view["winners"])) or "nobody"
    if view["over"]:
        yield f"Round {view['round']}: {view['ending']}. Won by {winners}."
    else:
        to_act = f": {title(game.decision.seat)} is to act." if game.decision else ""
        yield f"Round {view['round']}{to_act}"
    for seat in (None, *view["order"]):
        parts = words.belongings(seat)
        for name, pile in (view["seats"][seat] if seat else view["table"])["piles"].items():
            is_open = game.can_see(None, name, seat)
            if pile["cards"] and not (seat and is_open):
                cards = "; ".join(title(card["name"], card["kind"]) for card in pile["cards"])
                parts.append(f"in {title(name, 'pile').lower()} [{cards}]")
        if parts:
            yield f"{title(seat, 'seat') if seat else 'Table'}: {', '.join(parts)}"
    yield from words.hidden()


def as_svg(game: Game, viewer: str | None, gallery: Gallery) -> str:
    """Draw a game's board with its pieces, above the seats' numbers."""
    view = game.view(viewer)
    drawing, words = drawing_of(game.rules, view, gallery), Words(game, view)
    shapes = list(drawing["ground"])
    for name in drawing["places"]:
        shapes += _contents(game, view, drawing, name)
    for gate in drawing["gates"]:
        if said := words.on_link(*gate["link"]):
            shapes += on_halo(said, *gate["point"], text_anchor="middle")
    x, y, width, height = drawing["frame"]
    x, width = x - max(480 - width, 0) / 2, max(width, 480)
    lines = [part for line in _summary(game, view) for part in _wrapped(line, width - 28, _TYPE)]
    seats = game.content(SeatKind).values()
    tints = {f"{seat.title}:": colour_in(seat.colour, INK) for seat in seats}
    below = Box(x, y + height, width, (len(lines) + 1) * _TYPE * _LEADING)
    shapes += [
        shape("path", d=path(below.corners), fill=PARCHMENT),
        *_written(lines, x + 20, below.y + 6, _TYPE),
    ]
    for number, line in enumerate(lines, 1):
        for tint in (tint for start, tint in tints.items() if line.startswith(start)):
            down = below.y + 2 + number * _TYPE * _LEADING
            shapes.append(shape("circle", cx=x + 11, cy=down, r=5, fill=tint))
    return svg_of(shapes, Box(x, y, width, height + below.height), gallery)


def svg_of(shapes: list[Shape], frame: Box, gallery: Gallery) -> str:
    """Write shapes as an SVG file, which holds their pictures."""

    def element(given: Shape) -> ElementTree.Element:
        attributes = {name: str(value) for name, value in given["attributes"].items()}
        if "href" in attributes:
            attributes["href"] = gallery.address(attributes["href"])
        made = ElementTree.Element(given["tag"], attributes)
        made.text = "".join(filter(str.isprintable, given["text"]))
        made.extend(map(element, given["children"]))
        return made

    looks = {"viewBox": " ".join(map(str, frame)), "font_family": "sans-serif"}
    size = {"width": str(frame.width), "height": str(frame.height)}
    root = shape("svg", *shapes, xmlns="http://www.w3.org/2000/svg", **size, **looks)
    return ElementTree.tostring(element(root), "unicode")


def _contents(game: Game, view: Data, drawing: Drawing, name: str) -> Iterator[Shape]:
    """A disc for each figure, and then all of it in words, in type that is small enough to fit."""
    place, words = drawing["places"][name], Words(game, view)
    x, y, width, height = place["box"]
    seen = [p for p in view.get("hidden", ()) if (p["area"], p["sort"]) == (name, "figure")]
    figures = view["areas"][name]["figures"] + seen
    for number, figure in enumerate(figures):
        names = (*figure["marks"], figure["kind"])
        spots = [place["spots"][each] for each in names if each in place["spots"]]
        in_row = x + 12 + number * min(20, (width - 24) / len(figures)), y + height - 12
        across, down = spots[0] if spots else in_row
        entry = game.content(FigureKind)[figure["kind"]]
        colour = colour_in(game.content(SeatKind).get(figure["owner"], entry).colour, INK)
        yield shape("circle", cx=across, cy=down, r=9, fill=colour, stroke="#fff")
        symbol = entry.symbol or entry.title[:2]
        looks = {"font_size": 9, "fill": "#fff", "text_anchor": "middle"}
        yield shape("text", text=symbol, x=across, y=down + 3, **looks)
    if drawing["terse"]:
        yield from on_halo(game.rules.title(name, "area"), x + 6, y + 14)
        return
    title = game.rules.title(name, "area")
    yield shape("text", text=title, x=x + 6, y=y + 16, font_size=15, font_weight=700)
    said, size = ", ".join([*words.things(name), *words.facts(name)]), _TYPE
    while (
        len(lines := _wrapped(said, width - 12, size)) * size * _LEADING > height - 42 and size > 4
    ):
        size *= 0.9
    yield from _written(lines, x + 6, y + 20, size)


def _wrapped(text: str, width: float, size: float) -> list[str]:
    return textwrap.wrap(text, max(int(width / size / _LETTER), 8))


def _written(lines: list[str], x: float, y: float, size: float) -> Iterator[Shape]:
    for number, line in enumerate(lines, 1):
        yield shape("text", text=line, x=x, y=y + number * size * _LEADING, font_size=size)
