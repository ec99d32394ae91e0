"""What each number is worth, and which edits come nearest to a target: a Bayesian linear fit.

Results are scaled so that games differ by about 1, and numbers are counted in their steps.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[Any]
_USUAL, _LEAST = 0.3, 0.06  # the worth of a step: as first supposed, and the least left open
_BEND, _REACH = 0.15, 0.4  # by how much straight lines may miss, and over how long a move
_COARSE, _PROMISING = 0.25, 8  # a worth too large for fine edits, and how many others are tried
_EDIT, _STEP = 0.006, 0.002  # what each edit and each step must gain, in squared distance
_CLEAR = 4  # standard errors
_FLUKES = 0.5  # how many numbers that do nothing may seem, on average, to be worth editing
_BEAM, _WAVES = 10, 30


@frozen
class Fit:
    """The `mean` and `covariance` of the weights."""

    mean: Array
    covariance: Array


def fitted(columns: Array, results: Array, known: Sequence[float]) -> Fit:
    """Fit weights, the last of which have `known` prior spreads.

    Most numbers matter little, and a few a great deal. So the others' spreads are learnt too
    (automatic relevance determination), which keeps luck from passing for worth.
    """
    free = columns.shape[1] - len(known)
    priors, noise = np.array([*[_USUAL] * free, *known]) ** 2, 1.0
    for _ in range(12):
        covariance = np.linalg.inv(columns.T @ columns / noise + np.diag(1 / priors))
        mean = covariance @ columns.T @ results / noise
        used = np.sum(1 - np.diag(covariance) / priors)
        noise = max(np.sum((results - columns @ mean) ** 2) / max(len(results) - used, 1), 1e-4)
        priors[:free] = np.maximum(mean**2 + np.diag(covariance), _LEAST**2)[:free]
    return Fit(mean, covariance)


def prices(steps: ArrayLike, results: ArrayLike) -> Iterator[tuple[float, float] | None]:
    """Yield what a step of each number adds, with its standard error; None if it was never tried.

    Each is a plain slope, beside those of the few numbers that clearly matter. The rest were varied
    independently of it, and so are only noise.
    """
    steps, results = np.array(steps), np.array(results, float)
    steps, results = steps - steps.mean(axis=0), results - results.mean()
    fit = fitted(steps, results / (results.std() or 1), [])
    clear = np.flatnonzero(fit.mean**2 > _CLEAR**2 * np.diag(fit.covariance))[: len(results) // 4]
    for place in range(steps.shape[1]):
        columns = steps[:, [place, *clear[clear != place]]]
        inverse = np.linalg.pinv(columns.T @ columns)
        slopes = inverse @ columns.T @ results
        noise = np.sum((results - columns @ slopes) ** 2) / (len(results) - len(slopes) - 1)
        yield (float(slopes[0]), math.sqrt(noise * inverse[0, 0])) if columns[:, 0].any() else None


class Search:
    """A model of the games so far: straight lines, and a Gaussian process for what they miss.

    Args:
        steps: For each game, how many steps each number was from its first value.
        wide: In how many of the first games all the numbers were varied at once.
        margins: Each game's margin, or else whether it was won.
        wins: Whether each game was won.
    """

    def __init__(self, steps: ArrayLike, wide: int, margins: ArrayLike, wins: ArrayLike) -> None:
        self._wins, self._results = np.array(wins, float), _normal_scores(margins)
        steps, is_wide = np.array(steps), np.arange(len(self._wins)) < wide
        lines = fitted(np.c_[steps, np.ones(len(steps)), is_wide], self._results, [3, 1])
        self._worth, self._doubt = lines.mean[:-2], np.sqrt(np.diag(lines.covariance))[:-2]
        # A sum of random waves stands for the process, so time grows only in step with the games.
        self._waves = (
            np.random.RandomState(0).randn(_WAVES, len(self._worth)) * self._worth / _REACH
        )
        columns = self._columns(steps, is_wide)
        self._fit = fitted(columns, self._results, [*[_BEND / _WAVES**0.5] * 2 * _WAVES, 3, 1])
        self._luck = (self._results - columns @ self._fit.mean)[~is_wide]

    def _columns(self, steps: Array, is_wide: Array) -> Array:
        angles = steps @ self._waves.T
        return np.column_stack(
            [steps, np.cos(angles), np.sin(angles), np.ones(len(steps)), is_wide]
        )

    def _predicted(self, settings: Array) -> tuple[Array, Array]:
        """The mean result at each setting, and its variance."""
        rows = self._columns(settings, np.zeros(len(settings)))
        return rows @ self._fit.mean, np.sum(rows @ self._fit.covariance * rows, axis=1)

    def _goal(self, rate: float) -> float:
        """The mean result at which this share of games is won."""
        order = np.argsort(self._results, kind="stable")
        results, wins = self._results[order], self._wins[order]
        if len(np.unique(results)) <= 2:  # there is no margin
            return float(results[0] + rate * (results[-1] - results[0]))
        means = np.linspace(-5, 5, 201)
        rates = [np.interp(self._luck + mean, results, wins).mean() for mean in means]
        return float(np.interp(rate, np.maximum.accumulate(rates) + means * 1e-9, means))

    def is_within(self, setting: Array, low: float, high: float) -> bool:
        """Whether a setting's rate of wins is nearly sure to lie between two others."""
        (mean,), (variance,) = self._predicted(setting[None])
        reach = 2 * np.sqrt(variance)
        return bool(self._goal(low) < mean - reach and mean + reach < self._goal(high))

    def promising(self) -> Array:
        """The places of the numbers that may be worth most, but for those that are too coarse."""
        size = np.abs(self._worth)
        order = np.argsort(-np.round(size + self._doubt, 9), kind="stable")
        return np.compress(size[order] - 2 * self._doubt[order] < _COARSE, order)[:_PROMISING]

    def best(self, target: float, choices: Sequence[Sequence[float]], most: int) -> Array:
        """The setting among the `choices` with the least expected miss, for its edits.

        A number whose worth may be luck is left alone, or a far target would get edits that
        do nothing, or harm.
        """
        goal = self._goal(target)
        bar = NormalDist().inv_cdf(1 - _FLUKES / 2 / len(choices))
        is_known = np.abs(self._worth) > bar * self._doubt
        moves = [(n, s) for n, own in enumerate(choices) for s in own if is_known[n] or not s]
        places, values = map(np.array, zip(*moves, strict=True))
        beam = np.zeros((1, len(choices)))
        for _ in range(most + 1):
            found = np.repeat(beam, len(moves), axis=0)
            found[np.arange(len(found)), np.tile(places, len(beam))] = np.tile(values, len(beam))
            found = np.unique(found[np.count_nonzero(found, axis=1) <= most], axis=0)
            mean, variance = self._predicted(found)
            price = _EDIT * np.count_nonzero(found, axis=1) + _STEP * np.abs(found).sum(axis=1)
            loss = np.round((mean - goal) ** 2 + variance + price, 9)
            beam = found[np.argsort(loss, kind="stable")[:_BEAM]]
        return beam[0]


def _normal_scores(values: ArrayLike) -> Array:
    """Values by their rank, on a bell curve, since a margin may be lopsided or in two lumps."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    shares = (np.cumsum(counts) - counts / 2) / counts.sum()
    return np.array([NormalDist().inv_cdf(share) for share in shares])[places]
