"""Who sits at the table."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._model.chance import Random
from .._model.content import SeatKind
from .._model.errors import SelectionError
from .._model.names import quoted, slug, unknown
from .discovery import installed_ids

if TYPE_CHECKING:
    from .._rules import Rules


def seated(
    rules: Rules, seats: Iterable[str] | None, players: int | None, seed: int
) -> tuple[str, ...]:
    """These seats, that many at random, or a full table that favours the expansions' seats."""
    if seats is not None and players is not None:
        raise SelectionError("give either the seats or a number of players, not both")
    if seats is not None:
        chosen = _named(rules, seats.split(",") if isinstance(seats, str) else seats)
        players = len(chosen)
    elif players is None:
        players, entries = rules.players[-1], rules.content(SeatKind)
        chosen = sorted(rules.seats, key=lambda seat: entries[seat].plugin == rules.game)
    else:
        chosen = Random.derived("seats", seed).shuffled(rules.seats)
    if type(players) is not int or players not in rules.players:
        span = f"{rules.players[0]} to {rules.players[-1]}"
        raise SelectionError(
            f"{' with '.join(rules.plugins)} takes {span} players, not {quoted(players)}"
        )
    return tuple(seat for seat in rules.seats if seat in chosen[:players])


def _named(rules: Rules, names: Iterable[str]) -> list[str]:
    chosen: list[str] = []
    for name in names:
        seat = slug(str(name))
        if seat not in rules.seats and seat in set(installed_ids()) - set(rules.plugins):
            raise SelectionError(f"there is no seat '{seat}' unless you enable '{seat}'")
        if seat not in rules.seats:
            problem = unknown("seat", name, rules.seats)
            raise SelectionError(f"{problem} (an expansion's seat needs it enabled)")
        if seat in chosen:
            raise SelectionError(f"the seat '{seat}' is named twice; name each once")
        chosen.append(seat)
    return chosen
