"""A game's whole position. Its containers hold only values that never change, so it copies flat."""

from __future__ import annotations

import copy
import functools
from collections.abc import Iterable, Mapping
from typing import Any

import attrs
from attrs import define, field

from .chance import Random
from .content import FrozenDict
from .pieces import Area, Card, Event, Figure, Result
from .steps import Step

ALL = "*"  # in a key of `tokens`: the sum over owners, or over places
_SHARED = frozenset(
    {int, str, bool, float, type(None), tuple, frozenset, Figure, Card, Event, Step}
)

_new, _write = object.__new__, object.__setattr__  # a plugin's state may be frozen


class Links(FrozenDict):
    """Each area's links. Equal maps share one, so it is a quick key for a cache."""

    __hash__ = object.__hash__  # type: ignore[assignment]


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

    def copy(self) -> State:
        return State(
            self.seats,
            self.seed,
            Random(self.random.state),
            self.areas.copy(),
            self.figures.copy(),
            self.cards.copy(),
            {kind: _copied_slot(slot) for kind, slot in self.slots.items()},
            self.stack.copy(),
            self.events.copy(),
            self.past,
            self.held.copy(),
            self.in_use.copy(),
            self.tokens.copy(),
            self.counters.copy(),
            self.piles.copy(),
            self.round,
            self.phase,
            self.turn_start,
            self.serial,
            self.decisions,
            self.dice,
            self.result,
            self.links,
        )

    def all_events(self, start: int = 0) -> list[Event]:
        """The events of the whole game, from number `start` on."""
        found: list[Event] = []
        for events in (*self.past, self.events):
            found += events[max(start, 0) :]
            start -= len(events)
        return found

    def new_id(self, name: str) -> str:
        self.serial += 1
        return f"{name}#{self.serial}"

    def lay_out(self, areas: dict[str, Area]) -> None:
        """Take this map. What lies in an area stays there, if the area does."""
        self.areas = areas
        self.figures = {name: self.figures.get(name, ()) for name in areas}
        self.cards = {name: self.cards.get(name, ()) for name in (None, *areas)}
        self.links = _shared(tuple([(name, area.links) for name, area in areas.items()]))

    def add_tokens(self, kind: str, area: str | None, owner: str | None, amount: int) -> None:
        tokens = self.tokens
        for key in ((kind, area, owner), (kind, area, ALL), (kind, ALL, ALL)):
            tokens[key] = tokens.get(key, 0) + amount


def linked(links: Mapping[str, Iterable[str]]) -> dict[str, Area]:
    """Areas with each link made two-way, in the order of the map."""
    order = {name: place for place, name in enumerate(links)}
    both: dict[str, set[str]] = {name: set() for name in links}
    for name, others in links.items():
        for other in order.keys() & set(others) - {name}:
            both[name].add(other)
            both[other].add(name)
    return {name: Area(name, tuple(sorted(both[name], key=order.__getitem__))) for name in links}


def _copied_slot(slot: Any) -> Any:
    twin = _new(type(slot))
    for attribute in slot.__attrs_attrs__:
        value = getattr(slot, attribute.name)
        _write(twin, attribute.name, value if type(value) in _SHARED else _copied(value))
    return twin


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        return {k: v if type(v) in _SHARED else _copied(v) for k, v in value.items()}
    if kind is list:
        return [v if type(v) in _SHARED else _copied(v) for v in value]
    if kind is set:
        return value.copy()
    return _copied_slot(value) if attrs.has(kind) else copy.deepcopy(value)
