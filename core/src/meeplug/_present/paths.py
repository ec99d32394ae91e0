"""How plugins name the parts of a position that scenarios read and write."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from attrs import field, frozen

from .._hooks.markers import declare

if TYPE_CHECKING:
    from .._rules import Rules


@frozen
class ScenarioPath:
    """A dotted `pattern` in which `{area}`, `{seat}` and `{KIND}` stand for ids of that content.

    `read(game, *ids)` gives its value. `write(game, *ids, value)` sets it, or raises `ValueError`
    with the reason. It `holds` a number, a boolean (also spelt `truth`), an id, ids in any order,
    or ids in sequence; `of` is their kind. A `late` path is written after figures and tokens, and
    others before them.
    """

    pattern: str
    read: Callable[..., Any]
    write: Callable[..., object] | None = None
    holds: Literal["number", "boolean", "truth", "id", "ids", "sequence"] = field(
        default="number", kw_only=True
    )
    of: str = field(default="", kw_only=True)
    late: bool = field(default=False, kw_only=True)


@declare("contribute", ScenarioPath)
def scenario_paths(rules: Rules) -> list[ScenarioPath]:
    """The `ScenarioPath`s that scenarios and positions can `set` and `expect`.

    Asked when one is read. A later path with the same pattern replaces an earlier one.

    Example:
        return ScenarioPath("tide", lambda game: game.slot(Sea).tide)
    """
    return []
