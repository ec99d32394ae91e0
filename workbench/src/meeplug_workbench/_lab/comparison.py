"""What differs between two setups on the same seeds. `--json` prints these classes."""

from collections.abc import Iterator
from typing import Literal

from attrs import Factory, field, frozen

from .intervals import Estimate, Means, Rates, level_for, rate
from .journal import Journal
from .playing import Outcome
from .summary import Summary, summarise

Measure = Literal["wins", "added-seat", "margin", "ending", "length"]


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
    level, (before, after), (pairing,) = paired(journal)
    adding = [name for name in after.expansions if name not in before.expansions]
    figures = (pairing.games, pairing.identical, level, list(pairing.differences(level)))
    return Comparison(adding or journal.about.subject, *figures, before, after)


def paired(journal: Journal) -> tuple[float, list[Summary], list[Pairing]]:
    """The level at which all intervals hold, each side, and each later side against the first."""
    sides, pairings = journal.about.sides, []
    summaries = [summarise(side, journal.outcomes(number)) for number, side in enumerate(sides)]
    for number in range(1, len(sides)):
        pairing = Pairing(summaries[0], summaries[number], sides[0].size / sides[number].size)
        for pair in journal.pairs(number):
            pairing.add(*pair)
        pairings.append(pairing)
    # Counted at any level first, since the level depends on how many there are.
    level = level_for(sum(len(list(each.differences(0.5))) for each in pairings))
    return level, summaries, pairings


class Pairing:
    """A tally of the seeds that have finished on two sides."""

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
        self._lengths = {name: Means() for name in ("rounds", "decisions")}
        self._margins = {seat: Means() for seat in self._titles}

    def add(self, before: Outcome, after: Outcome) -> None:
        self.games += 1
        self.identical += before.digest == after.digest
        self._table.add(bool(before.winners), bool(after.winners))
        for seat, rates in self._wins.items():
            rates.add(_won(before, seat), _won(after, seat))
        for ending, rates in self._endings.items():
            rates.add(before.ending == ending, after.ending == ending)
        for seat in before.details.margins.keys() & after.details.margins.keys():
            self._margins[seat].add(before.details.margins[seat], after.details.margins[seat])
        for name, means in self._lengths.items():
            means.add(getattr(before, name), getattr(after, name))

    def differences(self, level: float) -> Iterator[Difference]:
        if not self.games:
            return
        if self._together:
            yield _of_rates("wins", "table", "The table", self._table, level)
        else:
            yield from self._seats(level)
        yield from self._of_margins(level)
        for ending, rates in self._endings.items():
            if 0 < rates.before + rates.after < 2 * self.games:
                yield _of_rates("ending", ending, ending, rates, level)
        for name, means in self._lengths.items():
            yield _of_means("length", name, name.title(), means, level)

    def _of_margins(self, level: float) -> Iterator[Difference]:
        graded = [(seat, means) for seat, means in self._margins.items() if means.change.count]
        for seat, means in graded[:1] if self._together else graded:
            name, title = ("table", "The table") if self._together else (seat, self._titles[seat])
            yield _of_means("margin", name, title, means, level)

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


def _of_means(measure: Measure, name: str, title: str, means: Means, level: float) -> Difference:
    before, after = means.before.value, means.after.value
    return Difference(measure, name, title, before, after, means.difference(level))


def _of_rates(
    measure: Measure, name: str, title: str, rates: Rates, level: float, dilution: float = 1.0
) -> Difference:
    before, after = rates.before / rates.before_trials, rates.after / rates.after_trials
    seating = before * (dilution - 1)
    return Difference(measure, name, title, before, after, rates.difference(level), seating)
