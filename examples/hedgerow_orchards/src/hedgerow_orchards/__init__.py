"""Orchards, for Hedgerow: an orchard is worth more for each tile that shelters it."""

from hedgerow import tile_at

from meeplug import Add, Board, Manifest, hookimpl

manifest = Manifest(
    id="hedgerow-orchards",
    title="Orchards",
    version="0.1.0",
    game="hedgerow",
    description="Orchards are worth more for each tile beside them.",
    data=["orchards.toml"],
)


@hookimpl(rule="Shelter")
def tile_worth(game: Board, area: str) -> Add | None:
    tile = tile_at(game, area)
    if tile is None or "orchard" not in tile.tags:
        return None
    return Add(sum(bool(tile_at(game, other)) for other in game.area(area).links))
