"""How plugins name the parts of a position that scenarios read and write."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from attrs import field, frozen


@frozen
class ScenarioPath:
    """A dotted `pattern` in which `{area}`, `{seat}` and `{KIND}` stand for ids of that content.

    `read(game, *ids)` gives its value. `write(game, *ids, value)` sets it, or raises `ValueError`
    with the reason. It `holds` a number, a boolean, an id, ids in any order,
    or ids in sequence; `of` is their kind. A `late` path is written after figures and tokens, and
    others before them.
    """

    pattern: str
    read: Callable[..., Any]
    write: Callable[..., object] | None = None
    holds: Literal["number", "boolean", "id", "ids", "sequence"] = field(
        default="number", kw_only=True
    )
    of: str = field(default="", kw_only=True)
    late: bool = field(default=False, kw_only=True)
