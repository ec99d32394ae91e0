"""What hooks are answered with, and who is credited for an answer."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, TypeAlias

from attrs import Factory, field, frozen

from .._model.errors import Culprit
from .._model.names import slug
from .._model.pieces import Source
from .._model.steps import Step
from .adjustments import Adjustment, shown


@frozen(eq=False)
class Provider:
    """Who answers a hook: a plugin's function, or an effect on some content."""

    plugin: str
    plugin_title: str
    rule: str
    names: frozenset[str]  # the ids under which it can be suppressed
    label: str  # names the function, in a trace
    hook: str = ""
    culprit: Culprit = field(default=Factory(lambda self: Culprit(self.plugin), takes_self=True))
    priority: int = 0  # 1 for `tryfirst`, and -1 for `trylast`
    written: object = None  # the function as its author wrote it


# Play needs only these three, and making an `Answer` of them costs more than most hooks do.
RawAnswer: TypeAlias = tuple[Any, Provider, Source | None]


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
    """A reason against every action that matches `fields`.

    `action=` matches the first word, or the first two, as in `open-window`.
    A field matches a value, any of a list, or `Except(...)`. One that is left out of an action's
    text matches only `""`. `by` credits it to an answer, and so to the `piece` that gave that.
    """

    __slots__ = ("_pattern", "piece", "plugin", "plugin_title", "rule", "sentence", "source")

    def __init__(
        self, sentence: str, *, rule: str = "", by: Answer | None = None, **fields: Match
    ) -> None:
        self.sentence = sentence
        self.rule = by.rule if by else rule
        self.plugin = by.plugin if by else ""
        self.plugin_title = by.plugin_title if by else ""
        self.source = by.source if by else ""
        self.piece = by.piece if by else ""
        self._pattern = _pattern(fields)

    def __str__(self) -> str:
        origin = f", from {self.plugin_title}" if self.plugin_title else ""
        told = self.sentence + _aside(self.piece, self.rule, self.sentence)
        return f"{self.rule}{origin}: {told}" if self.rule else told

    def __repr__(self) -> str:
        return f"<Refusal {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.sentence)

    def to_json(self) -> dict[str, Any]:
        """The refusal as plain data."""
        names = ("rule", "sentence", "plugin", "source", "piece")
        return {name: getattr(self, name) for name in names} | {"text": str(self)}


def _aside(piece: str, rule: str, told: str) -> str:
    """The piece that carries a rule, in brackets, unless that has been said."""
    return f" ({piece})" if piece and piece != rule and piece not in told else ""


class Cost:
    """A change to the price of every action that matches `fields`, as in a `Refusal`."""

    __slots__ = ("_pattern", "change", "rule")

    def __init__(self, change: Adjustment, **fields: Match) -> None:
        if not isinstance(change, Adjustment):
            raise TypeError(f"a Cost takes Set, Add, AtLeast or AtMost, not {change!r}")
        self.change = change
        self.rule = change.rule
        self._pattern = _pattern(fields)

    def __str__(self) -> str:
        where = (
            f"{name} {'is' if among else 'is not'} {shown(values)}"
            for name, among, values in self._pattern
        )
        return f"{self.change} where {' and '.join(where) or 'anything is done'}"


def pattern_of(answer: Refusal | Cost) -> Pattern:
    return answer._pattern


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
    """What one rule said. `source` is the id of a card or figure, or else of the plugin.

    In an explanation, `piece` is that card or figure by name and place.
    """

    value: Any
    rule: str
    plugin: str
    plugin_title: str
    source: str
    suppressed: bool = False
    _function: Provider | str = field(default="", eq=False, repr=False)
    piece: str = field(default="", eq=False, kw_only=True)
    _said: str = field(default="", eq=False, repr=False, kw_only=True)

    def __str__(self) -> str:
        said = self._said or getattr(self.value, "sentence", "") or shown(self.value)
        note = _aside(self.piece, self.rule, said) + " (suppressed)" * self.suppressed
        return f"{self.rule}, from {self.plugin_title}: {said}{note}"

    def to_json(self) -> dict[str, Any]:
        """The answer as plain data."""
        names = ("rule", "plugin", "source", "suppressed", "piece")
        data = {name: getattr(self, name) for name in names} | {"text": str(self)}
        if isinstance(self.value, Adjustment):
            return data | {"change": type(self.value).__name__, "value": jsonable(self.value.value)}
        return data | {"value": jsonable(self.value)}


def credited(value: Any, provider: Provider, source: Source | None) -> Answer:
    rule = getattr(value, "rule", "") or provider.rule
    origin = provider.plugin if source is None else source.id
    return Answer(value, rule, provider.plugin, provider.plugin_title, origin, False, provider)


def provider_of(answer: Answer) -> Provider:
    """Whoever gave an answer. If a wrapper has credited another, that one's names count too."""
    given = answer._function
    if isinstance(given, Provider) and given.plugin == answer.plugin:
        return given
    names = {answer.plugin, slug(answer.rule), *getattr(given, "names", ())}
    return Provider(answer.plugin, answer.plugin_title, answer.rule, frozenset(names), "")


def jsonable(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [jsonable(item) for item in value]
    if isinstance(value, Refusal):
        return value.to_json()
    return value if value is None or isinstance(value, (int, float)) else shown(value)
