"""A game's whole position. Its containers hold only values that never change, so it copies flat."""

from __future__ import annotations

import copy
from typing import Any

import attrs
from attrs import define, field

from .chance import Random
from .pieces import Area, Card, Event, Figure, Result
from .steps import Step

ALL = "*"  # in a key of `tokens`: the sum over owners, or over places
_SHARED = frozenset(
    {int, str, bool, float, type(None), tuple, frozenset, Figure, Card, Event, Step}
)


@define
class State:
    seats: tuple[str, ...]
    seed: int
    random: Random
    areas: dict[str, Area]
    figures: dict[str, tuple[Figure, ...]]  # by area
    cards: dict[str | None, tuple[Card, ...]]  # in play: off the map first, then by area
    slots: dict[str, Any]
    stack: list[Step] = field(factory=list)
    events: list[Event] = field(factory=list)  # of this round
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

    def copy(self) -> State:
        return State(
            self.seats,
            self.seed,
            Random(self.random.state),
            self.areas.copy(),
            self.figures.copy(),
            self.cards.copy(),
            {plugin: _copied_slot(slot) for plugin, slot in self.slots.items()},
            self.stack.copy(),
            self.events.copy(),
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
        )

    def lay_out(self, areas: dict[str, Area]) -> None:
        self.areas = areas
        self.figures = dict.fromkeys(areas, ())
        self.cards = {None: self.cards.get(None, ())}
        self.cards.update(dict.fromkeys(areas, ()))

    def add_tokens(self, kind: str, area: str | None, owner: str | None, amount: int) -> None:
        tokens = self.tokens
        for key in ((kind, area, owner), (kind, area, ALL), (kind, ALL, ALL)):
            tokens[key] = tokens.get(key, 0) + amount


def _copied_slot(slot: Any) -> Any:
    twin = object.__new__(type(slot))
    for attribute in slot.__attrs_attrs__:
        value = getattr(slot, attribute.name)
        object.__setattr__(
            twin, attribute.name, value if type(value) in _SHARED else _copied(value)
        )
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
