"""The parts that effects share: which areas, figures and events, how many, on what condition.

They hold one another, so they are in one module; `_phrasing` has their wording. Each lists its
`tests` or `parts` once, so a key that is left out costs nothing in play, and a game adds its own.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from attrs import Factory, evolve, field, frozen

from meeplug import (
    AreaId,
    Board,
    CardKind,
    CounterKind,
    Event,
    Figure,
    FigureKind,
    PileKind,
    Ref,
    Rules,
    Term,
    hooks,
    slug,
    unknown,
)

from . import _events, _phrasing
from ._numbers import distances, figure_number, figure_number_problems, number_hooks, parameters
from ._phrasing import Counted
from ._vocabulary import Source, here, hook_name, words

T = TypeVar("T")
Name: TypeAlias = Annotated[str, Ref()]
TokenId: TypeAlias = Annotated[str, Ref("token")]
FigureId: TypeAlias = Annotated[str, Ref("figure")]
MarkId: TypeAlias = Annotated[str, Ref("mark")]
Whose: TypeAlias = Literal["own", "enemy", "any"]
Period: TypeAlias = Literal["turn", "round", "game"]
Test: TypeAlias = Callable[[Board, Source, T], Any]
HIDDEN = {"hidden": True}  # for a key that play fills in, and that the reference leaves out
POINTERS = ("this", "you", "that", "doer")


def is_of(whose: str, side: str | None, source: Source) -> bool:
    """Whether a seat is `own`, `enemy` or `any`, as a card or figure sees it."""
    return whose == "any" or (side == source.owner) == (whose == "own")


def _best(items: Sequence[T], value: Callable[[T], int], most: bool) -> list[T]:
    values = [value(item) for item in items]
    best = (max if most else min)(values, default=0)
    return [item for item, its in zip(items, values, strict=True) if its == best]


def _only_one(term: Term, *keys: str) -> Iterator[str]:
    if sum(getattr(term, key) is not None for key in keys) > 1:
        yield f"give {' or '.join(keys)}, not both"


@frozen(kw_only=True)
class Areas(Term):
    """Which areas: those in `scope` that meet every key that is given.

    `nearby` are the neighbours of here, and `within` counts steps from here, which it includes.
    `token` asks for any one of those kinds, `figure` for one of that kind, and `with` and `without`
    for any such figures. Of those that are left, `most` and `least` keep the ones that lead.
    """

    scope: Literal["here", "anywhere", "elsewhere", "nearby"] = "anywhere"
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
            yield lambda game, source, area: _marks_fit(self, game.area(area).marks)
        if present := self.with_:
            yield lambda game, source, area: present.any_in(game, source, area)
        if absent := self.without:
            yield lambda game, source, area: not absent.any_in(game, source, area)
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

    def include(self, game: Board, source: Source, area: str) -> bool:
        """Whether an area is one of these."""
        for test in self._tests:
            if not test(game, source, area):
                return False
        return not (self.most or self.least) or area in self.find(game, source)

    def find(self, game: Board, source: Source) -> list[str]:
        """These areas, in order."""
        local = self.scope == "here" and source.area
        found = [local] * (local in game.areas) if local else list(game.areas)
        for test in self._tests:
            found = [area for area in found if test(game, source, area)]
        if count := self.most or self.least:
            return _best(found, lambda area: count.of(game, source, area), bool(self.most))
        return found

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        yield from ["here"] * (self.scope != "anywhere" or self.within is not None)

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
        return _only_one(self, "most", "least")


def _borders(game: Board, source: Source, origin: str | None, area: str) -> bool:
    if origin is None or origin not in game.areas:
        return False
    return area in words(game.rules).neighbours(game, origin, source.owner)


def _marks_fit(term: Areas | Figures, marks: tuple[str, ...]) -> bool:
    wanted = not term.marked or any(mark in marks for mark in term.marked)
    return wanted and not any(mark in marks for mark in term.unmarked)


@frozen(kw_only=True)
class Figures(Term):
    """Which figures: those that meet every key that is given. One word stands for its key.

    `which` is `this` figure, which bears the effect; `you`, where a player is a figure; any `other`
    than those; `that` one, which an event or a choice is about; or the `doer` of an event.
    `alike` asks for this figure's kind. `at-least` and `at-most` compare its numbers, and `most`
    and `least` keep those that lead in one: `wounds`, `distance`, or any that the game has.
    """

    whose: Whose = "any"
    which: Literal["any", "this", "you", "other", "that", "doer"] = "any"
    kind: tuple[FigureId, ...] = ()
    but: tuple[FigureId, ...] = ()
    tag: tuple[Name, ...] = ()
    alike: bool = False
    marked: tuple[MarkId, ...] = ()
    unmarked: tuple[MarkId, ...] = ()
    wounded: bool | None = None
    at_least: Mapping[Name, int] = field(factory=dict, hash=False)
    at_most: Mapping[Name, int] = field(factory=dict, hash=False)
    most: Name | None = None
    least: Name | None = None
    bound: str = field(default="", eq=False, metadata=HIDDEN)  # the id of `that` or the `doer`

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        if word in (*POINTERS, "other"):
            return {"which": word, "whose": "any"}
        return (
            {"whose": word} if word in ("own", "enemy", "any") else {"kind": word, "whose": "any"}
        )

    def tests(self) -> Iterator[Test[Figure]]:
        """What a figure must pass, `whose`, `most` and `least` aside."""
        if self.kind:
            yield lambda game, source, figure: figure.kind in self.kind
        if self.which in ("that", "doer"):
            yield lambda game, source, figure: figure.id == self.bound
        elif self.which == "this":
            yield lambda game, source, figure: figure.id == source.id
        elif self.which == "you":
            yield _is_you
        elif self.which == "other":
            yield lambda game, source, f: f.id != source.id and not _is_you(game, source, f)
        if self.but:
            yield lambda game, source, figure: figure.kind not in self.but
        if self.tag:
            yield lambda game, source, figure: {*self.tag}.intersection(game.entry(figure).tags)
        if self.alike:
            yield lambda game, source, figure: figure.kind == source.name
        if self.marked or self.unmarked:
            yield lambda game, source, figure: _marks_fit(self, figure.marks)
        if self.wounded is not None:
            yield lambda game, source, figure: bool(figure.wounds) == self.wounded
        if self.at_least or self.at_most:
            yield self._numbers_fit

    @functools.cached_property
    def _tests(self) -> tuple[Test[Figure], ...]:
        return tuple(self.tests())

    def _numbers_fit(self, game: Board, source: Source, figure: Figure) -> bool:
        value = functools.partial(figure_number, game, source, figure)
        low = any(value(name) < least for name, least in self.at_least.items())
        return not low and all(value(name) <= most for name, most in self.at_most.items())

    @property
    def is_pointer(self) -> bool:
        """Whether it means one certain figure, wherever that is."""
        return self.which in POINTERS

    @property
    def is_by_kind(self) -> bool:
        """Whether all figures of a kind and owner are alike to it."""
        ranked = self.most or self.least or self.at_least or self.at_most
        varying = self.marked or self.unmarked or self.wounded is not None
        return self.which == "any" and not (ranked or varying)

    def _passes(self, game: Board, source: Source, figure: Figure, purpose: str | None) -> bool:
        for test in self._tests:
            if not test(game, source, figure):
                return False
        if self.whose == "any":
            return True
        side = hooks.controller(game, figure, purpose) if purpose else figure.owner
        return (side == source.owner) == (self.whose == "own")

    def include(
        self, game: Board, source: Source, figure: Figure, purpose: str | None = None
    ) -> bool:
        """Whether a figure is one of these: by its owner, or by its controller for a purpose."""
        if self.most or self.least:
            return any(one.id == figure.id for one in self.find(game, source, game.areas, purpose))
        return self._passes(game, source, figure, purpose)

    def find(
        self, game: Board, source: Source, areas: Iterable[str], purpose: str | None = None
    ) -> list[Figure]:
        """Those in these areas. One that `which` points at is found wherever it is."""
        absent = words(game.rules).absent
        found = [
            figure
            for area in (game.areas if self.is_pointer else areas)
            for figure in game.figures(area)
            if absent not in figure.marks and self._passes(game, source, figure, purpose)
        ]
        if name := self.most or self.least:
            return _best(found, lambda one: figure_number(game, source, one, name), bool(self.most))
        return found

    def any_in(self, game: Board, source: Source, area: str) -> bool:
        """Whether one of all those on the map is in an area."""
        areas = game.areas if self.most or self.least else (area,)
        return any(figure.area == area for figure in self.find(game, source, areas))

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        yield from [self.which] * self.is_pointer + ["this"] * self.alike
        yield from ["you"] * (self.whose != "any")
        yield from ["here"] * ("distance" in (self.most, self.least, *self.at_least, *self.at_most))

    def names(self, rules: Rules) -> list[str]:
        """A game's own nouns for them, such as "Warrior", if no kind or tag is given."""
        return []

    def adjectives(self, rules: Rules) -> list[str]:
        """A game's own words for them, such as "sleeping"."""
        return []

    def noun(self, rules: Rules, several: bool = False) -> str:
        """Such as "Cultist or Warrior"."""
        return _phrasing.figure_noun(self, rules, several)

    def describe(self, rules: Rules, several: bool = False) -> str:
        """Such as "enemy Cultist", "figure of yours" or "this creature"."""
        return _phrasing.figures(self, rules, several)

    def check(self, rules: Rules) -> Iterator[str]:
        yield from _only_one(self, "most", "least")
        yield from figure_number_problems(
            rules, self.most, self.least, *self.at_least, *self.at_most
        )
        tags = [tag for kind in rules.content(FigureKind).values() for tag in kind.tags]
        yield from (unknown("tag", tag, tags) for tag in self.tag if tag not in tags)
        if self.which == "you" and not words(rules).pieces:
            yield 'no figure is "you" in this game; for your figures, write "own"'


def _is_you(game: Board, source: Source, figure: Figure) -> bool:
    if figure.owner != source.owner or figure.owner is None:
        return False
    piece = words(game.rules).piece(game, source.owner)
    return piece.id == figure.id if piece else figure.kind == source.owner


HERE, ANYWHERE, OWN = Areas(scope="here"), Areas(), Figures(whose="own")


@frozen(kw_only=True)
class Happening(Term):
    """Which events: those of one name, `by` someone, about some `figures`, somewhere.

    `by` is `own`, `enemy` or `any` for a player, or else figures. `what` and `cause` narrow an
    event that has them. A count looks `within` this turn, round or game.
    """

    event: Name
    by: Whose | Figures = "any"
    figures: Figures | None = None
    what: tuple[Name, ...] = ()
    cause: tuple[Name, ...] = ()
    within: Period = "round"

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        return {"event": word}

    @functools.cached_property
    def hook(self) -> str:
        """The hook that announces them."""
        return _events.hook_of(self.event)

    def matches(self, game: Board, source: Source, event: Event) -> bool:
        """Whether an event of its hook is one of these, wherever it took place."""
        if not _events.has_sign(self.event, event):
            return False
        if isinstance(self.by, Figures):
            doer = _events.doer(game, event)
            if doer is None or not self.by.include(game, source, doer):
                return False
        elif not is_of(self.by, event.seat, source) and _events.is_deed(
            game.rules, self.event, event
        ):
            return False
        if self.figures and not (event.figure and self.figures.include(game, source, event.figure)):
            return False
        if self.what and event.what not in self.what:
            return False
        return not self.cause or event.cause in self.cause

    def count(self, game: Board, source: Source, area: str | None) -> int:
        """How many there have been in an area, or anywhere."""
        period = {"this_turn": self.within == "turn", "whole_game": self.within == "game"}
        return sum(
            area is None or _events.area_of(self.event, event) in (None, area)
            for event in game.events(None, **period)
            if event.name == self.hook and self.matches(game, source, event)
        )

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        yield from ["you"] * (self.by in ("own", "enemy") and _events.has_doer(rules, self.event))

    def check(self, rules: Rules) -> Iterator[str]:
        return _events.problems(self, rules)


Part: TypeAlias = Callable[[Board, Source, Sequence[str]], int]


@frozen(kw_only=True)
class Count(Term):
    """A number: the sum of all that is named, here or in `where`, divided by `every`.

    `cards` are those in play, and `held` the figures on this card. `pile` and `counter` are yours
    or the table's. `number` is any that the game has, `of` some figures if it is theirs. `that` is
    an event's amount, such as its hits. `round` is the round's number.
    """

    tokens: tuple[TokenId, ...] = ()
    figures: Figures | None = None
    cards: Whose | None = None
    held: bool = False
    pile: Annotated[str, Ref("pile")] | None = None
    counter: Annotated[str, Ref("counter")] | None = None
    number: Name | None = None
    of_: Figures | None = None
    events: Happening | None = None
    areas: Areas | None = None
    players: bool = False
    round: bool = False
    that: bool = False
    where: Areas | None = None
    every: int = 1
    bound: int = field(default=0, eq=False, metadata=HIDDEN)  # the amount of `that`

    def parts(self) -> Iterator[Part]:
        """What is added up, each over some areas."""
        if self.tokens:
            yield lambda game, s, areas: sum(
                [game.tokens(t, a) for a in areas for t in self.tokens]
            )
        if figures := self.figures:
            yield lambda game, source, areas: len(figures.find(game, source, areas))
        if whose := self.cards:
            yield lambda g, s, areas: sum(
                is_of(whose, c.owner, s) for a in areas for c in g.cards(a)
            )
        if self.held:
            yield lambda game, source, areas: len(game.held(source.id))
        if self.pile or self.counter:
            yield self._belongings
        if self.number:
            yield self._number
        if self.events:
            yield self._events
        if places := self.areas:
            yield lambda game, source, areas: len(places.find(game, source))
        if self.players or self.round or self.that:
            yield (
                lambda g, s, areas: len(g.seats) * self.players + g.round * self.round + self.bound
            )

    @functools.cached_property
    def _parts(self) -> tuple[Part, ...]:
        return tuple(self.parts())

    @property
    def asks_numbers(self) -> bool:
        """Whether it asks a hook, which might in turn ask it."""
        return self.number is not None

    def _belongings(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        total = 0
        if self.pile:
            shared = game.content(PileKind)[self.pile].shared
            total += len(game.pile(self.pile, None if shared else source.owner))
        if self.counter:
            shared = game.content(CounterKind)[self.counter].shared
            total += game.count(None if shared else source.owner, self.counter)
        return total

    def _number(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        name = self.number or ""
        if self.of_:
            return sum(
                figure_number(game, source, f, name) for f in self.of_.find(game, source, areas)
            )
        given = {"area": areas, "seat": [source.owner] if source.owner else []}
        every = itertools.product(*[given[each] for each in parameters(game.rules, name)])
        return sum(int(game.ask(hook_name(name), *arguments) or 0) for arguments in every)

    def _events(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        assert self.events is not None
        if len(areas) == len(game.areas) or not _events.has_place(game.rules, self.events.event):
            return self.events.count(game, source, None)
        return sum(self.events.count(game, source, area) for area in areas)

    def of(self, game: Board, source: Source, area: str | None) -> int:
        """The number in an area, or with None on the whole map."""
        areas: Sequence[str]
        if self.where:
            areas = self.where.find(game, evolve(source, area=area) if area else source)
        else:
            areas = (area,) if area else tuple(game.areas)
        total = 0
        for part in self._parts:
            total += part(game, source, areas)
        return total // self.every

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        yield from ["amount"] * self.that
        for kind, name in (("pile", self.pile), ("counter", self.counter)):
            if name and not getattr(rules.content(kind)[name], "shared", False):
                yield "you"
        if self.number and not self.of_ and "seat" in parameters(rules, self.number):
            yield "you"

    def nouns(self, rules: Rules) -> Iterator[Counted]:
        """The words for each of its parts."""
        return _phrasing.counted_parts(self, rules)

    def describe(self, rules: Rules, several: bool = False) -> str:
        """Such as "Noble token or Hero token"."""
        return _phrasing.things(self, rules, several, "")

    def check(self, rules: Rules) -> Iterator[str]:
        if not self.every:
            yield "every must be 1 or more"
        if self.of_:
            yield from figure_number_problems(rules, self.number)
            yield from ['`of` goes with a number, such as number = "wounds"'] * (not self.number)
        elif self.number and self.number not in (known := number_hooks(rules, "area", "seat")):
            theirs = not list(figure_number_problems(rules, self.number))
            advice = f'{self.number} is a figure\'s number; say whose, as in of = "this"'
            yield advice if theirs else unknown("number", self.number, known)
        if self.events and isinstance(self.events.by, Figures) and self.events.by.which != "you":
            yield 'past events are remembered by player; write by = "own", "enemy" or "any"'


def _usual_least(condition: Condition) -> int:
    return int(condition.at_most is None and not (condition.more_than or condition.fewer_than))


@frozen(kw_only=True)
class Condition(Term):
    """Something that must hold here. Every key that is given must hold.

    `count` must be 1 or more, unless `at-least`, `at-most`, `more-than` or `fewer-than` says
    otherwise. No other player has more than you of `most`, or less of `least`. You have the card
    `has` in play. `here` is one of those areas, and `phase` is running.
    """

    count: Count | None = None
    at_most: int | None = None
    more_than: Count | None = None
    fewer_than: Count | None = None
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
            yield (
                lambda g, s, area: (self.has, s.owner) in [(c.name, c.owner) for c in g.cards(None)]
            )
        if places := self.here:
            yield lambda game, source, area: area and places.include(game, source, area)
        if self.phase:
            yield lambda game, s, area: f"{game.phase}.".startswith(
                f"{phase_id(self.phase or '')}."
            )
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
        return not self.fewer_than or count < self.fewer_than.of(game, source, area)

    def _leads(self, game: Board, source: Source, area: str | None) -> bool:
        return source.owner in leaders(game, source, area, game.seats, self.most, self.least)

    def holds(self, game: Board, source: Source, area: str | None) -> bool:
        """Whether it holds in an area, or with None on the whole map."""
        for test in self._tests:  # noqa: SIM110 - a generator would double the cost
            if not test(game, source, area):
                return False
        return True

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        yield from ["you"] * bool(self.most or self.least or self.has) + ["here"] * bool(self.here)

    def clauses(self, rules: Rules) -> Iterator[str]:
        """The words for each of its tests but `not`, as they are said of "here"."""
        return _phrasing.clauses(self, rules)

    def describe(self, rules: Rules, here: bool = False) -> str:
        """A clause, such as "there is a Noble token there"."""
        return _phrasing.condition(self, rules, here)

    def check(self, rules: Rules) -> Iterator[str]:
        yield from _only_one(self, "most", "least")
        if not self.count and not _usual_least(self):
            yield "at-most, more-than and fewer-than go with count"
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
    return _best(seats, lambda seat: count.of(game, evolve(source, owner=seat), area), bool(most))


def phase_id(name: str) -> str:
    return ".".join(map(slug, name.split(".")))
