"""Data packs: TOML files that add, patch, replace or remove content."""

from ._catalogue import catalogue, export
from ._pack import Pack

__all__ = ["Pack", "catalogue", "export"]
