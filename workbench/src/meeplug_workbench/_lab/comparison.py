"""What differs between two setups on the same seeds. `--json` prints these classes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from attrs import Factory, field, frozen

from .intervals import Estimate, Mean, Rates, level_for, rate
from .journal import Journal
from .playing import Outcome
from .summary import Summary, summarise

Measure = Literal["wins", "added-seat", "ending", "length"]


@frozen
class Difference:
    """One figure `before` and `after`. For an added seat, `before` is an even share.

    `from_seating` is the change that a table of another size would bring by itself.
    """

    measure: Measure
    id: str
    title: str
    before: float
    after: float
    change: Estimate | None
    from_seating: float = 0.0
    beyond_noise: bool = field(
        default=Factory(lambda self: bool(self.change and self.change.excludes(0)), takes_self=True)
    )


@frozen
class Comparison:
    """`games` counts the seeds that finished on both sides; `identical`, those that ended alike.

    Each interval has the `level` at which all of them hold together.
    """

    adding: list[str]
    games: int
    identical: int
    level: float
    differences: list[Difference]
    before: Summary
    after: Summary


def compare(journal: Journal) -> Comparison:
    setups = journal.job.setups
    before, after = (summarise(s, journal.outcomes(number)) for number, s in enumerate(setups))
    tally = _Tally(before, after, setups[0].size / setups[1].size)
    for pair in journal.pairs():
        tally.add(*pair)
    # Counted at any level first, since the level depends on how many there are.
    level = level_for(len(list(tally.differences(0.5))))
    adding = [name for name in after.expansions if name not in before.expansions]
    differences = list(tally.differences(level))
    return Comparison(adding, tally.games, tally.identical, level, differences, before, after)


class _Tally:
    def __init__(self, before: Summary, after: Summary, dilution: float) -> None:
        self.games = self.identical = 0
        self._together = bool(before.together and after.together)
        self._dilution = 1.0 if self._together else dilution
        self._even_share = after.even_share or 0.0
        self._seated_before = set(before.bots)
        self._titles = {seat.id: seat.title for seat in (*after.seats, *before.seats)}
        self._wins = {seat: Rates() for seat in self._titles}
        self._table = Rates()
        self._endings = {ending.id: Rates() for ending in (*before.endings, *after.endings)}
        self._lengths = {name: (Mean(), Mean()) for name in ("rounds", "decisions")}

    def add(self, before: Outcome, after: Outcome) -> None:
        self.games += 1
        self.identical += before.digest == after.digest
        self._table.add(bool(before.winners), bool(after.winners))
        for seat, rates in self._wins.items():
            rates.add(_won(before, seat), _won(after, seat))
        for ending, rates in self._endings.items():
            rates.add(before.ending == ending, after.ending == ending)
        for name, (old, change) in self._lengths.items():
            old.add(getattr(before, name))
            change.add(getattr(after, name) - getattr(before, name))

    def differences(self, level: float) -> Iterator[Difference]:
        if not self.games:
            return
        if self._together:
            yield _of_rates("wins", "table", "The table", self._table, level)
        else:
            yield from self._seats(level)
        for ending, rates in self._endings.items():
            if 0 < rates.before + rates.after < 2 * self.games:
                yield _of_rates("ending", ending, ending, rates, level)
        for name, (old, change) in self._lengths.items():
            new = old.value + change.value
            yield Difference("length", name, name.title(), old.value, new, change.estimate(level))

    def _seats(self, level: float) -> Iterator[Difference]:
        for seat, rates in self._wins.items():
            title, even = self._titles[seat], self._even_share
            if rates.before_trials and rates.after_trials:
                yield _of_rates("wins", seat, title, rates, level, self._dilution)
            elif rates.after_trials and seat not in self._seated_before:
                won = rate(rates.after, rates.after_trials, level)
                yield Difference("added-seat", seat, title, even, won.value, won.less(even))


def _won(outcome: Outcome, seat: str) -> bool | None:
    return seat in outcome.winners if seat in outcome.seats else None


def _of_rates(
    measure: Measure, name: str, title: str, rates: Rates, level: float, dilution: float = 1.0
) -> Difference:
    before, after = rates.before / rates.before_trials, rates.after / rates.after_trials
    seating = before * (dilution - 1)
    return Difference(measure, name, title, before, after, rates.difference(level), seating)
