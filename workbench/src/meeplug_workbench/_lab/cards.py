"""How each card goes with winning. This is association: a seat that is ahead may play more."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from attrs import frozen

from .about import Card, Entry, Named
from .intervals import Estimate, Rates, level_for
from .playing import Outcome

# With fewer games on a side, the far tails of an interval are not to be trusted.
FEWEST_GAMES = 20

Side = str | None  # a seat, or the whole table


@frozen
class Association(Named):
    """The `wins` of a `seat`, or of the table, in the `games` in which a card came into play this
    many `times` or more; and in its other games.

    A card counts for the seat that played it; one that the game played, for every seat.
    """

    seat: Side
    times: int
    games: int
    wins: int
    other_games: int
    other_wins: int
    difference: Estimate | None
    beyond_noise: bool


class CardTally:
    """Counts games by card: for each seat, and for the table in case it proves cooperative."""

    def __init__(self) -> None:
        self.plays = Counter[Card]()
        self._games = defaultdict[tuple[Card, Side], Counter[tuple[int, bool]]](Counter)

    def add(self, outcome: Outcome) -> None:
        self.plays.update((kind, name) for kind, name, _ in outcome.plays)
        played = Counter(
            ((kind, name), side)
            for kind, name, player in outcome.plays
            for side in (None, *([player] if player in outcome.seats else outcome.seats))
        )
        for (card, side), times in played.items():
            won = side in outcome.winners if side else bool(outcome.winners)
            self._games[card, side][times, won] += 1

    def associations(
        self, entries: Mapping[Card, Entry], totals: Mapping[Side, tuple[int, int]]
    ) -> list[Association]:
        """For the sides in `totals`, which has all their wins and games. The clearest is first."""
        splits = {
            (card, side): _split(self._games[card, side], *totals[side])
            for card in sorted(self.plays)
            for side in totals
            if (card, side) in self._games
        }
        level = level_for(sum(_is_enough(rates) for _, rates in splits.values()))
        found = []
        for (card, side), (times, rates) in splits.items():
            entry = entries[card]
            gap = rates.difference(level) if _is_enough(rates) else None
            about = (*card, entry.title, entry.provenance, side, times)
            counts = (rates.after_trials, rates.after, rates.before_trials, rates.before)
            found.append(Association(*about, *counts, gap, gap is not None and gap.excludes(0)))
        return sorted(found, key=_clarity, reverse=True)


def _split(games: Counter[tuple[int, bool]], all_wins: int, all_games: int) -> tuple[int, Rates]:
    """The fewest plays that leave enough games on both sides: a common card is in nearly all.

    The wins have no say in it, which keeps the interval honest.
    """

    def parted(least: int) -> Rates:
        often = sum(count for (times, _), count in games.items() if times >= least)
        wins = sum(count for (times, won), count in games.items() if times >= least and won)
        return Rates(all_wins - wins, all_games - often, wins, often)

    def evenness(least: int) -> float:
        often = parted(least).after_trials
        return min(often, all_games - often, max(all_games / 10, FEWEST_GAMES))

    best = max(sorted({times for times, _ in games}), key=evenness)
    return best, parted(best)


def _is_enough(rates: Rates) -> bool:
    return min(rates.before_trials, rates.after_trials) >= FEWEST_GAMES


def _clarity(association: Association) -> float:
    """The difference in units of its interval's reach towards 0: above 1 it is beyond noise."""
    gap = association.difference
    if gap is None:
        return -1
    return gap.value and gap.value / (gap.value - (gap.low if gap.value > 0 else gap.high))
