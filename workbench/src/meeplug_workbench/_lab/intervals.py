"""Confidence sequences: intervals that hold however often a run is looked at and extended.

`level` is the chance that an interval covers the true value at every number of games at once. So a
run may stop as soon as its intervals say enough. An interval for one planned look would be about a
third narrower, but it leaves out the truth sooner or later if one keeps looking.

They are Robbins's mixtures. See Howard, Ramdas, McAuliffe and Sekhon, "Time-uniform, nonparametric,
nonasymptotic confidence sequences" (2021).
"""

import math
from collections import Counter
from statistics import NormalDist

from attrs import define, field, frozen

CONFIDENCE = 0.95
TOLERANCE = 0.05  # a change in a rate of wins that is too small to matter
POWER = 0.9  # the chance that `more_games` are enough
FEWEST_FOR_A_MEAN = 10
MOST_MORE = 1_000_000
_SURPRISE = 3  # standard deviations: the largest rare change that an interval leaves room for
_MIXTURE = 10  # its weight in games, which makes intervals tightest from about 50 to 1,000 games


@frozen
class Estimate:
    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high

    def less(self, amount: float) -> Estimate:
        return Estimate(self.value - amount, self.low - amount, self.high - amount)


def level_for(comparisons: int) -> float:
    """The level at which so many intervals all hold together with `CONFIDENCE` (Bonferroni)."""
    return 1 - (1 - CONFIDENCE) / max(comparisons, 1)


def z_for(level: float, games: int) -> float:
    """How many standard errors an interval reaches to each side, after so many games."""
    evidence = math.log1p(games / _MIXTURE) - 2 * math.log(1 - level)
    return math.sqrt((1 + _MIXTURE / games) * evidence)


def t_for(z: float, freedom: int) -> float:
    """`z` with Student's allowance for a spread that is itself a guess, by Wallace's bound."""
    return math.sqrt(freedom * math.expm1(z**2 / (freedom - 0.5)))


def more_games(effect: float, error: float, games: int, level: float) -> int | None:
    """How many more put a true `effect` beyond noise, with the chance `POWER`; None if too many.

    `error` is its standard error after the `games` so far. The answer has two figures.
    """
    luck, more = NormalDist().inv_cdf(POWER), 10
    while more <= MOST_MORE:
        total = games + more
        if (z_for(level, total) + luck) * error * math.sqrt(games / total) <= abs(effect):
            return more
        more += 10 ** max(len(str(more)) - 2, 1)
    return None


def rate(hits: int, trials: int, level: float = CONFIDENCE) -> Estimate:
    """A proportion. Its interval is exact: it holds at 0 and 1, in few trials and in the tails."""
    value, misses = hits / trials, trials - hits

    def is_refuted(chance: float) -> bool:
        a, b = _MIXTURE * chance, _MIXTURE * (1 - chance)
        mixed = _log_beta(a + hits, b + misses) - _log_beta(a, b)
        likely = hits * math.log(chance) + misses * math.log(1 - chance)
        return likely - mixed < math.log(1 - level)

    def end(outside: float) -> float:
        inside = value
        while abs(outside - inside) > 1e-10:
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if is_refuted(middle) else (middle, outside)
        return outside

    return Estimate(value, end(0.0), end(1.0))


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


@define
class Rates:
    """A yes or no, counted before and after a change. A seed may count on one side only."""

    before: int = 0
    before_trials: int = 0
    after: int = 0
    after_trials: int = 0
    pairs: Counter[tuple[bool | None, bool | None]] = field(factory=Counter)

    def add(self, before: bool | None, after: bool | None) -> None:
        self.before += before is True
        self.before_trials += before is not None
        self.after += after is True
        self.after_trials += after is not None
        self.pairs[before, after] += 1

    def difference(self, level: float) -> Estimate:
        """After less before, by Newcombe's method: an interval of each, and their correlation."""
        old = rate(self.before, self.before_trials, level)
        new = rate(self.after, self.after_trials, level)
        correlation = self._correlation()

        def reach(one: float, other: float) -> float:
            return math.sqrt(max(0, one**2 - 2 * correlation * one * other + other**2))

        change = new.value - old.value
        return Estimate(
            change,
            change - reach(new.value - new.low, old.high - old.value),
            change + reach(new.high - new.value, old.value - old.low),
        )

    def _correlation(self) -> float:
        """Of the seeds that count on both sides."""
        a, b = self.pairs[True, True], self.pairs[True, False]
        c, d = self.pairs[False, True], self.pairs[False, False]
        pairs, margins = a + b + c + d, (a + b) * (c + d) * (a + c) * (b + d)
        if not margins:
            return 0.0
        agreement: float = a * d - b * c
        if agreement > 0:
            agreement = max(agreement - pairs / 2, 0)  # the continuity correction
        overlap = pairs / math.sqrt(self.before_trials * self.after_trials)
        return overlap * agreement / math.sqrt(margins)


@define
class Mean:
    """Whole numbers are summed exactly."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def value(self) -> float:
        return self.total / self.count

    @property
    def variance(self) -> float:
        scatter = self.count * self.squares - self.total**2
        is_rounding = scatter <= 1e-13 * self.total**2
        return 0.0 if is_rounding else scatter / self.count**2

    def estimate(self, level: float, unseen: float = 0.0) -> Estimate | None:
        """The mean with its interval; None if there are too few values to trust one.

        Values that have hardly varied are no proof that they cannot. So the spread counts one more
        value, whose variance is `unseen`; or 1, if nothing else gives it a size.
        """
        if self.count < FEWEST_FOR_A_MEAN:
            return None
        freedom = self.count - 1
        variance = (self.count * self.variance + unseen or 1.0) / freedom
        reach = t_for(z_for(level, self.count), freedom) * math.sqrt(variance / self.count)
        return Estimate(self.value, self.value - reach, self.value + reach)


@define
class Means:
    """A number, before and after a change, on the same seeds."""

    before: Mean = field(factory=Mean)
    after: Mean = field(factory=Mean)
    change: Mean = field(factory=Mean)

    def add(self, before: float, after: float) -> None:
        self.before.add(before)
        self.after.add(after)
        self.change.add(after - before)

    def difference(self, level: float) -> Estimate | None:
        """A change that is too rare to have shown yet may be larger than games usually differ."""
        usual = (self.before.variance + self.after.variance) / 2
        return self.change.estimate(level, _SURPRISE**2 * usual)
