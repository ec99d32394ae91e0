"""How each card goes with winning. This is association: a seat that is ahead may play more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from attrs import frozen

from meeplug import Content

from .intervals import Estimate, Rates, level_for
from .playing import Outcome

# With fewer games on a side, the far tails of an interval are not to be trusted.
FEWEST_GAMES = 20

Card = tuple[str, str]  # its kind and id


@frozen
class Association:
    """The wins of `seat` in the games with this card and in its others; with no seat, the table's.

    A card counts for the seat that played it; one that the game played, for every seat.
    """

    kind: str
    id: str
    title: str
    provenance: str
    seat: str | None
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
        self._games = Counter[tuple[Card, str | None]]()
        self._wins = Counter[tuple[Card, str | None]]()

    def add(self, outcome: Outcome) -> None:
        self.plays.update((kind, name) for kind, name, _ in outcome.plays)
        met = {
            ((kind, name), seat)
            for kind, name, player in set(outcome.plays)
            for seat in (None, *([player] if player in outcome.seats else outcome.seats))
        }
        self._games.update(met)
        winners = {None, *outcome.winners} if outcome.winners else set()
        self._wins.update(key for key in met if key[1] in winners)

    def associations(
        self,
        entries: Mapping[Card, Content],
        seated: Mapping[str, int],
        wins: Mapping[str, int],
        table: tuple[int, int] | None,
    ) -> list[Association]:
        """The clearest first. `table` is its wins and games, if the seats' fates are one."""
        totals: dict[str | None, tuple[int, int]]
        totals = {None: table} if table else {s: (wins[s], seated[s]) for s in sorted(seated)}
        counted = list(self._counted(totals))
        level = level_for(sum(_is_enough(rates) for _, _, rates in counted))
        found = []
        for card, seat, rates in counted:
            entry = entries[card]
            gap = rates.difference(level) if _is_enough(rates) else None
            found.append(
                Association(
                    *card,
                    entry.title,
                    entry.provenance.weakest,
                    seat,
                    rates.after_trials,
                    rates.after,
                    rates.before_trials,
                    rates.before,
                    gap,
                    gap is not None and gap.excludes(0),
                )
            )
        return sorted(found, key=_clarity, reverse=True)

    def _counted(
        self, totals: Mapping[str | None, tuple[int, int]]
    ) -> Iterator[tuple[Card, str | None, Rates]]:
        for card in sorted(self.plays):
            for seat, (all_wins, all_games) in totals.items():
                if games := self._games[card, seat]:
                    wins = self._wins[card, seat]
                    yield card, seat, Rates(all_wins - wins, all_games - games, wins, games)


def _is_enough(rates: Rates) -> bool:
    return min(rates.before_trials, rates.after_trials) >= FEWEST_GAMES


def _clarity(association: Association) -> float:
    """The difference in units of its interval's reach towards 0: above 1 it is beyond noise."""
    gap = association.difference
    if gap is None:
        return -1
    return gap.value and gap.value / (gap.value - (gap.low if gap.value > 0 else gap.high))
