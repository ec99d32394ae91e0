"""The answers to an adjust hook, and how they combine."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import define


@define
class Adjustment:
    """An answer to an adjust hook: `Set`, `Add`, `AtLeast` or `AtMost`."""

    value: Any
    rule: str = ""
    _layer: ClassVar[int]
    _word: ClassVar[str]

    def apply(self, current: Any) -> Any:
        """A value, as this one answer changes it."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self._word} {shown(self.value)}"


class Set(Adjustment):
    """Replace the value. The last `Set` wins."""

    __slots__ = ()
    _layer, _word = 0, "sets it to"

    def apply(self, current: Any) -> Any:
        if type(current) is tuple and isinstance(self.value, (str, set, frozenset)):
            raise TypeError(f"a list is needed, as in Set({list(listed(self.value))})")
        return tuple(self.value) if isinstance(self.value, list) else self.value


class Add(Adjustment):
    """Add to a number, or append a list's items to a tuple."""

    __slots__ = ()
    _layer, _word = 1, "adds"

    def apply(self, current: Any) -> Any:
        if current is None:  # no limit, which stays none
            return None
        return current + (listed(self.value) if type(current) is tuple else self.value)


class AtLeast(Adjustment):
    """Raise a number to a floor, or make sure that a tuple holds these items."""

    __slots__ = ()
    _layer, _word = 2, "makes it at least"

    def apply(self, current: Any) -> Any:
        if type(current) is tuple:
            return current + tuple(item for item in listed(self.value) if item not in current)
        return self.value if current is not None and self.value > current else current


class AtMost(Adjustment):
    """Cap a number, or keep only these items of a tuple. It beats `AtLeast`."""

    __slots__ = ()
    _layer, _word = 3, "makes it at most"

    def apply(self, current: Any) -> Any:
        if type(current) is tuple:
            kept = listed(self.value)
            return tuple(item for item in current if item in kept)
        return self.value if current is None or self.value < current else current


def listed(value: Any) -> tuple[Any, ...]:
    if isinstance(value, (set, frozenset)):
        raise TypeError("a set has no fixed order; give a list or a tuple")
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


def combined(base: Any, changes: Iterable[Adjustment]) -> Any:
    for change in sorted(changes, key=layer):
        base = change.apply(base)
    return base


def layer(change: Adjustment) -> int:
    """Adjustments apply by rising layer, so that most agree in any order of plugins."""
    return change._layer


def shown(value: Any) -> str:
    """A value for a programmer, with pieces by their ids."""
    if isinstance(value, (list, tuple)):
        return ", ".join(map(shown, value)) or "nothing"
    return "none" if value is None else str(getattr(value, "id", value))
