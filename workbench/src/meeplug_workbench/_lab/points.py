"""Where points come from, and how often things happen. Each figure is a mean for one game."""

from collections import Counter, defaultdict
from itertools import accumulate, pairwise

from attrs import frozen

from .about import Card, Named, Side
from .intervals import CONFIDENCE, Estimate, Mean
from .playing import Outcome
from .watching import Source


@frozen
class Income:
    """What a rule, or a card of this `kind`, brings a seat."""

    id: str
    title: str
    kind: str
    mean: float


@frozen
class Score:
    """A seat's final score, which its `sources` add up to.

    `course` has it after each round. A game that has ended counts with its final score.
    """

    seat: str
    mean: float
    interval: Estimate | None
    sources: list[Income]
    course: list[float]


@frozen
class Use(Named):
    """How often a card is `drawn` into a hand, is `played`, and the `points` that it scores."""

    drawn: float
    played: float
    points: float


@frozen
class Count:
    """How often an event is announced, and in how many `games` it is at all."""

    id: str
    mean: float
    games: int


class PointTally:
    def __init__(self, side: Side) -> None:
        self._side, self._games = side, 0
        self._scores = defaultdict[str, Mean](Mean)
        self._gains = Counter[tuple[str, int]]()  # by seat and round
        self._sources = Counter[Source]()
        self._drawn, self._played = Counter[Card](), Counter[Card]()
        self._events, self._games_with = Counter[str](), Counter[str]()

    def add(self, outcome: Outcome) -> None:
        details, self._games = outcome.details, self._games + 1
        for seat, score in details.scores.items():
            self._scores[seat].add(score)
            for round, (before, after) in enumerate(pairwise([0, *details.course[seat]])):
                self._gains[seat, round] += after - before
        self._sources.update(dict(details.sources))
        self._drawn.update(dict(details.drawn))
        self._played.update((kind, name) for kind, name, _ in outcome.plays)
        self._events.update(details.events)
        self._games_with.update(details.events.keys())

    def scores(self) -> list[Score]:
        return [self._score(seat) for seat in self._side.seats if seat in self._scores]

    def _score(self, seat: str) -> Score:
        final = self._scores[seat]
        sources = [
            Income(name, self._title(name, kind), kind, total / final.count)
            for (its_seat, name, kind), total in sorted(self._sources.items())
            if its_seat == seat
        ]
        gains = [total for (its, _), total in sorted(self._gains.items()) if its == seat]
        course = [total / final.count for total in accumulate(gains)]
        sources.sort(key=lambda income: -income.mean)
        return Score(seat, final.value, final.estimate(CONFIDENCE), sources, course)

    def _title(self, name: str, kind: str) -> str:
        if kind:
            return self._side.cards()[kind, name].title
        if name in self._side.seats:
            return "The seat's own rules"
        titles = (entry.title for entry in self._side.entries if entry.id == name)
        return next(titles, name[:1].upper() + name[1:].replace("-", " ") or "Other")

    def uses(self) -> list[Use]:
        """The best scorers first, and then the most played."""
        points, cards, found = Counter[Card](), self._side.cards(), []
        for (_, name, kind), total in self._sources.items():
            points[kind, name] += total
        for card in sorted({*self._drawn, *self._played}) if self._events else ():
            means = (counts[card] / self._games for counts in (self._drawn, self._played, points))
            found.append(Use(*card, cards[card].title, cards[card].provenance, *means))
        return sorted(found, key=lambda use: (-use.points, -use.played))

    def counts(self) -> list[Count]:
        events = sorted(self._events.items(), key=lambda pair: (-pair[1], pair[0]))
        return [Count(name, total / self._games, self._games_with[name]) for name, total in events]
