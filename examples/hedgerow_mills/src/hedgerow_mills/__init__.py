"""Mills, for Hedgerow: a miller scores the tiles around, once they are all laid."""

from hedgerow import tile_at, tile_worth

from meeplug import Add, Board, Content, Event, Face, Game, Manifest, Set, Steps, hookimpl, step

manifest = Manifest(
    id="hedgerow-mills",
    title="Mills",
    version="0.1.0",
    game="hedgerow",
    description="Whoever lays a mill scores the tiles beside it, once they are all laid.",
    data=["mills.toml"],
)


def grist(game: Board, area: str) -> int:
    """It asks the game's own hook, so whatever another expansion adds to a tile counts too."""
    return sum(tile_worth(game, other) for other in game.area(area).links)


@hookimpl
def face(entry: Content) -> Set | None:
    return Set(Face(text=entry.text, per_seat=entry.copies)) if entry.id == "miller" else None


@hookimpl(rule="Milling")
def tile_laid(event: Event) -> Steps:
    return grind(event.seat, event.area) if event.seat and event.area else None


@step
def grind(game: Game, seat: str, area: str) -> None:
    if (tile := tile_at(game, area)) and "mill" in tile.tags:
        game.place("miller", area, by=seat, owner=seat)
    for miller in game.figures():
        is_surrounded = all(tile_at(game, other) for other in game.area(miller.area).links)
        if miller.kind == "miller" and miller.owner and is_surrounded:
            points = grist(game, miller.area)
            game.score(miller.owner, points, "points", area=miller.area, cause="milling")
            game.remove(miller)


@hookimpl
def event_remarks(game: Board, event: Event) -> str | None:
    if event.name != "scored" or event.cause != "milling":
        return None
    beside = (f"{area.upper()} {tile_worth(game, area)}" for area in game.area(event.area).links)
    return f"The mill on {event.area.upper()} is surrounded: {', '.join(beside)}."


@hookimpl(rule="Milling")
def evaluate(game: Board, seat: str) -> Add:
    own = [f.area for f in game.figures() if f.kind == "miller" and f.owner == seat]
    return Add(sum(grist(game, area) + 1 for area in own))
