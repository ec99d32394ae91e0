"""Who sits at the table."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from .._model.chance import Random
from .._model.errors import SelectionError
from .._model.names import quoted, slug, unknown
from ..hookspecs import allowed_table, max_players, min_players, seating_problems
from .discovery import installed_ids

if TYPE_CHECKING:
    from .._rules import Rules


def seated(
    rules: Rules, seats: Iterable[str] | None, players: int | None, seed: int
) -> tuple[str, ...]:
    """Choose who plays: these seats, that many at random, or the default table."""
    if seats is not None and players is not None:
        raise SelectionError("give either the seats or a number of players, not both")
    if seats is None and players is None:
        return rules.default_seats
    if seats is not None:
        chosen = _named(rules, seats.split(",") if isinstance(seats, str) else seats)
        return checked(rules, chosen)
    _check_count(rules, players)
    dealt = Random.derived("seats", seed).shuffled(rules.seats)
    return allowed_table(rules, dealt, players or 0) or checked(rules, dealt[:players])


def checked(rules: Rules, chosen: Collection[str]) -> tuple[str, ...]:
    """Put some seats in order. Raises `SelectionError` unless they may play together."""
    seats = tuple([seat for seat in rules.seats if seat in chosen])
    if problems := seating_problems(rules, seats):
        raise SelectionError(f"{', '.join(seats)} cannot play together: {'; '.join(problems)}")
    _check_count(rules, len(seats))
    return seats


def player_counts(rules: Rules) -> range:
    """Return the numbers of players, from the fewest to the most, for which a table is allowed."""
    least, most = min_players(rules), min(max_players(rules), len(rules.seats))
    if least > most:
        raise SelectionError(f"{rules.game} needs {least} seats, but has {most}")
    counts = range(least, most + 1)
    possible = [n for n in counts if allowed_table(rules, rules.seats, max(n, 0)) is not None]
    if not possible:
        problems = "; ".join(seating_problems(rules, rules.seats[:most]))
        raise SelectionError(f"no table of {least} to {most} is allowed: {problems}")
    return range(possible[0], possible[-1] + 1)


def _check_count(rules: Rules, players: object) -> None:
    if type(players) is not int or players not in rules.players:
        span = f"{rules.players[0]} to {rules.players[-1]}"
        who = " with ".join(rules.plugins)
        raise SelectionError(f"{who} takes {span} players, not {quoted(players)}")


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
