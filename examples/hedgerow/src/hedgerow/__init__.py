"""Hedgerow: lay and turn tiles, and keep the most sheep in the fields that their hedges close."""

from meeplug import Manifest

from .fields import Farm, Tile, field_of, field_worth, tile_at, tile_worth
from .turns import tile_laid

__all__ = ["Tile", "field_of", "field_worth", "tile_at", "tile_laid", "tile_worth"]

manifest = Manifest(
    id="hedgerow",
    title="Hedgerow",
    version="0.1.0",
    description="Lay and turn tiles, and keep the most sheep in each field as its hedges close.",
    data=["farm.toml"],
    state=Farm,
)
