"""What hook implementations answer with, and how adjustments combine."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any, ClassVar, TypeAlias

from attrs import define, field, frozen

from .steps import Step


@define
class Adjustment:
    """An answer to an adjust hook: `Set`, `Add`, `AtLeast` or `AtMost`."""

    value: Any
    rule: str = ""
    _layer: ClassVar[int]
    _word: ClassVar[str]

    def _applied(self, current: Any) -> Any:
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self._word} {shown(self.value)}"


class Set(Adjustment):
    """Replace the value. The last `Set` wins."""

    __slots__ = ()
    _layer, _word = 0, "sets it to"

    def _applied(self, current: Any) -> Any:
        return tuple(self.value) if isinstance(self.value, list) else self.value


class Add(Adjustment):
    """Add to a number, or append a list's items to a tuple."""

    __slots__ = ()
    _layer, _word = 1, "adds"

    def _applied(self, current: Any) -> Any:
        if current is None:  # no limit, which stays none
            return None
        return current + (_listed(self.value) if type(current) is tuple else self.value)


class AtLeast(Adjustment):
    """Raise a number to a floor, or make sure that a tuple holds these items."""

    __slots__ = ()
    _layer, _word = 2, "makes it at least"

    def _applied(self, current: Any) -> Any:
        if type(current) is tuple:
            return current + tuple(item for item in _listed(self.value) if item not in current)
        return self.value if current is not None and self.value > current else current


class AtMost(Adjustment):
    """Cap a number, or keep only these items of a tuple. It beats `AtLeast`."""

    __slots__ = ()
    _layer, _word = 3, "makes it at most"

    def _applied(self, current: Any) -> Any:
        if type(current) is tuple:
            kept = _listed(self.value)
            return tuple(item for item in current if item in kept)
        return self.value if current is None or self.value < current else current


def _listed(value: Any) -> tuple[Any, ...]:
    if isinstance(value, (set, frozenset)):
        raise TypeError("a set has no fixed order; give a list or a tuple")
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


def combined(base: Any, changes: Iterable[Adjustment]) -> Any:
    for change in sorted(changes, key=layer):
        base = change._applied(base)
    return base


def layer(change: Adjustment) -> int:
    return change._layer


def shown(value: Any) -> str:
    """A value in an explanation."""
    if isinstance(value, (list, tuple)):
        return ", ".join(map(shown, value)) or "nothing"
    return "none" if value is None else str(getattr(value, "id", value))


class Except:
    """In a pattern, matches every value but these."""

    __slots__ = ("values",)

    def __init__(self, *values: str) -> None:
        self.values = values


Match: TypeAlias = str | Collection[str] | Except
Pattern: TypeAlias = tuple[tuple[str, bool, tuple[str, ...]], ...]


def _pattern(fields: dict[str, Match]) -> Pattern:
    return tuple(
        [
            (name, True, (match,))
            if isinstance(match, str)
            else (name, False, match.values)
            if isinstance(match, Except)
            else (name, True, tuple(match))
            for name, match in fields.items()
        ]
    )


class Refusal:
    """A reason against every action that matches `fields`; `action=` matches the first word.

    A field matches a value, any of a list, or `Except(...)`. One that is left out of an action's
    text matches only `""`. `by` credits it to the answer that set a limit: `explanation.decisive`.
    """

    __slots__ = ("_pattern", "plugin", "plugin_title", "rule", "sentence", "source")

    def __init__(
        self, sentence: str, *, rule: str = "", by: Answer | None = None, **fields: Match
    ) -> None:
        self.sentence = sentence
        self.rule = by.rule if by else rule
        self.plugin = by.plugin if by else ""
        self.plugin_title = by.plugin_title if by else ""
        self.source = by.source if by else ""
        self._pattern = _pattern(fields)

    def __str__(self) -> str:
        origin = f", from {self.plugin_title}" if self.plugin_title else ""
        return f"{self.rule}{origin}: {self.sentence}" if self.rule else self.sentence

    def __repr__(self) -> str:
        return f"<Refusal {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.sentence)

    def to_json(self) -> dict[str, Any]:
        """The refusal as plain data."""
        names = ("rule", "sentence", "plugin", "source")
        return {name: getattr(self, name) for name in names} | {"text": str(self)}


class Cost:
    """A change to the price of every action that matches `fields`, as in a `Refusal`."""

    __slots__ = ("_pattern", "change", "rule")

    def __init__(self, change: Adjustment, **fields: Match) -> None:
        self.change = change
        self.rule = change.rule
        self._pattern = _pattern(fields)

    def __str__(self) -> str:
        where = (
            f"{name} {'is' if among else 'is not'} {shown(values)}"
            for name, among, values in self._pattern
        )
        return f"{self.change} where {' and '.join(where) or 'anything is done'}"


class Instead:
    """An answer to a replace hook: run these steps in its place. With none, it is cancelled."""

    __slots__ = ("rule", "steps")

    def __init__(self, *steps: Step, rule: str = "") -> None:
        if not all(type(step) is Step for step in steps):
            raise TypeError("Instead takes steps, one by one, as in Instead(first(), second())")
        self.steps = steps
        self.rule = rule

    def __str__(self) -> str:
        return f"instead: {shown(self.steps)}"


@frozen
class Answer:
    """What one rule said. `source` is the id of a card or figure, or else of the plugin."""

    value: Any
    rule: str
    plugin: str
    plugin_title: str
    source: str
    suppressed: bool = False
    _function: str = field(default="", eq=False, repr=False)

    def __str__(self) -> str:
        said = self.value.sentence if isinstance(self.value, Refusal) else shown(self.value)
        note = " (suppressed)" if self.suppressed else ""
        return f"{self.rule}, from {self.plugin_title}: {said}{note}"

    def to_json(self) -> dict[str, Any]:
        """The answer as plain data."""
        names = ("rule", "plugin", "source", "suppressed")
        data = {name: getattr(self, name) for name in names} | {"text": str(self)}
        if isinstance(self.value, Adjustment):
            return data | {"change": type(self.value).__name__, "value": _json(self.value.value)}
        return data | {"value": _json(self.value)}


@frozen
class Explanation:
    """A hook's `value`, the `base` that it started from, and who said what."""

    hook: str
    value: Any
    base: Any
    answers: Sequence[Answer]

    @property
    def decisive(self) -> Answer | None:
        """The last answer that changed the value, if any did."""
        heard = [answer for answer in self.answers if not answer.suppressed]
        if not all(isinstance(answer.value, Adjustment) for answer in heard):
            return heard[-1]
        value, found = self.base, None
        for answer in sorted(heard, key=lambda answer: layer(answer.value)):
            before, value = value, answer.value._applied(value)
            if value != before:
                found = answer
        return found

    def __str__(self) -> str:
        lines = [f"{self.hook} = {shown(self.value)}", f"  starts as {shown(self.base)}"]
        return "\n".join(lines + [f"  {answer}" for answer in self.answers])

    def to_json(self) -> dict[str, Any]:
        """The explanation as plain data; figures and cards appear as their ids."""
        return {
            "hook": self.hook,
            "value": _json(self.value),
            "base": _json(self.base),
            "answers": [answer.to_json() for answer in self.answers],
        }


def _json(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_json(item) for item in value]
    if isinstance(value, Refusal):
        return value.to_json()
    return value if value is None or isinstance(value, (int, float)) else shown(value)
