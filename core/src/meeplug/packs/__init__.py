"""Data packs: TOML files that add, patch, replace or remove content."""

from ._catalogue import catalogue, export, stored
from ._pack import Pack, content_of
from ._schema import schema

__all__ = ["Pack", "catalogue", "content_of", "export", "schema", "stored"]
