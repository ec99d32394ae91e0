"""Views, actions and results as numbers. Both adapters share it, and it names no game."""

import functools
import math
import operator
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import meeplug
from meeplug import CardKind, Game, Rules

type Tensor = NDArray[np.float32]
type Feature = tuple[str, tuple[Any, ...], float]  # block, a label for each axis, amount
type Placed = tuple[list[int], list[float]]

BOUND = 10_000.0  # no number in an observation goes beyond it, either way
MAX_DECISIONS = 10_000  # by default, a game is cut off here; the shipped ones take hundreds
_BUCKETS = {"prompt": 64, "gauges": 1024, "plugins": 256}


class Encoding:
    """The numbering of `actions`, and the layout of an observation of `size` numbers.

    `axes` gives each block of an observation, in order, with the labels along each of its axes.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.actions = rules.all_actions
        self.axes = {name: axes for name, axes in _axes(rules).items() if all(axes)}
        self._numbers: dict[str, int] = {action: n for n, action in enumerate(self.actions)}
        self.place = functools.cache(self._place)
        self._starts: dict[str, int] = {}
        self.size = 0
        for name in self.axes:
            self._starts[name] = self.size
            self.size += math.prod(self._shape(name))

    def number(self, action: str) -> int:
        """The number of an action, by its exact text."""
        if action not in self._numbers:
            raise meeplug.QuestionError(
                f"'{action}' has no number: a part of it is outside the domain that its action "
                "type declares. If a plugin offers it, widen that Field's values"
            )
        return self._numbers[action]

    def text(self, action: Any) -> str:
        """The action with this number."""
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.actions):
            raise meeplug.IllegalActionError(
                f"an action is a number from 0 to {len(self.actions) - 1}, not {action!r:.80}"
            )
        return self.actions[number]

    def legal(self, game: Game, seat: str) -> list[int]:
        """The numbers of the actions that a seat may take now, rising."""
        decision = game.decision
        if decision is None or decision.seat != seat:
            return []
        return sorted(set(self.numbers(decision.actions)))

    def numbers(self, actions: Sequence[str]) -> list[int]:
        """The number of each action."""
        try:
            return list(map(self._numbers.__getitem__, actions))
        except KeyError:
            return list(map(self.number, actions))

    def placed(self, features: Iterable[Feature]) -> Placed:
        """The features' places, and their amounts."""
        found = [(self.place(block, *labels), amount) for block, labels, amount in features]
        return [place for place, _ in found], [amount for _, amount in found]

    def tensor(self, places: list[int], amounts: list[float]) -> Tensor:
        """The sum at each place, within the bounds."""
        tensor = np.zeros(self.size + 1, np.float32)
        if is_large := sum(map(abs, amounts)) > BOUND:
            amounts = [max(-BOUND, min(amount, BOUND)) for amount in amounts]
        np.add.at(tensor, np.array(places, np.intp), np.array(amounts, np.float32))
        return tensor[:-1].clip(-BOUND, BOUND) if is_large else tensor[:-1]

    def blocks(self, tensor: Tensor) -> dict[str, Tensor]:
        """An observation's blocks, each in its own shape. They share the tensor's memory."""
        parts = np.split(tensor, list(self._starts.values())[1:])
        return {
            name: part.reshape(self._shape(name))
            for name, part in zip(self.axes, parts, strict=True)
        }

    def _shape(self, block: str) -> tuple[int, ...]:
        return tuple(map(len, self.axes[block]))

    def _place(self, block: str, *labels: Any) -> int:
        """Where a feature goes; past the end for what no content declares, such as a stray mark."""
        if block not in self.axes:
            return self.size
        pairs = list(zip(self.axes[block], labels, strict=True))
        if any(label not in axis for axis, label in pairs):
            return self.size
        indices = [axis.index(label) for axis, label in pairs]
        return self._starts[block] + int(np.ravel_multi_index(indices, self._shape(block)))

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding_of, (self.rules,)


@functools.lru_cache(maxsize=16)
def encoding_of(rules: Rules) -> Encoding:
    return Encoding(rules)


def checked_limit(max_decisions: int) -> int:
    if type(max_decisions) is not int or max_decisions < 1:
        raise meeplug.SelectionError(f"max_decisions is 1 or more, not {max_decisions!r:.80}")
    return max_decisions


def is_cut_off(game: Game, max_decisions: int) -> bool:
    """Whether play stops here without a result."""
    return game.result is None and (game.decision is None or game.decisions >= max_decisions)


def reward(game: Game, seat: str) -> float:
    """1 for each winner and -1 for everyone else, so a party wins or loses as one; 0 until then."""
    if game.result is None:
        return 0.0
    return 1.0 if seat in game.result.winners else -1.0


def _axes(rules: Rules) -> dict[str, tuple[tuple[Any, ...], ...]]:
    seats, areas, holders = rules.seats, tuple(rules.all_areas), (*rules.seats, None)
    figures = tuple(rules.content(meeplug.FigureKind))
    tokens = tuple(rules.content(meeplug.TokenKind))
    marks = tuple(rules.content(meeplug.MarkKind))
    piles = rules.content(meeplug.PileKind)
    open_piles = tuple(name for name, pile in piles.items() if pile.visible != "nobody")
    cards = tuple(dict.fromkeys(e.id for e in rules.entries() if isinstance(e, CardKind)))
    return {
        "viewer": (seats,),
        "order": (seats,),
        "to-act": (seats,),
        "winners": (seats,),
        "progress": (("round", "over"),),
        "phase": (tuple(rules.phases),),
        "area-in-question": (areas,),
        "area-marks": (areas, marks),
        "figures": (areas, figures),
        "wounds": (areas, figures),
        "figure-marks": (areas, figures, marks),
        "tokens": (areas, tokens, holders),
        "cards": (areas, cards),
        "card-owners": (areas, holders),
        "counters": (holders, tuple(rules.content(meeplug.CounterKind))),
        "stock": (figures,),
        "held-figures": (holders, figures),
        "held-tokens": (holders, tokens),
        "held-cards": (holders, cards),
        "pile-sizes": (holders, tuple(piles)),
        "piles": (holders, open_piles, cards),
    } | {block: (tuple(range(count)),) for block, count in _BUCKETS.items()}


def hashed(block: str, name: str, value: Any) -> Iterator[Feature]:
    """What content cannot list beforehand goes into a bucket chosen by its name."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from hashed(block, f"{name}.{key}", item)
    elif isinstance(value, (list, tuple)):
        for place, item in enumerate(value):
            yield from hashed(block, name if isinstance(item, str) else f"{name}.{place}", item)
    elif value is not None:
        name, amount = (f"{name}={value}", 1) if isinstance(value, str) else (name, value)
        yield block, (zlib.crc32(name.encode()) % _BUCKETS[block],), amount
