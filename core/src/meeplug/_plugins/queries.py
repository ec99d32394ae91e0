"""The queries that are asked once, as a selection is loaded."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._engine.phases import Phase
from .._hooks.markers import declare, hookspec
from .._model.content import AreaKind, SeatKind

if TYPE_CHECKING:
    from .._rules import Rules


@declare("contribute", Phase)
def phases(rules: Rules) -> list[Phase]:
    """The parts of setup, the phases of a round, and whatever else a scenario can `run`.

    Asked once, when the selection is loaded.

    Example:
        return Phase("end.tithe", pay_tithe, before="end.check")
    """
    return []


@hookspec.replace
def board(rules: Rules) -> list[AreaKind]:
    """The map, in order. Starts as all content of kind `area`.

    Asked once, when the selection is loaded.

    Example:
        return [area for area in rules.content(AreaKind).values() if area.id != "norsca"]
    """
    return list(rules.content(AreaKind).values())


@hookspec.adjust
def min_players(rules: Rules) -> int:
    """The fewest seats in a game. Starts at 1.

    Asked once, when the selection is loaded.

    Example:
        return Set(2, rule="Duel")
    """
    return 1


@hookspec.adjust
def max_players(rules: Rules) -> int:
    """The most seats in a game. Starts as the number of seats, so a new seat widens it.

    Asked once, when the selection is loaded.

    Example:
        return AtMost(4, rule="Small table")
    """
    return len(rules.content(SeatKind))


@declare("contribute", str)
def selection_problems(rules: Rules) -> list[str]:
    """Reasons why these options and this content cannot be played. One refuses the selection.

    Asked once, when the selection is loaded.

    Example:
        return "sudden-death needs rounds=3 or more" if rules.options["rounds"] < 3 else None
    """
    return []
