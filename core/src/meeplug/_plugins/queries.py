"""The queries that are asked once, as a selection is loaded."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._engine.phases import Phase
from .._hooks.markers import declare, hookspec
from .._model.content import AreaKind, SeatId, SeatKind

if TYPE_CHECKING:
    from .._rules import Rules

MOST_TABLES = 5_000  # that are tried, in search of one that is allowed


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
    """The map, in order. Starts as all content of kind `area` that is not `spare`.

    Asked once, when the selection is loaded.

    Example:
        return [area for area in rules.content(AreaKind).values() if area.id != "norsca"]
    """
    return [area for area in rules.content(AreaKind).values() if not area.spare]


@declare("contribute", AreaKind)
@hookspec.giving_way
def spare_areas(rules: Rules) -> list[AreaKind]:
    """The areas that rules may add to the map in play. Starts as all content that is `spare`.

    Asked once, when the selection is loaded.

    Example:
        return [AreaKind(id=f"camp-{number}", title="Camp") for number in range(1, 4)]
    """
    return [area for area in rules.content(AreaKind).values() if area.spare]


@hookspec.adjust
@hookspec.giving_way
def highest_number(rules: Rules) -> int:
    """The highest value of a `number` field, and so of `ask.number`. Starts at 100.

    Asked once, when the selection is loaded.

    Example:
        return AtLeast(150, rule="High stakes")
    """
    return 100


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
@hookspec.giving_way
def seating_problems(rules: Rules, seats: tuple[str, ...]) -> list[str]:
    """Reasons why these seats may not play together. One refuses the table.

    Asked for each new game. Seats that are dealt at random are dealt among the tables that pass.

    Example:
        return "Khorne may not sit" if "khorne" in seats else None
    """
    return []


@hookspec.adjust
@hookspec.giving_way
def default_seats(rules: Rules) -> tuple[SeatId, ...]:
    """Who plays if nobody is named. Starts as a full table that favours the expansions' seats.

    Asked once, when the selection is loaded.

    Example:
        return Set(["nurgle", "tzeentch", "slaanesh"], rule="First game")
    """
    seats = rules.content(SeatKind)
    wanted = sorted(rules.seats, key=lambda seat: seats[seat].plugin == rules.game)
    return allowed_table(rules, wanted, rules.players[-1]) or ()


def allowed_table(rules: Rules, wanted: Sequence[str], players: int) -> tuple[str, ...] | None:
    """That many seats who may play together, from as early among the `wanted` as can be."""
    for chosen in itertools.islice(itertools.combinations(wanted, players), MOST_TABLES):
        seats = tuple([seat for seat in rules.seats if seat in chosen])
        if not seating_problems(rules, seats):
            return seats
    return None


@declare("contribute", str)
def selection_problems(rules: Rules) -> list[str]:
    """Reasons why these options and this content cannot be played. One refuses the selection.

    Asked once, when the selection is loaded.

    Example:
        return "sudden-death needs rounds=3 or more" if rules.options["rounds"] < 3 else None
    """
    return []
