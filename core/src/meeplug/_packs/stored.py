"""A pack's tables as JSON, which is how saves, positions and sites hold it.

Stored packs must give the same rules for ever, so this is the form after all reading of layout:
a later release may read a sheet otherwise, and leave these as they are.
"""

from __future__ import annotations

import json
from typing import Any

from .._model.errors import PackError
from .reader import Cell
from .toml import MAX_DEPTH

# A section that only a sheet has. It lists, as KIND.ID, the rows whose ids were made from titles.
GUARDS = "guards"
_START = '{"meeplug-pack":'
_CELL = ""  # the only key of an object that stands for a cell, whose field gives it a type
_ENTRIES = 2  # the depth of a table of entries: section, then kind


def is_stored(text: str) -> bool:
    """Tell whether `as_text` has written a pack's text."""
    return text.startswith(_START)


def as_text(tables: dict[str, Any]) -> str:
    """Write a pack's tables as JSON."""
    stored = {"meeplug-pack": 1, "tables": _plain(tables, 0)}
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"), default=str)


def _plain(value: Any, depth: int) -> Any:
    """Keys are sorted where their order means nothing, so that equal content gives equal text."""
    if isinstance(value, Cell):
        return {_CELL: str(value)}
    if isinstance(value, list):
        return [_plain(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    is_record = depth != _ENTRIES and (depth <= _ENTRIES + 1 or "effect" in value)
    return {key: _plain(value[key], depth + 1) for key in (sorted(value) if is_record else value)}


def tables_in(text: str, name: str) -> dict[str, Any]:
    """Read what `as_text` has written."""
    try:
        stored = json.loads(text)
        tables: dict[str, Any] = _with_cells(stored["tables"], 0)
        if (
            stored["meeplug-pack"] == 1
            and all(isinstance(section, dict) for section in tables.values())
            and (GUARDS not in tables or isinstance(tables[GUARDS]["by-title"], list))
        ):
            return tables
    except (ValueError, LookupError, AttributeError, RecursionError):
        pass
    raise PackError(f"{name}: its content is damaged, or is from a newer meeplug")


def _with_cells(value: Any, depth: int) -> Any:
    if depth > 2 * MAX_DEPTH:  # a cell that is that deep may hold a table that is that deep
        raise ValueError("too deep")
    if isinstance(value, list):
        return [_with_cells(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {_CELL}:
        return Cell(value[_CELL])
    return {key: _with_cells(item, depth + 1) for key, item in value.items()}
