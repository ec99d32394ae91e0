"""What the game tells players and bots. The table draws it from this alone."""

from collections.abc import Iterator

from meeplug import Add, Board, Content, Event, Face, Gauge, Rules, Set, hookimpl

from .fields import Farm, Tile, field_of, field_worth, hedges_at, tile_at
from .turns import FLOCK, keepers, sheep_left

LINES = {
    "card_played": "{seat} lays {card} on {area}.",
    "figure_placed": "{seat} puts a {figure} on {area}.",
    "figure_removed": "{owner}'s {figure} comes home from {area}.",
    "tile_laid": "",
    "cards_drawn": "",
}


@hookimpl
def narrate(event: Event) -> str | None:
    return "" if event.name == "card_played" and not event.seat else LINES.get(event.name)


@hookimpl
def signs(game: Board) -> Iterator[Gauge]:
    yield Gauge("Round", game.round, most=-(-(len(game.areas) - 1) // len(game.seats)))
    for seat in game.seats:
        yield Gauge("Sheep left", sheep_left(game, seat), seat=seat)
    for area in game.areas:
        if tile := tile_at(game, area):
            hedges, turn = " ".join(hedges_at(game, area)), game.slot(Farm).turns.get(area, 0)
            yield Gauge("Hedges", hedges or "none", area=area, picture=tile.id, turn=turn)
            worth = field_worth(game, area)
            yield Gauge(
                "Field worth", worth, area=area, hook="field_worth", arguments={"area": area}
            )


@hookimpl
def event_remarks(game: Board, event: Event) -> str | None:
    if event.name == "field_closed" and event.area:
        plots = ", ".join(sorted(field_of(game, event.area))).upper()
        return f"It covers {plots}."
    if event.name != "game_ended":
        return None
    ranked = sorted(game.seats, key=lambda seat: -game.count(seat, "points"))
    points = ", ".join(f"{game.rules.title(seat)} {game.count(seat, 'points')}" for seat in ranked)
    return f"The most points wins: {points}."


@hookimpl
def face(rules: Rules, entry: Content) -> Set | None:
    """For `meeplug print`: tiles are squares, and each seat has its own sheep."""
    if isinstance(entry, Tile):
        return Set(Face(text=entry.describe(rules), tile=True))
    return Set(Face(text=entry.text, per_seat=FLOCK)) if entry.id == "sheep" else None


@hookimpl
def evaluate(game: Board, seat: str) -> Add:
    """For bots: a seat's lead in points, with most of what the sheep stand to bring."""
    hopes = {each: float(game.count(each, "points")) for each in game.seats}
    for area in {min(field_of(game, f.area)) for f in game.figures() if f.kind == "sheep"}:
        for keeper in keepers(game, area):
            hopes[keeper] += 0.8 * field_worth(game, area)
    return Add(hopes.pop(seat) - max(hopes.values()))
