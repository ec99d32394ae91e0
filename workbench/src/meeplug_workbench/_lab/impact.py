"""What each card causes, from games in which a random half of the cards were blank.

A card can only matter once it has come up, and whether it has owes nothing to its being blank. So
it is measured in those games alone, against how its seat stood at that time, which takes out noise
and brings in no bias. `--json` prints these classes.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator

from attrs import define, evolve, field, frozen

from .about import Card, Named
from .intervals import CONFIDENCE, Estimate, more_games, z_for
from .journal import Journal
from .playing import Outcome
from .summary import Summary, summarise

FEWEST = 12  # games with a card; in fewer, its own spread is not to be trusted
_FOR_MARGINS = 0.8  # of the allowance for errors; the rest is for wins
_PLAIN = 3  # standard errors, past which what a card does at once is taken as known
FIRST = ""  # in place of a seat: whichever was first offered a card that is nobody's


@frozen
class Effect(Named):
    """What a card's text adds to each game for a `seat`, or the table, against a blank one.

    It is in the margin if the game has one, and else in wins. `low` and `high` are the interval of
    the plain difference, `measured`. `effect` is the best guess within that: see `_steadied`.
    The card came up in `games`. If it is within noise, `more_games` would put it beyond nine
    times in ten, were it truly as large as `effect` or as `measured`.
    """

    seat: str | None
    effect: float
    low: float
    high: float
    measured: float
    wins: Estimate
    games: int
    beyond_noise: bool
    more_games: int | None


@frozen
class Impact:
    """`measure` is `margin` or `wins`. `more_games` would settle the largest effect that is open.

    The cards that are `unseen` never came up, and those `left_out` could not be blanked. `summary`
    is of the games as played, blanks and all.
    """

    games: int
    measure: str
    cards: list[Effect]
    unseen: list[str]
    left_out: list[str]
    more_games: int | None
    summary: Summary

    @property
    def is_settled(self) -> bool:
        """Whether the first card is beyond noise, and above the best guess for every other."""
        rivals = max([0, *(card.effect for card in self.cards[1:])])
        return bool(self.cards) and self.cards[0].low > rivals


@define
class _Regression:
    """Sums for a result `y`, on whether the card had its text, `a`, and the earlier margin `x`."""

    n: int = 0
    sums: list[float] = field(factory=lambda: [0.0] * 3)
    products: list[list[float]] = field(factory=lambda: [[0.0] * 3 for _ in range(3)])

    def add(self, *values: float) -> None:
        self.n += 1
        for i, one in enumerate(values):
            self.sums[i] += one
            for j, other in enumerate(values):
                self.products[i][j] += one * other

    def _centred(self, i: int, j: int) -> float:
        return self.products[i][j] - self.sums[i] * self.sums[j] / self.n

    def variance(self) -> float:
        return self._centred(2, 2) / self.n

    def estimate(self, games: int, z: float, usual_variance: float, floor: float) -> Estimate:
        """The spread is taken as if there were no effect. The test is then a sum of fair coins,
        whose tails are within the normal's, however lopsided the results."""
        spread = self._centred(1, 1)
        adjusts = self.n >= 2 * FEWEST and spread > 1e-9

        def beyond_x(i: int, j: int) -> float:
            shared = self._centred(i, 1) * self._centred(j, 1) / spread if adjusts else 0.0
            return self._centred(i, j) - shared

        aa, ay, yy = beyond_x(0, 0), beyond_x(0, 2), beyond_x(2, 2) + floor
        variance = yy / max(self.n - 1 - adjusts, 1)
        variance = max(variance, usual_variance) if self.n < FEWEST else variance
        # With every game on one side, nothing is known but the size of the usual swings.
        slope, error = (
            (ay / aa, math.sqrt(variance / aa)) if aa > 1e-9 else (0.0, 2 * variance**0.5)
        )
        share = self.n / games
        return Estimate(share * slope, share * (slope - z * error), share * (slope + z * error))


class _Tally:
    def __init__(self, journal: Journal, together: bool) -> None:
        self._cards, self._together = journal.about.sides[0].cards(), together
        self.games = defaultdict[str | None, int](int)  # in which each seat sat
        self.fits = defaultdict[tuple[Card, str | None], list[_Regression]](_fits)
        self.overall = _fits()
        self.blanked: set[Card] = set()

    def add(self, outcome: Outcome) -> None:
        self.blanked.update(outcome.blanked)
        for side in (None, FIRST, *outcome.seats):
            self.games[side] += 1
        for seat in outcome.seats:
            self._add(self.overall, outcome, seat, (True, 0.0, 0.0))
        for seen in outcome.details.sightings:
            card = (seen.kind, seen.id)
            for side, seat in self._sides(outcome, self._cards[card].owner, seen.seat):
                then, at_once = seen.margins.get(seat, 0.0), seen.at_once.get(seat, 0.0)
                known = (card not in outcome.blanked, then, at_once)
                self._add(self.fits[card, side], outcome, seat, known)

    def _sides(
        self, outcome: Outcome, owner: str | None, offered: str
    ) -> Iterator[tuple[str | None, str]]:
        """For whom a card is measured, and the seat whose result that is in this game."""
        if self._together:
            yield None, outcome.seats[0]
        elif owner in outcome.seats:
            yield owner, owner
        elif offered in outcome.seats:
            yield FIRST, offered
        else:
            yield from zip(outcome.seats, outcome.seats, strict=True)

    @staticmethod
    def _add(
        fits: list[_Regression], outcome: Outcome, seat: str, known: tuple[bool, float, float]
    ) -> None:
        has_text, then, at_once = known
        results = (outcome.details.margins.get(seat, 0.0), float(seat in outcome.winners), at_once)
        for fit, result in zip(fits, results, strict=True):
            fit.add(float(has_text), then, result)


def _fits() -> list[_Regression]:
    """For the final margin, the win, and the change in the margin as the card is played."""
    return [_Regression(), _Regression(), _Regression()]


def impact(journal: Journal) -> Impact:
    side = journal.about.sides[0]
    summary = summarise(side, journal.outcomes(0))
    tally = _Tally(journal, summary.together is not None)
    for outcome in journal.outcomes(0):
        if not outcome.error:
            tally.add(outcome)
    allowance = (1 - CONFIDENCE) / max(len(tally.fits), 1)
    shares = (_FOR_MARGINS, 1 - _FOR_MARGINS) if side.has_margin else (1.0, 1.0)
    levels = [1 - share * allowance for share in shares]
    z_margin, z_wins = (z_for(level, max(summary.games, 1)) for level in levels)
    cards, found, known = side.cards(), [], []
    for (card, seat), fits in sorted(tally.fits.items(), key=str):
        games = tally.games[seat]
        # One more game of the usual swing, as results that have not varied yet still may.
        swing = tally.overall[0].variance() or 1.0
        margin = fits[0].estimate(games, z_margin, swing, swing)
        wins = fits[1].estimate(games, z_wins, tally.overall[1].variance(), 1)
        at_once = fits[2].estimate(games, _PLAIN, swing, 0)
        main = margin if side.has_margin else wins
        beyond = main.excludes(0) or wins.excludes(0)
        named = (*card, cards[card].title, cards[card].provenance, seat)
        span = (main.value, main.low, main.high, main.value)
        found.append(Effect(*named, *span, wins, fits[0].n, beyond, None))
        known.append(at_once.value if at_once.excludes(0) else 0.0)

    clearest: dict[Card, Effect] = {}
    for each in _steadied(found, known, z_margin):
        card = (each.kind, each.id)
        clearest[card] = max(clearest.get(card, each), each, key=_clarity)
    advised = (_advised(each, summary.games, levels[0]) for each in clearest.values())
    effects = sorted(advised, key=lambda each: -each.effect)
    largest = largest_open(effects)
    unseen = [name for _, name in sorted(tally.blanked - clearest.keys())]
    measure = "margin" if side.has_margin else "wins"
    to_settle = largest.more_games if largest else None
    left_out = [name for _, name in journal.about.left_out]
    return Impact(summary.games, measure, effects, unseen, left_out, to_settle, summary)


def largest_open(effects: list[Effect]) -> Effect | None:
    return max((e for e in effects if e.more_games), key=lambda e: abs(e.effect), default=None)


def _steadied(effects: list[Effect], known: list[float], z: float) -> Iterator[Effect]:
    """Among dozens of noisy figures, the largest is mostly luck.

    So each that is within noise is drawn towards what its card is `known` to do at once, by as much
    as it is noise among the cards of its kind (empirical Bayes). Its interval stays as it is.
    """
    noise = [((each.high - each.low) / (2 * z)) ** 2 for each in effects]
    rest = [each.measured - plain for each, plain in zip(effects, known, strict=True)]
    spreads = {}
    for kind in {each.kind for each in effects}:
        alike = [place for place, each in enumerate(effects) if each.kind == kind]
        # With few cards the true spread is hard to tell, so it is never taken for less than this.
        least = statistics.fmean(noise[place] for place in alike) / math.sqrt(len(alike))
        spreads[kind] = max(statistics.fmean(rest[p] ** 2 - noise[p] for p in alike), least)
    for each, plain, other, its_noise in zip(effects, known, rest, noise, strict=True):
        spread, is_settled = spreads[each.kind], not each.low <= 0 <= each.high or not its_noise
        guess = each.measured if is_settled else plain + other * spread / (spread + its_noise)
        yield evolve(each, effect=min(max(guess, each.low), each.high))


def _clarity(effect: Effect) -> tuple[bool, float]:
    return effect.beyond_noise, abs(effect.measured) / (effect.high - effect.low or 1)


def _advised(effect: Effect, games: int, level: float) -> Effect:
    """It goes by the smaller of the two figures, since the other is likely to be luck."""
    if effect.beyond_noise or effect.effect * effect.measured <= 0:
        return effect
    size = min(effect.effect, effect.measured, key=abs)
    error = (effect.high - effect.low) / (2 * z_for(level, games))
    return evolve(effect, more_games=more_games(size, error, games, level))
