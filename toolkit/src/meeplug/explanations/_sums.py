"""Numbers that remember what they were added up from.

While a query is explained, its printed values, counts of tokens, counters and inner queries are
all `Sum`s. A hook's own arithmetic then says which of them made its result, so that nothing has to
be guessed, and its author writes nothing more.
"""

import copy
import functools
from typing import Any

import attrs

from meeplug import Content, Part, Rules
from meeplug._internal import ALL, FrozenDict, State, Tables

from ._naming import spaced

STARTS = "Starts as"


def is_bare(parts: tuple[Part, ...]) -> bool:
    """Whether these are only what a hook starts as, with nothing behind that."""
    return len(parts) == 1 and parts[0].label.startswith(STARTS) and not parts[0].parts


class Sum(int):
    """`terms` are parts, each with how many times it counts. The rest of it is unaccounted for."""

    terms: tuple[tuple[Part, int], ...] = ()

    @classmethod
    def of(cls, value: int, *terms: tuple[Part, int]) -> Sum:
        made = cls(value)
        made.terms = terms
        return made

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        return Sum.of(int(self) + int(other), *self.terms, *getattr(other, "terms", ()))

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        times = int(other)
        return Sum.of(int(self) * times, *[(part, n * times) for part, n in self.terms])

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, int) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        return -self + other if isinstance(other, int) else NotImplemented

    __radd__, __rmul__ = __add__, __mul__


def leaf(value: int, label: str, about: tuple[str, str] | None) -> Sum:
    return Sum.of(value, (Part(label, value, text=str(value), about=about), 1))


def plain(value: Any) -> Any:
    """A value with no `Sum` left in it."""
    if type(value) in (tuple, list):
        return type(value)(map(plain, value))
    return int(value) if isinstance(value, Sum) else value


@functools.lru_cache(maxsize=8)
def traced_content(rules: Rules) -> Tables:
    """The content, with each printed number as a `Sum` of itself."""
    kinds = dict.fromkeys(entry.kind for entry in rules.entries())
    return {
        kind: FrozenDict({id: _traced(e, e, "") for id, e in rules.content(kind).items()}, kind)
        for kind in kinds
    }


def _traced(thing: Any, entry: Content, path: str) -> Any:
    twin = copy.copy(thing)
    for name in attrs.fields_dict(type(thing)):
        value, words = getattr(thing, name), spaced(f"{path} {name}")
        if type(value) is int:
            value = leaf(value, f"{entry.title}: printed {words}", (entry.kind, entry.id))
        elif attrs.has(type(value)):
            value = _traced(value, entry, words)
        object.__setattr__(twin, name, value)
    return twin


def traced_state(rules: Rules, state: State) -> State:
    """A copy in which each count of tokens, and each counter, is a `Sum` of itself."""
    twin, title = state.copy(), rules.title

    def tokens(kind: str, area: str | None, owner: str | None) -> str:
        whose = f" of {title(owner)}" if owner and owner != ALL else ""
        where = f" in {title(area)}" if area and area != ALL else ""
        return f"{title(kind, 'token')} tokens{whose}{where}"

    def counter(seat: str | None, name: str) -> str:
        return (f"{title(seat)}'s " if seat else "") + title(name, "counter")

    twin.tokens = {k: leaf(n, tokens(*k), ("token", k[0])) for k, n in state.tokens.items()}
    twin.counters = {k: leaf(n, counter(*k), ("counter", k[1])) for k, n in state.counters.items()}
    return twin
