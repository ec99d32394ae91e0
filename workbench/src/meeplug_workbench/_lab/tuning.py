"""Finding the fewest and smallest edits that bring a seat's wins to a target.

A run plays the rules as they are, until they are surely off the target. Then it varies all numbers
at once, to learn what each is worth. Then it plays near its best proposal, and mends that as the
games come in. Last it confirms that on fresh seeds. `--json` prints these classes.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import NormalDist
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from meeplug import Random

from .about import Edits, Goal, Number
from .intervals import CONFIDENCE, TOLERANCE, Estimate, Mean, level_for, rate, t_for
from .jobs import Stage, Task
from .journal import Journal
from .numbers import tried
from .playing import Outcome
from .summary import Failure, Summary, summarise

if TYPE_CHECKING:
    from .fitting import Search

SIDES = ("as it is", "varied", "near a proposal", "proposed")
AS_IT_IS, VARIED, NEAR, PROPOSED = range(4)
FEWEST_GAMES = 60
_BATCHES = 12  # into which the games are divided
_LAST = 2  # so many batches confirm the last proposal, and change nothing
_WIDE = 4  # so many vary every number
_ODDS, _NEAR_ODDS = 5, 4  # one game in so many moves a number up, and one down
_FURTHEST = 0.125  # a rate of wins that is further from the target has not reached it
_GUILT = 4  # standard errors, by which an edit must be too common among the games that fail


@frozen
class Wins:
    rate: float
    low: float
    high: float
    games: int


@frozen
class Edit:
    """`text` says it in its card's words. In JSON, `old` and `new` are `from` and `to`."""

    path: str
    old: int
    new: int
    text: str


@frozen
class Price:
    """What one more of a number adds to the margin, or to the wins in a game that has none.

    For a negative number, one more is one further from 0, as in "2 dice fewer".
    """

    path: str
    label: str
    value: int
    worth: Estimate


@frozen
class Tuning:
    """`after` is measured on seeds that were played once the `edits` had been chosen.

    The target is `reached` if it is within that interval, and near the rate. `left_out` has the
    edits that make the rules fail, on which so many games were `lost`.
    `summary` is of the games with no edit.
    """

    seat: str | None
    target: float
    games: int
    edits: list[Edit]
    before: Wins | None
    after: Wins | None
    reached: bool
    measure: str
    prices: list[Price]
    left_out: list[Edit]
    lost: int
    failed: list[Failure]
    summary: Summary


class _Games:
    """A run's games so far, by what they were played for."""

    def __init__(self, journal: Journal) -> None:
        assert journal.about.goal is not None
        self.goal: Goal = journal.about.goal
        self.has_margin = journal.about.sides[0].has_margin
        plain, varied, near, proposed = (list(journal.outcomes(n)) for n in range(len(SIDES)))
        self.plain, self.varied, self.near = _ended(plain), _ended(varied), _ended(near)
        self.refused = {(path, value): why for path, value, why in self.goal.refused}
        self.proposals: list[list[Outcome]] = []
        are_sound = len(self.plain) == len(plain)  # or else the rules fail with no edit's help
        safe = {edit for game in (*self.varied, *self.near) for edit in game.edits}
        if are_sound:
            self._blame(varied)
            self.refused |= {e: game.error for game in near for e in game.edits if e not in safe}
        for edits, alike in itertools.groupby(proposed, lambda game: game.edits):
            games = list(alike)
            if are_sound and (errors := [game.error for game in games if game.error]):
                suspects = [edit for edit in edits if edit not in safe] or edits
                self.refused |= dict.fromkeys(suspects, errors[0])
            elif _ended(games):
                self.proposals.append(_ended(games))
        self.failed = [game for game in (*plain, *varied, *near, *proposed) if game.error]

    def _blame(self, varied: list[Outcome]) -> None:
        """Refuse each edit that is in far more of the failed games than chance would put it in."""
        share = 1 / _ODDS
        while failed := [g for g in varied if g.error and not self.refused.keys() & {*g.edits}]:
            counts = Counter(edit for game in failed for edit in game.edits)
            edit, count = (counts.most_common(1) or [(("", 0), 0)])[0]
            if count - len(failed) * share < _GUILT * math.sqrt(len(failed) * share * (1 - share)):
                return
            self.refused[edit] = next(game.error for game in failed if edit in game.edits)

    def is_won(self, game: Outcome) -> bool:
        return self.goal.seat in game.winners if self.goal.seat else bool(game.winners)

    def result(self, game: Outcome) -> float:
        margins = game.details.margins
        return margins[self.goal.seat or game.seats[0]] if self.has_margin else self.is_won(game)

    def wins(self, games: Sequence[Outcome]) -> Estimate | None:
        return rate(sum(map(self.is_won, games)), len(games)) if games else None

    @property
    def is_off(self) -> bool:
        """Whether the rules as they are miss the target, beyond noise."""
        return bool((wins := self.wins(self.plain)) and wins.excludes(self.goal.target))

    def values(self, number: Number) -> list[int]:
        """Those that it may take: none as far out as one that the rules refuse."""
        bad = [value for path, value in self.refused if path == number.path]
        least = max([number.least, *(value + 1 for value in bad if value < number.value)])
        most = min([number.most, *(value - 1 for value in bad if value > number.value)])
        return list(range(least, most + 1))

    def variation(self, seed: int, around: Edits, places: Iterable[int], odds: int) -> Edits:
        """Some edits, with the numbers at these places each moved a step one time in `odds`."""
        edits = dict(around)
        for number in [self.goal.numbers[place] for place in places]:
            draw = Random.derived("vary", seed, number.path).below(odds)
            now = evolve(number, value=edits.pop(number.path, number.value))
            value = tried(now, {0: -1, 1: 1}.get(draw, 0))
            value = value if value in self.values(number) else now.value
            edits |= {number.path: value} if value != number.value else {}
        return tuple(edits.items())

    def steps(self, games: Sequence[Outcome]) -> list[list[float]]:
        edits, numbers = [dict(game.edits) for game in games], self.goal.numbers
        return [[(e.get(n.path, n.value) - n.value) / n.step for n in numbers] for e in edits]

    def search(self) -> Search:
        from .fitting import Search  # which imports numpy, and that is slow

        games = [*self.varied, *self.plain, *self.near]
        results, wins = list(map(self.result, games)), list(map(self.is_won, games))
        return Search(self.steps(games), len(self.varied), results, wins)

    def proposal(self, search: Search) -> tuple[Edits, bool]:
        """The best edits, and whether they are nearly sure to reach the target."""
        numbers, target = self.goal.numbers, self.goal.target
        choices = [[(v - n.value) / n.step for v in self.values(n)] for n in numbers]
        best = search.best(target, choices, self.goal.edits)
        pairs = zip(numbers, best, strict=True)
        edits = tuple((n.path, round(n.value + steps * n.step)) for n, steps in pairs if steps)
        return edits, search.is_within(best, target - TOLERANCE, target + TOLERANCE)


def _ended(games: Sequence[Outcome]) -> list[Outcome]:
    return [game for game in games if not game.error]


def stages(journal: Journal, keep_going: bool) -> Iterator[Stage]:
    """Yield each stage. Its games must be in the journal before the next is asked for."""
    seeds, done = journal.seeds, 0
    games = _Games(journal.up_to(0))

    def batch(
        side: int, edits: Edits = (), places: Sequence[int] = (), odds: int = 1
    ) -> Iterator[Stage]:
        nonlocal done, games
        own = seeds[len(seeds) * done // _BATCHES : len(seeds) * (done + 1) // _BATCHES]
        yield [Task(side, seed, games.variation(seed, edits, places, odds)) for seed in own]
        done, games = done + 1, _Games(journal.up_to(own.stop - seeds.start))

    while done < _BATCHES // 2 and not games.is_off:
        yield from batch(AS_IT_IS)
    for _ in range(_WIDE) if games.plain else ():
        yield from batch(VARIED, (), range(len(games.goal.numbers)), _ODDS)
    while games.is_off and done < _BATCHES - _LAST:
        edits, is_sure = games.proposal(search := games.search())
        if is_sure and not keep_going:
            break
        yield from batch(NEAR, edits, list(search.promising()), _NEAR_ODDS)
    end = min(done + _LAST, _BATCHES)
    while games.is_off and done < end:  # the same edits come again, unless they have failed
        yield from batch(PROPOSED, games.proposal(games.search())[0])


def with_and_without(journal: Journal, seeds: range) -> list[Task]:
    """Games for a second bot: half as the rules are, and half with the last proposal."""
    proposals = _Games(journal).proposals
    edits = proposals[-1][0].edits if proposals else ()
    return [
        Task(PROPOSED, seed, edits) if edits and seed % 2 else Task(AS_IT_IS, seed)
        for seed in seeds
    ]


def change(journal: Journal) -> dict[tuple[str, bool], Estimate]:
    """For a second opinion: what the last proposal adds to a game's result."""
    games, before, after = _Games(journal), Mean(), Mean()
    for mean, some in zip((before, after), (games.plain, *games.proposals[-1:]), strict=False):
        for game in some:
            mean.add(games.result(game))
    if not ((old := before.estimate(CONFIDENCE)) and (new := after.estimate(CONFIDENCE))):
        return {}
    added, reach = new.value - old.value, math.hypot(old.high - old.value, new.high - new.value)
    name = f"What the edits add to the {'margin' if games.has_margin else 'wins'}"
    return {(name, not games.has_margin): Estimate(added, added - reach, added + reach)}


def tuned(journal: Journal) -> Tuning:
    games = _Games(journal)
    goal = games.goal
    last = next((some for some in games.proposals[-1:] if some[0].edits), games.plain)
    numbers = {number.path: number for number in goal.numbers}

    def wins(some: Sequence[Outcome]) -> Wins | None:
        found = games.wins(some)
        return Wins(found.value, found.low, found.high, len(some)) if found else None

    def edit(path: str, value: int, why: str = "") -> Edit:
        old = numbers[path]
        change = f'"{old.told(old.value)}" becomes "{old.told(value)}"'
        return Edit(path, old.value, value, f"{old.title}: {change}.{why and f' {why}'}")

    after = wins(last)
    is_near = after and abs(after.rate - goal.target) <= _FURTHEST  # a few games rule nothing out
    failed = [game for game in games.failed if not games.refused.keys() & {*game.edits}]
    return Tuning(
        seat=goal.seat,
        target=goal.target,
        games=journal.played(),
        edits=[edit(*each) for game in last[:1] for each in game.edits],
        before=wins(games.plain),
        after=after,
        reached=bool(after and after.low <= goal.target <= after.high and is_near),
        measure="margin" if games.has_margin else "wins",
        prices=sorted(_prices(games), key=lambda price: -_clarity(price.worth)),
        left_out=[edit(*each, why) for each, why in games.refused.items()],
        lost=len(games.failed) - len(failed),
        failed=[Failure(game.seed, game.error) for game in failed],
        summary=summarise(journal.about.sides[0], games.plain),
    )


def _prices(games: _Games) -> Iterator[Price]:
    from .fitting import prices

    if len(games.varied) < 10:
        return
    numbers = games.goal.numbers
    level = level_for(len(numbers))
    z = t_for(NormalDist().inv_cdf((1 + level) / 2), 3 * len(games.varied) // 4)
    results = list(map(games.result, games.varied))
    for number, found in zip(numbers, prices(games.steps(games.varied), results), strict=True):
        if found:
            worth, reach = found[0] / number.step, z * found[1] / number.step
            worth = -worth if number.value < 0 else worth  # its label tells it with no sign
            label = f"{number.title}: {number.told(number.value, '[{}]')}"
            yield Price(
                number.path, label, number.value, Estimate(worth, worth - reach, worth + reach)
            )


def _clarity(worth: Estimate) -> float:
    return abs(worth.value) / (worth.high - worth.low)
