"""Data packs: TOML files that add, patch, replace or remove content."""

from ._catalogue import catalogue, export
from ._pack import Pack
from ._schema import schema

__all__ = ["Pack", "catalogue", "export", "schema"]
