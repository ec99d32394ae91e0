"""Data packs: TOML files that add, patch, replace or remove content."""

from meeplug import Pack
from meeplug._internal import content_of, stored

from ._catalogue import catalogue, export
from ._schema import schema

__all__ = ["Pack", "catalogue", "content_of", "export", "schema", "stored"]
