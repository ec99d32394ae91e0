"""A game's whole position. Its containers hold only values that never change, so it copies flat."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs
from attrs import define, field

from .chance import Random
from .content import FrozenDict
from .pieces import Area, Card, Event, Figure, Result
from .steps import Step
from .templates import from_template

ALL = "*"  # in a key of `tokens`: the sum over owners, or over places
_SHARED = frozenset(
    {int, str, bool, float, type(None), tuple, frozenset, Figure, Card, Event, Step}
)

_new = object.__new__

PileKey = tuple[str, str | None]  # a pile and its holder
# Cards have gone into a hidden pile. They came from another ("pile", name, holder), or else all
# saw that they were a ("card", name, owner).
Flow = tuple[tuple[str, str, str | None], PileKey]
# What no view need show: a plugin's id and a field of its state, or "" and a counter.
Unshown = tuple[str, str]


class Links(FrozenDict):
    """Each area's links. Equal maps share one, so it is a quick key for a cache."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (tuple(self.items()),)


@functools.lru_cache(maxsize=256)
def _shared(links: tuple[tuple[str, tuple[str, ...]], ...]) -> Links:
    return Links(dict(links), "area")


@define
class State:
    seats: tuple[str, ...]
    seed: int
    random: Random
    areas: dict[str, Area]
    figures: dict[str, tuple[Figure, ...]]  # by area
    cards: dict[str | None, tuple[Card, ...]]  # in play: off the map first, then by area
    slots: dict[type, Any]  # each plugin's own state, by its class
    stack: list[Step] = field(factory=list)
    events: list[Event] = field(factory=list)  # of this round
    past: tuple[tuple[Event, ...], ...] = ()  # the events of each earlier round
    held: dict[str, tuple[Figure, ...]] = field(factory=dict)
    in_use: dict[str, int] = field(factory=dict)  # figures out of stock, by kind
    tokens: dict[tuple[str, str | None, str | None], int] = field(factory=dict)  # kind, area, owner
    counters: dict[tuple[str | None, str], int] = field(factory=dict)
    piles: dict[tuple[str, str | None], tuple[Card, ...]] = field(factory=dict)
    round: int = 0
    phase: str = ""
    turn_start: int = 0
    serial: int = 0
    decisions: int = 0
    dice: tuple[int, ...] | None = None
    result: Result | None = None
    links: Links = field(factory=lambda: _shared(()))
    all_figures: tuple[Figure, ...] | None = field(default=None, eq=False)  # until one changes
    shown: bool = field(default=False, eq=False)  # whether any card may be `seen_by` a seat
    flows: frozenset[Flow] = field(default=frozenset(), eq=False)  # for re-deals; not in the digest
    drawn: frozenset[Unshown] = field(default=frozenset(), eq=False)  # set by chance; likewise

    def copy(self, events: list[Event] | None = None) -> State:
        """A copy. If it is given `events`, it keeps that very list."""
        twin = _new(State)  # half the cost of calling the class, and each action makes one
        twin.seats, twin.seed, twin.random = self.seats, self.seed, Random(self.random.state)
        twin.areas, twin.links, twin.tokens = self.areas.copy(), self.links, self.tokens
        twin.figures, twin.all_figures = self.figures.copy(), self.all_figures
        twin.held, twin.in_use = self.held.copy(), self.in_use.copy()
        twin.cards, twin.piles = self.cards.copy(), self.piles.copy()
        twin.stack, twin.counters = self.stack.copy(), self.counters.copy()
        twin.events, twin.past = self.events.copy() if events is None else events, self.past
        twin.round, twin.phase, twin.turn_start = self.round, self.phase, self.turn_start
        twin.serial, twin.decisions, twin.shown = self.serial, self.decisions, self.shown
        twin.dice, twin.result, twin.flows, twin.slots = self.dice, self.result, self.flows, {}
        twin.drawn = self.drawn
        for kind, slot in self.slots.items():
            twin.slots[kind] = _copier(kind)(slot)
        return twin

    def on_the_map(self) -> tuple[Figure, ...]:
        if self.all_figures is None:
            self.all_figures = sum(self.figures.values(), ())
        return self.all_figures

    def all_events(self, start: int = 0) -> list[Event]:
        """The events of the whole game, from number `start` on."""
        found: list[Event] = []
        for events in (*self.past, self.events):
            found += events[max(start, 0) :]
            start -= len(events)
        return found

    def new_id(self, name: str) -> str:
        self.serial += 1
        return numbered(name, self.serial)

    def lay_out(self, areas: dict[str, Area]) -> None:
        """Take this map. What lies in an area stays there, if the area does."""
        self.areas, self.all_figures = areas, None
        self.figures = {name: self.figures.get(name, ()) for name in areas}
        self.cards = {name: self.cards.get(name, ()) for name in (None, *areas)}
        self.links = _shared(tuple([(name, area.links) for name, area in areas.items()]))

    def add_tokens(self, kind: str, area: str | None, owner: str | None, amount: int) -> None:
        tokens = self.tokens = self.tokens.copy()  # copies share it, as it seldom changes
        for key in ((kind, area, owner), (kind, area, ALL), (kind, ALL, ALL)):
            tokens[key] = tokens.get(key, 0) + amount


def numbered(name: str, serial: int) -> str:
    return f"{name}#{serial}"


def linked(links: Mapping[str, Iterable[str]]) -> dict[str, Area]:
    """Areas with each link made two-way, in the order of the map."""
    order = {name: place for place, name in enumerate(links)}
    both: dict[str, set[str]] = {name: set() for name in links}
    for name, others in links.items():
        for other in order.keys() & set(others) - {name}:
            both[name].add(other)
            both[other].add(name)
    return {name: Area(name, tuple(sorted(both[name], key=order.__getitem__))) for name in links}


@functools.lru_cache(maxsize=256)
def _copier(kind: type) -> Callable[[Any], Any]:
    """The function that copies an attrs class, which may be frozen."""
    plain = not any("__setattr__" in vars(each) for each in kind.__mro__[:-1])
    line = "twin.{0} = {1}" if plain else "write(twin, {0!r}, {1})"
    copied = "value if type(value := slot.{}) in shared else copied(value)"
    lines = [line.format(f.name, copied.format(f.name)) for f in attrs.fields(kind)]
    template = "\n    ".join(["def copy(slot):", "twin = new(kind)", *lines, "return twin"])
    names = {"new": _new, "write": object.__setattr__, "shared": _SHARED}
    return from_template(template, (), kind=kind, copied=_copied, **names)


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        return {k: v if type(v) in _SHARED else _copied(v) for k, v in value.items()}
    if kind is list:
        return [v if type(v) in _SHARED else _copied(v) for v in value]
    if kind is set:
        return value.copy()
    return _copier(kind)(value) if attrs.has(kind) else copy.deepcopy(value)
