"""Confidence intervals. `level` is the chance that one covers the true value."""

from __future__ import annotations

import math
from collections.abc import Callable
from statistics import NormalDist

from attrs import define, frozen

CONFIDENCE = 0.95
FEWEST_FOR_A_MEAN = 10
_PLENTY = 300  # of both hits and misses, with which the normal curve serves even in the tails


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


def z_for(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def rate(hits: int, trials: int, level: float = CONFIDENCE) -> Estimate:
    """A proportion with Wilson's score interval, which behaves at 0 and 1 and in few trials."""
    z = z_for(level)
    centre = (hits + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return Estimate(
        hits / trials, centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0
    )


def exact_rate(hits: int, trials: int, level: float) -> Estimate:
    """Clopper and Pearson's interval. Far in the tails, Wilson's is too narrow for few trials."""
    if min(hits, trials - hits) > _PLENTY:
        return rate(hits, trials, level)
    tail = (1 - level) / 2
    if hits > trials / 2:
        misses = exact_rate(trials - hits, trials, level)
        return Estimate(hits / trials, 1 - misses.high, 1 - misses.low)
    low = _chance_with(hits - 1, trials, 1 - tail) if hits else 0.0
    return Estimate(hits / trials, low, _chance_with(hits, trials, tail))


def _chance_with(hits: int, trials: int, wanted: float) -> float:
    """The chance of a hit at which so many hits or fewer are as likely as `wanted`."""
    ways = [0.0]
    for k in range(hits):
        ways.append(ways[-1] + math.log((trials - k) / (k + 1)))
    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        hit, miss = math.log(middle), math.log1p(-middle)
        likely = sum(math.exp(w + k * hit + (trials - k) * miss) for k, w in enumerate(ways))
        low, high = (middle, high) if likely > wanted else (low, middle)
    return (low + high) / 2


@define
class Rates:
    """A yes or no, counted before and after a change. A seed may count on one side only."""

    before: int = 0
    before_trials: int = 0
    after: int = 0
    after_trials: int = 0
    # Of the seeds that count on both sides:
    always: int = 0
    lost: int = 0
    gained: int = 0
    never: int = 0

    def add(self, before: bool | None, after: bool | None) -> None:
        self.before += before is True
        self.before_trials += before is not None
        self.after += after is True
        self.after_trials += after is not None
        self.always += (before, after) == (True, True)
        self.lost += (before, after) == (True, False)
        self.gained += (before, after) == (False, True)
        self.never += (before, after) == (False, False)

    def difference(
        self, level: float, of: Callable[[int, int, float], Estimate] = rate
    ) -> Estimate:
        """After less before, by Newcombe's method: an interval `of` each, and their correlation."""
        old = of(self.before, self.before_trials, level)
        new = of(self.after, self.after_trials, level)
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
        a, b, c, d = self.always, self.lost, self.gained, self.never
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

    def estimate(self, level: float) -> Estimate | None:
        """The mean with Student's interval; None if there are too few values to trust one."""
        count = self.count
        if count < FEWEST_FOR_A_MEAN:
            return None
        variance = max(count * self.squares - self.total**2, 0) / (count * (count - 1))
        reach = _t(level, count - 1) * math.sqrt(variance / count)
        return Estimate(self.value, self.value - reach, self.value + reach)


def _t(level: float, freedom: int) -> float:
    """Student's quantile by Fisher's expansion, which spares the workbench a need for SciPy."""
    z = z_for(level)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / float(freedom**power) for power, term in enumerate(terms))
