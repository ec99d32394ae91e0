"""A game's whole position.

Its containers hold only values that never change, so copying it takes a few shallow copies.
"""

import copy
import functools
from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

import attrs
from attrs import define, field

from .chance import Random
from .content import FrozenDict
from .pieces import Area, Card, Event, Figure, Hidden, Result, Source, token_source
from .steps import Step

ALL = "*"  # in a key of `State.tokens`: the sum over all owners, or over all places
FACE_DOWN = "face-down"  # the pile of a seat's cards that lie face down on the map
_IMMUTABLE = {int, str, bool, float, type(None), tuple, frozenset, Figure, Card, Event, Step}

PileKey = tuple[str, str | None]  # a pile's id, and the seat that holds it or None for the table
# A way by which cards have gone into a hidden pile. They came from another, ("pile", id, holder);
# or else all saw what they were, ("card", name, owner).
Flow = tuple[tuple[str, str, str | None], PileKey]


class Trace(NamedTuple):
    """What a viewer can tell of a hidden card, and of the place in which it lies.

    Cards that were seen to go into a pile together are a *lot*, which has a number. Lot 0 is all
    other cards. A re-deal gives each place a card that could be from a lot that the place admits.

    Attributes:
        lots: The lots that the card could be from.
        admits: The lots that its place could hold a card from.
        moment: When it was put there, if it has not been mixed since.
    """

    lots: frozenset[int] = frozenset({0})
    admits: frozenset[int] = frozenset({0})
    moment: str = ""


class Link(NamedTuple):
    """A rule that has answered an event or `intercept`, and so has led to some steps.

    Attributes:
        hook: What it answered.
        plugin: The id of its plugin.
        provider: The id of its `Provider`.
        rule: Its name.
        piece: The id of the card or figure that it is on, if it is an effect.
    """

    hook: str
    plugin: str
    provider: str
    rule: str
    piece: str


# The rules that have led to a step, the earliest first. By it, a replacement gets only one chance
# at a change, and a loop of triggers is noticed. A turn begins afresh, with none.
Chain = tuple[Link, ...]


class Adjacency(FrozenDict):
    """Each area's links. Equal maps share one instance, so it is a quick key for a cache."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return _adjacency, (tuple(self.items()),)


@functools.lru_cache(maxsize=256)
def _adjacency(links: tuple[tuple[str, tuple[str, ...]], ...]) -> Adjacency:
    return Adjacency(dict(links), "area")


@define
class State:
    """All that a save must hold to go on with a game. Only the verbs and the loop change it."""

    seats: tuple[str, ...]
    seed: int
    random: Random
    slots: dict[type, Any]  # each plugin's own state, by its class
    stack: list[Step] = field(factory=list)  # what remains to be done; the last runs first
    areas: dict[str, Area] = field(factory=dict)
    links: Adjacency = field(default=_adjacency(()))
    figures: dict[str, tuple[Figure, ...]] = field(factory=dict)  # by area
    held: dict[str, tuple[Figure, ...]] = field(factory=dict)  # off the map, by seat or card
    hidden: Mapping[str, Hidden] = field(factory=dict)  # by id; replaced, and never changed
    in_use: dict[str, int] = field(factory=dict)  # how many figures of a kind are out of stock
    cards: dict[str | None, tuple[Card, ...]] = field(factory=dict)  # in play, by area or None
    piles: dict[PileKey, tuple[Card, ...]] = field(factory=dict)
    tokens: dict[tuple[str, str | None, str | None], int] = field(factory=dict)  # kind, area, owner
    counters: dict[tuple[str | None, str], int] = field(factory=dict)  # by seat and name
    events: list[Event] = field(factory=list)  # of this round
    past: tuple[tuple[Event, ...], ...] = ()  # the events of each earlier round
    turn_start: int = 0  # where in `events` this turn began
    round: int = 0
    phase: str = ""
    serial: int = 0  # how many figures and cards have been given an id
    decisions: int = 0
    dice: tuple[int, ...] | None = None  # the scripted results, if any
    result: Result | None = None
    # Each holds for the steps from that height of the stack up. They are not in the digest.
    chains: tuple[tuple[int, Chain], ...] = field(default=(), eq=False)
    # For a re-deal, which must know what could be secret. They are not in the digest.
    flows: frozenset[Flow] = field(default=frozenset(), eq=False)
    traces: Mapping[str | None, Mapping[str, Trace]] = field(factory=dict, eq=False)  # viewer, card
    drawn: frozenset[tuple[str, str]] = field(default=frozenset(), eq=False)  # a plugin, a field
    # A cache of `on_the_map`, which whoever changes `figures` sets to None.
    all_figures: tuple[Figure, ...] | None = field(default=None, eq=False)

    def copy(self, *, share_events: bool = False) -> State:
        """Return an independent copy. With `share_events`, both have the same list of events."""
        twin = object.__new__(State)  # half the cost of calling the class, and each action copies
        twin.seats, twin.seed, twin.random = self.seats, self.seed, Random(self.random.state)
        twin.slots = {}
        for kind, slot in self.slots.items():  # too few for a comprehension to pay
            twin.slots[kind] = _copy_of(slot)
        twin.stack, twin.areas, twin.links = self.stack.copy(), self.areas.copy(), self.links
        twin.figures, twin.all_figures = self.figures.copy(), self.all_figures
        twin.held, twin.in_use = self.held.copy(), self.in_use.copy()
        twin.cards, twin.piles = self.cards.copy(), self.piles.copy()
        twin.tokens, twin.counters = self.tokens, self.counters.copy()
        twin.events, twin.past = self.events if share_events else self.events.copy(), self.past
        twin.turn_start, twin.round, twin.phase = self.turn_start, self.round, self.phase
        twin.serial, twin.decisions, twin.dice = self.serial, self.decisions, self.dice
        twin.result, twin.flows, twin.drawn = self.result, self.flows, self.drawn
        twin.chains, twin.traces, twin.hidden = self.chains, self.traces, self.hidden
        return twin

    @property
    def chain(self) -> Chain:
        """The chain of the step that is running or waiting."""
        return self.chains[-1][1] if self.chains else ()

    def traces_of(self, viewer: str | None) -> Mapping[str, Trace]:
        """Return a viewer's traces, by card. Until a seat learns more, it has the spectator's."""
        return self.traces.get(viewer if viewer in self.traces else None, {})

    def restack(self, steps: Iterable[Step]) -> None:
        """Drop all that remains to be done, and make this the stack."""
        self.stack[:], self.chains = steps, ()

    def drop_steps_below(self, height: int) -> None:
        """Keep only the top of the stack, so that a trial stops when that has run."""
        del self.stack[:height]
        self.chains = tuple([(max(low - height, 0), chain) for low, chain in self.chains])

    def on_the_map(self) -> tuple[Figure, ...]:
        """Return the figures of every area, in the order of the map."""
        if self.all_figures is None:
            self.all_figures = sum(self.figures.values(), ())
        return self.all_figures

    def face_down(self) -> list[tuple[str | None, Card]]:
        """List the cards that lie face down, each after the seat that laid it."""
        piles = (None, *self.seats)
        return [(seat, card) for seat in piles for card in self.piles.get((FACE_DOWN, seat), ())]

    def unseen(self) -> list[Source]:
        """List the cards that lie face down, and the hidden pieces."""
        return [*(card for _, card in self.face_down()), *(h.piece for h in self.hidden.values())]

    def tokens_as_sources(self, kinds: Container[str]) -> list[Card]:
        """List a `token_source` for each token of these kinds."""
        keys = sorted((key for key in self.tokens if key[0] in kinds and ALL not in key), key=str)
        return [
            token_source(f"{kind}#{area}-{owner}-{number}", kind, owner, area)
            for kind, area, owner in keys
            for number in range(self.tokens[kind, area, owner])
        ]

    def all_events(self, start: int = 0) -> list[Event]:
        """List the events of the whole game, from number `start` on."""
        found: list[Event] = []
        for events in (*self.past, self.events):
            found += events[max(start, 0) :]
            start -= len(events)
        return found

    def new_id(self, name: str) -> str:
        """Make the id for a new figure or card, such as `hound#3`."""
        self.serial += 1
        return f"{name}#{self.serial}"

    def lay_out(self, areas: dict[str, Area]) -> None:
        """Make these areas the map. What lies in an area stays there, if the area does."""
        self.areas, self.all_figures = areas, None
        self.figures = {name: self.figures.get(name, ()) for name in areas}
        self.cards = {name: self.cards.get(name, ()) for name in (None, *areas)}
        self.links = _adjacency(tuple([(name, area.links) for name, area in areas.items()]))

    def add_tokens(self, kind: str, area: str | None, owner: str | None, amount: int) -> None:
        """Change a number of tokens, and the sums that it is part of."""
        tokens = self.tokens = self.tokens.copy()  # copies of a state share it until it changes
        for key in ((kind, area, owner), (kind, area, ALL), (kind, ALL, ALL)):
            tokens[key] = tokens.get(key, 0) + amount


def linked(links: Mapping[str, Iterable[str]]) -> dict[str, Area]:
    """Make areas from their links, with each link going both ways. Their order is kept."""
    order = {name: place for place, name in enumerate(links)}
    both: dict[str, set[str]] = {name: set() for name in links}
    for name, others in links.items():
        for other in order.keys() & set(others) - {name}:
            both[name].add(other)
            both[other].add(name)
    return {name: Area(name, tuple(sorted(both[name], key=order.__getitem__))) for name in links}


def _copy_of(value: Any) -> Any:
    """Copy a plugin's state, or a part of it. `copy.deepcopy` alone takes ten times as long."""
    kind = type(value)
    if kind is dict:
        return {k: v if type(v) in _IMMUTABLE else _copy_of(v) for k, v in value.items()}
    if kind is list:
        return [item if type(item) in _IMMUTABLE else _copy_of(item) for item in value]
    if kind is set:
        return value.copy()
    if not attrs.has(kind):
        return copy.deepcopy(value)
    twin = object.__new__(kind)
    for each in kind.__attrs_attrs__:
        item = getattr(value, each.name)
        # Not `setattr`, as the class may be frozen.
        object.__setattr__(twin, each.name, item if type(item) in _IMMUTABLE else _copy_of(item))
    return twin
