"""Tiles, their hedges, and the fields that they make."""

from typing import ClassVar, Literal

from attrs import define, field, frozen

from meeplug import AreaKind, Board, CardKind, Rules, hookspec

Side = Literal["north", "east", "south", "west"]
SIDES: dict[Side, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}


@frozen(kw_only=True)
class Tile(CardKind):
    """A square of land, with `hedges` along some sides. It adds its `worth` to its field."""

    kind: ClassVar[str] = "tile"
    worth: int = 1
    hedges: tuple[Side, ...] = ()

    def describe(self, rules: Rules) -> str:
        return f"Hedges before turning: {', '.join(self.hedges) or 'none'}. {self.text}".strip()

    def turned(self, degrees: int) -> tuple[Side, ...]:
        """Return the sides that have hedges, once it is turned clockwise."""
        sides = list(SIDES)
        return tuple(s for at, s in enumerate(sides) if sides[at - degrees // 90] in self.hedges)


@define
class Farm:
    """By how many degrees the tile on each plot is turned."""

    turns: dict[str, int] = field(factory=dict)

    def view(self, viewer: str | None) -> dict[str, int]:
        return dict(self.turns)


def tile_at(game: Board, area: str) -> Tile | None:
    """Return the tile that lies on a plot, if any."""
    return next((game.content(Tile)[card.name] for card in game.cards(area)), None)


def hedges_at(game: Board, area: str) -> tuple[Side, ...]:
    tile = tile_at(game, area)
    return tile.turned(game.slot(Farm).turns.get(area, 0)) if tile else ()


def open_to(game: Board, area: str) -> list[str]:
    """List the plots beside this one, with no hedge on either side of the border."""
    plots, found = game.content(AreaKind), []
    sides, here = list(SIDES), plots[area]
    for other in game.area(area).links:
        way = (plots[other].x or 0) - (here.x or 0), (plots[other].y or 0) - (here.y or 0)
        at = list(SIDES.values()).index(way)
        if sides[at] not in hedges_at(game, area) and sides[at - 2] not in hedges_at(game, other):
            found.append(other)
    return found


def field_of(game: Board, area: str) -> list[str]:
    """List the tiles that a sheep could walk to from this one, with itself first."""
    reached = [area]
    for plot in reached:  # it grows as we go
        reached += [p for p in open_to(game, plot) if tile_at(game, p) and p not in reached]
    return reached


def is_closed(game: Board, area: str) -> bool:
    return all(
        tile_at(game, other) for plot in field_of(game, area) for other in open_to(game, plot)
    )


@hookspec.adjust
def tile_worth(game: Board, area: str) -> int:
    """The points that the tile on a plot adds to its field. Starts as its printed worth.

    Asked whenever a field's worth is.

    Example:
        return Add(1, rule="Good soil") if area == "c3" else None
    """
    tile = tile_at(game, area)
    return tile.worth if tile else 0


@hookspec.adjust
def field_worth(game: Board, area: str) -> int:
    """The points for the field that a plot is in. Starts as the sum of its tiles' worth.

    Asked as it is closed.

    Example:
        return AtMost(8, rule="Common land")
    """
    return sum(tile_worth(game, plot) for plot in field_of(game, area))
