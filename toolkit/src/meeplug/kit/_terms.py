"""Which areas, how many, and on what condition. They hold one another, so they share a module.

Each lists its `tests` or `parts` once, so a key that is left out costs nothing in play.
The kit's classes that cache anything have no slots, since attrs would then slow every attribute.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from attrs import Factory, evolve, field, frozen

from meeplug import (
    AreaId,
    Board,
    CardKind,
    CounterKind,
    Figure,
    PileKind,
    Ref,
    Rules,
    Term,
    slug,
    unknown,
)

from . import _events, _phrasing
from ._happenings import Happening
from ._notes import Pointed, counters_on, last_left, last_noted, pointed_seat
from ._numbers import (
    counter_names,
    distances,
    figure_number,
    figure_number_problems,
    number_hooks,
    parameters,
)
from ._phrasing import Counted
from ._pieces import (
    HIDDEN,
    Cards,
    FigureId,
    Figures,
    MarkId,
    Name,
    Test,
    TokenId,
    best_of,
    marks_fit,
    only_one,
)
from ._vocabulary import Source, here, hook_name, placed_in, used_by, words


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Areas(Term):
    """Which areas: those in `scope` that meet every key that is given.

    `nearby` are the neighbours of here, and `within` counts steps from here, which it includes.
    `chosen` is the one that `remember` has noted, and `last` is where such an event last was.
    `left` is the one that this card has last moved from.
    `token` asks for any one of those kinds, `figure` for one of that kind, and `with` and `without`
    for any such figures. Of those that are left, `most` and `least` keep the ones that lead.
    """

    scope: Literal["here", "anywhere", "elsewhere", "nearby", "chosen", "left"] = "anywhere"
    within: int | None = None
    named: tuple[AreaId, ...] = ()
    but: tuple[AreaId, ...] = ()
    next_to: AreaId | None = None
    token: tuple[TokenId, ...] = ()
    figure: FigureId | None = None
    marked: tuple[MarkId, ...] = ()
    unmarked: tuple[MarkId, ...] = ()
    with_: Figures | None = None
    without: Figures | None = None
    if_: Condition | None = None
    last: Happening | None = None
    most: Count | None = None
    least: Count | None = None

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        return {"scope": word}

    def tests(self) -> Iterator[Test[str]]:
        """What an area must pass, `most` and `least` aside."""
        if self.scope == "here":
            yield lambda game, source, area: area == (source.area or here(game, source))
        elif self.scope == "elsewhere":
            yield lambda game, source, area: area != here(game, source)
        elif self.scope == "nearby":
            yield lambda game, source, area: _borders(game, source, here(game, source), area)
        elif self.scope == "chosen":
            yield lambda game, source, area: area == last_noted(game, source, "area")
        elif self.scope == "left":
            yield lambda game, source, area: area == last_left(game, source)
        if (steps := self.within) is not None:
            yield lambda g, s, area: distances(g, here(g, s), s.owner).get(area, steps + 1) <= steps
        if self.named:
            yield lambda game, source, area: area in self.named
        if self.but:
            yield lambda game, source, area: area not in self.but
        if self.token:
            yield self._has_token
        if self.figure:
            yield lambda game, source, area: self.figure in [f.kind for f in game.figures(area)]
        if self.next_to:
            yield lambda game, source, area: _borders(game, source, self.next_to, area)
        if self.marked or self.unmarked:
            yield lambda game, source, area: marks_fit(
                game.area(area).marks, self.marked, self.unmarked
            )
        if present := self.with_:
            yield lambda game, source, area: present.any_in(game, source, area)
        if absent := self.without:
            yield lambda game, source, area: not absent.any_in(game, source, area)
        if latest := self.last:
            yield lambda game, source, area: area == latest.last_area(game, source)
        if self.if_:
            yield self.if_.holds

    @functools.cached_property
    def _tests(self) -> tuple[Test[str], ...]:
        return tuple(self.tests())

    def _has_token(self, game: Board, source: Source, area: str) -> bool:
        for token in self.token:  # noqa: SIM110 - a generator would double the cost
            if game.tokens(token, area):
                return True
        return False

    @functools.cached_property
    def is_everywhere(self) -> bool:
        """Whether it leaves no area out."""
        return not (self._tests or self.most or self.least)

    @property
    def is_narrow(self) -> bool:
        """Whether it is neither just "here" nor "anywhere", one of which every effect assumes."""
        return bool(len(self._tests) > (self.scope == "here") or self.most or self.least)

    def figures_in(
        self, game: Board, source: Source, figures: Figures, purpose: str | None = None
    ) -> list[Figure]:
        """Such figures in these areas. Unless it `is_narrow`, one that is pointed at counts."""
        found = figures.find(game, source, areas := self.find(game, source), purpose)
        is_tested = figures.is_pointer and self.is_narrow
        return [figure for figure in found if figure.area in areas] if is_tested else found

    def include(self, game: Board, source: Source, area: str) -> bool:
        """Whether an area is one of these."""
        for test in self._tests:
            if not test(game, source, area):
                return False
        return not (self.most or self.least) or area in self.find(game, source)

    def find(self, game: Board, source: Source) -> list[str]:
        """These areas, in order."""
        local = self.scope == "here" and source.area
        found = ([local] if local in game.areas else []) if local else list(game.areas)
        for test in self._tests:
            found = [area for area in found if test(game, source, area)]
        if count := self.most or self.least:
            return best_of(found, lambda area: count.of(game, source, area), bool(self.most))
        return found

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        if self.scope not in ("anywhere", "chosen", "left") or self.within is not None:
            yield "here"

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        """What it supplies to the terms under each of its keys."""
        return dict.fromkeys(("if_", "most", "least"), ("here",))

    def adjectives(self, rules: Rules) -> list[str]:
        """A game's own words for them, such as "Populous"."""
        return []

    def describe(self, rules: Rules, lead: str = "in", article: str = "any") -> str:
        """A phrase such as "in any region with a Noble token", or just "here"."""
        return _phrasing.areas(self, rules, lead, article)

    def check(self, rules: Rules) -> Iterator[str]:
        return only_one(self, "most", "least")


def _borders(game: Board, source: Source, origin: str | None, area: str) -> bool:
    if origin is None or origin not in game.areas:
        return False
    return area in words(game.rules).neighbours(game, origin, source.owner)


HERE, ANYWHERE = Areas(scope="here"), Areas()
type Part = Callable[[Board, Source, Sequence[str]], int]


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Count(Term):
    """A number: the sum of all that is named, here or in `where`, less `minus`, by `every`.

    `cards` are those in play, or else those in `pile`. `held` are the figures on this card. `pile`
    and `counter` are yours or the table's. `number` is any that the game has, or the name of the
    counters on this card; it is `of` some figures if it is theirs. `that` is an event's amount,
    such as its hits. `round` is the round's number. `players` may be a condition that each must
    meet. `distance` is the steps to there from here.
    It can be counted `for` another player as "you", or for all rivals together. `holding`
    are tokens that you keep. With `kinds`, tokens and figures count once for each kind.
    """

    tokens: tuple[TokenId, ...] = ()
    figures: Figures | None = None
    cards: Cards | None = None
    held: bool = False
    holding: tuple[TokenId, ...] = ()
    kinds: bool = False
    pile: Annotated[str, Ref("pile")] | None = None
    counter: Annotated[str, Ref("counter")] | None = None
    number: Name | None = None
    of_: Figures | None = None
    events: Happening | None = None
    areas: Areas | None = None
    players: bool | Condition = False
    distance: bool = False
    round: bool = False
    that: bool = False
    where: Areas | None = None
    for_: Pointed | Literal["that", "enemy"] | None = None
    minus: Count | None = None
    every: int = 1
    bound: int = field(default=0, eq=False, metadata=HIDDEN)  # the amount of `that`
    bound_seat: str = field(default="", eq=False, metadata=HIDDEN)

    def parts(self) -> Iterator[Part]:
        """What is added up, each over some areas."""
        if self.holding:
            yield lambda g, source, areas: sum(
                g.tokens(t, None, source.owner) for t in self.holding
            )
        if self.kinds:
            yield self._kinds
        elif self.tokens:
            yield lambda game, s, areas: sum(
                [game.tokens(t, a) for a in areas for t in self.tokens]
            )
        if (figures := self.figures) and not self.kinds:
            # With nothing asked of it, a figure that is pointed at counts only while it lives.
            asked = figures.is_pointer and (
                len(list(figures.tests())) > 1 or figures.whose != "any"
            )
            find = figures.recall if asked else figures.find
            yield lambda g, s, areas: sum(
                not self.where or f.area in areas for f in find(g, s, areas)
            )
        if (cards := self.cards) and not self.pile:
            yield lambda g, s, areas: sum(c.area in (None, *areas) for c in cards.find(g, s, areas))
        if self.held:
            yield _held
        if self.pile or self.counter:
            yield self._belongings
        if self.number:
            yield self._number
        if self.events:
            yield self._events
        if places := self.areas:
            yield lambda game, source, areas: len(places.find(game, source))
        if isinstance(terms := self.players, Condition):
            yield lambda g, s, areas: sum(
                terms.holds(g, used_by(s, seat), areas[0] if len(areas) == 1 else None)
                for seat in g.seats
            )
        if self.distance:
            yield lambda g, s, areas: min(
                (distances(g, here(g, s), s.owner).get(area, 0) for area in areas), default=0
            )
        if self.players is True:
            yield lambda game, source, areas: len(game.seats)
        if self.round:
            yield lambda game, source, areas: game.round
        if self.that:
            yield lambda game, source, areas: self.bound

    @functools.cached_property
    def _parts(self) -> tuple[Part, ...]:
        return tuple(self.parts())

    @property
    def asks_numbers(self) -> bool:
        """Whether it asks a hook, which might in turn ask it."""
        return self.number is not None

    def _kinds(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        tokens = sum(any(game.tokens(token, area) for area in areas) for token in self.tokens)
        figures = self.figures.find(game, source, areas) if self.figures else ()
        return tokens + len({figure.kind for figure in figures})

    def _belongings(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        total = 0
        if self.pile:
            shared = game.content(PileKind)[self.pile].shared
            cards = game.pile(self.pile, None if shared else source.owner)
            total += sum(not self.cards or self.cards.include(game, source, card) for card in cards)
        if self.counter:
            shared = game.content(CounterKind)[self.counter].shared
            total += game.count(None if shared else source.owner, self.counter)
        return total

    def _number(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        name = self.number or ""
        if self.of_:
            return sum(
                figure_number(game, source, f, name) for f in self.of_.recall(game, source, areas)
            )
        if name in counter_names(game.rules):
            return counters_on(game, source)[name]
        given = {"area": areas, "seat": [source.owner] if source.owner else []}
        every = itertools.product(*[given[each] for each in parameters(game.rules, name)])
        return sum(int(game.ask(hook_name(name), *arguments) or 0) for arguments in every)

    def _events(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        assert self.events is not None
        if len(areas) == len(game.areas) or not _events.has_place(game.rules, self.events.event):
            return self.events.count(game, source, None)
        return sum(self.events.count(game, source, area) for area in areas)

    def _as_others(self, game: Board, source: Source) -> list[Source]:
        if self.for_ == "enemy":
            return [used_by(source, seat) for seat in game.seats if seat != source.owner]
        seat = (
            self.bound_seat if self.for_ == "that" else pointed_seat(game, source, self.for_ or "")
        )
        return [used_by(source, seat)] if seat else []

    def of(self, game: Board, source: Source, area: str | None) -> int:
        """The number in an area, or with None on the whole map."""
        areas: Sequence[str]
        if self.where:
            there = placed_in(source, area) if area else source
            areas, source = self.where.find(game, there), there if self.distance else source
        else:
            areas = (area,) if area else tuple(game.areas)
        total = 0
        for whose in self._as_others(game, source) if self.for_ else (source,):
            for part in self._parts:
                total += part(game, whose, areas)
        if self.minus:
            total = max(total - self.minus.of(game, source, area), 0)
        return total // self.every

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        if self.that:
            yield "amount"
        if self.distance:
            yield "here"
        if self.for_ == "that":
            yield "doer"
        if self.for_:
            return
        if self.holding:
            yield "you"
        for kind, name in (("pile", self.pile), ("counter", self.counter)):
            if name and not getattr(rules.content(kind)[name], "shared", False):
                yield "you"
        if self.number in counter_names(rules) and not self.of_:
            yield "memory"
        if self.number and not self.of_ and "seat" in parameters(rules, self.number):
            yield "you"

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        """What it supplies to the terms under each of its keys."""
        keys = ("figures", "cards", "events", "players") if self.for_ else ("players",)
        return dict.fromkeys(keys, ("you",))

    def nouns(self, rules: Rules) -> Iterator[Counted]:
        """The words for each of its parts."""
        return _phrasing.counted_parts(self, rules)

    def describe(self, rules: Rules, several: bool = False) -> str:
        """Such as "Noble token or Hero token"."""
        return _phrasing.things(self, rules, several, "")

    def check(self, rules: Rules) -> Iterator[str]:
        if not self._parts:
            yield "it counts nothing; give it tokens, figures, a counter or the like"
        if self.pile and self.cards and rules.content(PileKind)[self.pile].visible != "all":
            yield f"that would tell everyone what lies hidden in '{self.pile}'; leave `cards` out"
        if not self.every:
            yield "every must be 1 or more"
        if self.of_:
            yield from figure_number_problems(rules, self.number)
            if not self.number:
                yield '`of` goes with a number, such as number = "wounds"'
        elif self.number and self.number not in (
            known := (*number_hooks(rules, "area", "seat"), *counter_names(rules))
        ):
            theirs = not list(figure_number_problems(rules, self.number))
            advice = f'{self.number} is a figure\'s number; say whose, as in of = "this"'
            yield advice if theirs else unknown("number", self.number, known)
        if self.events and isinstance(self.events.by, Figures) and self.events.by.which != "you":
            yield 'past events are remembered by player; write by = "own", "enemy" or "any"'


def _held(game: Board, source: Source, areas: Sequence[str]) -> int:
    """Those that the card keeps off the map, and those on the map that it has taken hold of."""
    memory = getattr(game.card(source.id), "memory", ())
    return len(game.held(source.id)) + sum(game.figure(name) is not None for name in memory)


def _usual_least(condition: Condition) -> int:
    others = condition.more_than or condition.fewer_than or condition.equal_to
    return int(condition.at_most is None and not (others or condition.as_many_as))


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Condition(Term):
    """Something that must hold here. Every key that is given must hold.

    `count` must be 1 or more, unless `at-least`, `at-most`, `more-than`, `fewer-than`, `equal-to`
    or `as-many-as`, which means at least that, says otherwise.
    No other player has more than you of `most`, or less of `least`; or than "that"
    player, if the count is `for` them. You have the card `has` in play. `here` is one of those
    areas, and `phase` is running.
    """

    count: Count | None = None
    at_most: int | None = None
    more_than: Count | None = None
    fewer_than: Count | None = None
    equal_to: Count | None = None
    as_many_as: Count | None = None
    at_least: int = Factory(_usual_least, takes_self=True)
    most: Count | None = None
    least: Count | None = None
    has: Name | None = None
    here: Areas | None = None
    phase: str | None = None
    all: tuple[Condition, ...] = ()
    any: tuple[Condition, ...] = ()
    not_: Condition | None = None

    def tests(self) -> Iterator[Test[str | None]]:
        """What must be true, of an area or with None of the whole map."""
        if self.count:
            yield self._count_fits
        if self.most or self.least:
            yield self._leads
        if self.has:
            yield self._has_card
        if places := self.here:
            yield lambda game, source, area: area and places.include(game, source, area)
        if self.phase:
            prefix = f"{phase_id(self.phase)}."
            yield lambda game, source, area: f"{game.phase}.".startswith(prefix)
        yield from (part.holds for part in self.all)
        if self.any:
            yield lambda game, source, area: any(c.holds(game, source, area) for c in self.any)
        if ruled_out := self.not_:
            yield lambda game, source, area: not ruled_out.holds(game, source, area)

    @functools.cached_property
    def _tests(self) -> tuple[Test[str | None], ...]:
        return tuple(self.tests())

    def _count_fits(self, game: Board, source: Source, area: str | None) -> bool:
        assert self.count is not None
        count = self.count.of(game, source, area)
        if count < self.at_least or (self.at_most is not None and count > self.at_most):
            return False
        if self.more_than and count <= self.more_than.of(game, source, area):
            return False
        if self.as_many_as and count < self.as_many_as.of(game, source, area):
            return False
        if self.equal_to and count != self.equal_to.of(game, source, area):
            return False
        return not self.fewer_than or count < self.fewer_than.of(game, source, area)

    def _has_card(self, game: Board, source: Source, area: str | None) -> bool:
        cards = sum(game.cards_by_area.values(), ())
        return any((card.name, card.owner) == (self.has, source.owner) for card in cards)

    def _leads(self, game: Board, source: Source, area: str | None) -> bool:
        count, seat = self.most or self.least, source.owner
        if count and count.for_ == "that":
            count, seat = evolve(count, for_=None), count.bound_seat
        most, least = (count, None) if self.most else (None, count)
        return seat in leaders(game, source, area, game.seats, most, least)

    def holds(self, game: Board, source: Source, area: str | None) -> bool:
        """Whether it holds in an area, or with None on the whole map."""
        for test in self._tests:  # noqa: SIM110 - a generator would double the cost
            if not test(game, source, area):
                return False
        return True

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        if self.most or self.least or self.has:
            yield "you"
        if self.here:
            yield "here"

    def clauses(self, rules: Rules) -> Iterator[str]:
        """The words for each of its tests but `not`, as they are said of "here"."""
        return _phrasing.clauses(self, rules)

    def describe(self, rules: Rules, here: bool = False) -> str:
        """A clause, such as "there is a Noble token there"."""
        return _phrasing.condition(self, rules, here)

    def check(self, rules: Rules) -> Iterator[str]:
        yield from only_one(self, "most", "least")
        if not self.count and not _usual_least(self):
            yield "at-most, more-than, fewer-than, equal-to and as-many-as go with count"
        if self.at_most is not None and self.at_most < self.at_least:
            yield f"no count is at least {self.at_least} and at most {self.at_most}"
        cards = [entry.id for entry in rules.entries() if isinstance(entry, CardKind)]
        if self.has and self.has not in cards:
            yield unknown("card", self.has, cards)
        if self.phase and phase_id(self.phase) not in rules.phases:
            yield unknown("phase", self.phase, rules.phases)


def leaders(
    game: Board,
    source: Source,
    area: str | None,
    seats: Sequence[str],
    most: Count | None,
    least: Count | None,
) -> list[str]:
    """Those of some seats that have the most or the least of a count, each as "you"."""
    if not (count := most or least):
        return list(seats)
    return best_of(seats, lambda seat: count.of(game, used_by(source, seat), area), bool(most))


def phase_id(name: str) -> str:
    return ".".join(map(slug, name.split(".")))
