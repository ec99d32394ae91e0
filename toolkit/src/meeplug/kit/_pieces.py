"""Which figures, and which cards. Each lists its `tests` once, and a game may add its own."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from attrs import field, frozen

from meeplug import Board, Card, CardKind, Figure, FigureKind, Ref, Rules, Term, hooks, unknown

from . import _phrasing
from ._notes import last_noted, pointed_seat
from ._numbers import figure_number, figure_number_problems, printed_numbers
from ._vocabulary import Source, here, hook_name, words

Name = Annotated[str, Ref()]
TokenId = Annotated[str, Ref("token")]
FigureId = Annotated[str, Ref("figure")]
MarkId = Annotated[str, Ref("mark")]
Whose = Literal["own", "enemy", "any"]
Period = Literal["turn", "phase", "round", "game"]
type Test[T] = Callable[[Board, Source, T], Any]
HIDDEN = {"hidden": True}  # for a key that play fills in, and that the reference leaves out
POINTERS = ("this", "you", "that", "doer", "chosen", "active")


def is_of(whose: str, side: str | None, source: Source) -> bool:
    """Whether a seat is `own`, `enemy` or `any`, as a card or figure sees it."""
    return whose == "any" or (side == source.owner) == (whose == "own")


def in_play(game: Board) -> list[Source]:
    """The figures on the map, and then the cards in play."""
    return [*game.figures(), *(card for cards in game.cards_by_area.values() for card in cards)]


def best_of[T](items: Sequence[T], value: Callable[[T], int], most: bool) -> list[T]:
    values = [value(item) for item in items]
    best = (max if most else min)(values, default=0)
    return [item for item, its in zip(items, values, strict=True) if its == best]


def only_one(term: Term, *keys: str) -> Iterator[str]:
    if sum(getattr(term, key) is not None for key in keys) > 1:
        yield f"give {' or '.join(keys)}, not both"


def marks_fit(marks: Sequence[str], wanted: Sequence[str], barred: Sequence[str]) -> bool:
    return (not wanted or any(m in marks for m in wanted)) and not any(m in marks for m in barred)


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Figures(Term):
    """Which figures: those that meet every key that is given. One word stands for its key.

    `which` is `this` figure, which bears the effect; `you`, where a player is a figure; any `other`
    than those; `that` one, which an event or a choice is about; the `doer` of an event;
    the `chosen` one that `remember` has noted; or the `active` player, whose turn it is or last
    was. `not-that` is any but `that` one. `whose` may be the `chosen` player.
    `alike` asks for this figure's kind. `at-least` and `at-most` compare its numbers, and `most`
    and `least` keep those that lead in one: `wounds`, `distance`, or any that the game has.
    """

    whose: Whose | Literal["chosen"] = "any"
    which: Literal[
        "any", "this", "you", "other", "that", "not-that", "doer", "chosen", "active"
    ] = "any"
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
        if word in (*POINTERS, "other", "not-that"):
            return {"which": word, "whose": "any"}
        if word in ("own", "enemy", "any"):
            return {"whose": word}
        return {"kind": word, "whose": "any"}

    def tests(self) -> Iterator[Test[Figure]]:
        """What a figure must pass, `whose`, `most` and `least` aside."""
        if self.kind:
            yield lambda game, source, figure: figure.kind in self.kind
        if self.which in ("that", "doer"):
            yield lambda game, source, figure: figure.id == self.bound
        elif self.which == "not-that":
            yield lambda game, source, figure: figure.id != self.bound
        elif self.which == "active":
            yield lambda g, s, f: f == words(g.rules).piece(g, pointed_seat(g, s, "active"))
        elif self.which == "this":
            yield lambda game, source, figure: figure.id == source.id
        elif self.which == "chosen":
            yield lambda g, s, figure: figure.id == getattr(last_noted(g, s, "figure"), "id", None)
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
            yield lambda game, source, figure: marks_fit(figure.marks, self.marked, self.unmarked)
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
        if self.whose == "chosen":
            return side is not None and side == last_noted(game, source, "seat")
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
            return best_of(
                found, lambda one: figure_number(game, source, one, name), bool(self.most)
            )
        return found

    def recall(self, game: Board, source: Source, areas: Iterable[str]) -> list[Figure]:
        """As `find`, but one that `which` points at counts as it last was, even if it has died."""
        if not self.is_pointer:
            return self.find(game, source, areas)
        seen = [
            *game.figures(),
            *(event.figure for event in reversed(game.events()) if event.figure),
        ]
        pointed = Figures(which=self.which, bound=self.bound)
        last = next((figure for figure in seen if pointed.include(game, source, figure)), None)
        return [last] if last and self._passes(game, source, last, None) else []

    def any_in(self, game: Board, source: Source, area: str) -> bool:
        """Whether one of all those on the map is in an area."""
        areas = game.areas if self.most or self.least else (area,)
        return any(figure.area == area for figure in self.find(game, source, areas))

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        if self.which not in ("any", "other", "chosen", "active"):
            yield self.which.removeprefix("not-")
        if self.alike:
            yield "this"
        if self.whose in ("own", "enemy"):
            yield "you"
        if "distance" in (self.most, self.least, *self.at_least, *self.at_most):
            yield "here"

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
        yield from only_one(self, "most", "least")
        yield from figure_number_problems(
            rules, self.most, self.least, *self.at_least, *self.at_most
        )
        tags = [tag for kind in rules.content(FigureKind).values() for tag in kind.tags]
        yield from (unknown("tag", tag, tags) for tag in self.tag if tag not in tags)
        if self.which in ("you", "active") and not words(rules).pieces:
            yield f'no figure is "{self.which}" in this game; for your figures, write "own"'


def _is_you(game: Board, source: Source, figure: Figure) -> bool:
    if figure.owner != source.owner or figure.owner is None:
        return False
    piece = words(game.rules).piece(game, source.owner)
    return piece.id == figure.id if piece else figure.kind == source.owner


@frozen(kw_only=True)
class Cards(Term):
    """Which cards: those that meet every key that is given. One word stands for its key.

    `which` is `this` card, any `other`, or `that` one, which an event is about. `at-least` and
    `at-most` compare printed numbers, such as a cost.
    """

    whose: Whose = "any"
    which: Literal["any", "this", "other", "that"] = "any"
    kind: Name | None = None
    named: tuple[Name, ...] = ()
    tag: tuple[Name, ...] = ()
    at_least: Mapping[Name, int] = field(factory=dict, hash=False)
    at_most: Mapping[Name, int] = field(factory=dict, hash=False)
    bound: str = field(default="", eq=False, metadata=HIDDEN)  # the id of `that`

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        key = "which" if word in ("this", "other", "that") else "kind"
        return {"whose" if word in ("own", "enemy", "any") else key: word}

    def include(self, game: Board, source: Source, card: Card) -> bool:
        """Whether a card is one of these."""
        entry = game.entry(card)
        which = {
            "this": card.id == source.id,
            "other": card.id != source.id,
            "that": card.id == self.bound,
        }
        return (
            which.get(self.which, True)
            and is_of(self.whose, card.owner, source)
            and self.kind in (None, card.kind)
            and (not self.named or card.name in self.named)
            and (not self.tag or any(tag in entry.tags for tag in self.tag))
            and all(getattr(entry, hook_name(n), 0) >= v for n, v in self.at_least.items())
            and all(getattr(entry, hook_name(n), 0) <= v for n, v in self.at_most.items())
        )

    def find(self, game: Board, source: Source, areas: Sequence[str]) -> list[Card]:
        """Those in play in these areas. One that lies in none is found only if it is asked for."""
        pointed, found = self.which in ("this", "that"), []
        for card in sum(game.cards_by_area.values(), ()):
            if self.include(game, source, card):
                area = here(game, card)
                if pointed or area in areas or (area is None and (self.kind or self.named)):
                    found.append(card)
        return found

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        yield from {"this": ["card"], "that": ["that card"]}.get(self.which, [])
        if self.whose != "any":
            yield "you"

    def check(self, rules: Rules) -> Iterator[str]:
        entries = [entry for entry in rules.entries() if isinstance(entry, CardKind)]
        for what, given, known in (
            ("kind of card", [self.kind] if self.kind else [], [entry.kind for entry in entries]),
            ("card", self.named, [entry.id for entry in entries]),
            ("tag", self.tag, [tag for entry in entries for tag in entry.tags]),
            ("number", [*self.at_least, *self.at_most], list(printed_numbers(entries))),
        ):
            yield from (unknown(what, name, known) for name in given if name not in known)


OWN = Figures(whose="own")
