"""What hooks are answered with, and who is credited with an answer."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, MappingView
from typing import Any, ClassVar, Generic, TypeVar, cast

from attrs import define, field, frozen

from .._model.errors import Culprit
from .._model.pieces import Source
from .._model.steps import Step

V = TypeVar("V", covariant=True, default=Any)
# None is meant as a single item. A set has no fixed order, and an iterator can be read only once.
_NO_LISTS = (set, frozenset, Iterator, Mapping, MappingView, range)


@define
class Adjustment(Generic[V]):
    """An answer to an adjust hook: `Set`, `Add`, `Multiply`, `Transform`, `AtLeast` or `AtMost`.

    Annotate an answer with the type of its value, as in `Adjustment[int]`, and mypy checks it.

    Attributes:
        value: A number; or some items, if the hook's value is a tuple.
        rule: The name that explanations give it. By default, that of the function that gave it.
    """

    value: V
    rule: str = ""

    # Adjustments apply by rising layer, so that most of them agree in any order of plugins.
    layer: ClassVar[int]
    words: ClassVar[str]

    def apply(self, current: Any) -> Any:
        """Return the value `current`, as this one answer changes it."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.words} {shown(self.value)}"


class Set(Adjustment[V]):
    """Replace the value. The last `Set` wins."""

    __slots__ = ()
    layer, words = 0, "sets it to"

    def apply(self, current: Any) -> Any:
        if type(current) is tuple and isinstance(self.value, (str, *_NO_LISTS)):
            raise TypeError(f"a list is needed, as in Set({list(listed(self.value))})")
        return tuple(self.value) if isinstance(self.value, list) else self.value


class Add(Adjustment[V]):
    """Add to a number, or append items to a tuple."""

    __slots__ = ()
    layer, words = 1, "adds"

    def apply(self, current: Any) -> Any:
        if current is None:  # no limit, which stays none
            return None
        return current + (listed(self.value) if type(current) is tuple else self.value)


class Multiply(Adjustment[Any]):
    """Multiply a number, after every `Add`. A whole number stays whole, and is rounded down."""

    __slots__ = ()
    layer, words = 2, "multiplies it by"

    def __init__(self, value: float, rule: str = "") -> None:
        super().__init__(value, rule)

    def apply(self, current: Any) -> Any:
        if current is None:
            return None
        if isinstance(current, (bool, tuple, str)):
            raise TypeError("only a number can be multiplied")
        product = current * self.value
        # 100 * 0.29 is a hair below 29.
        return math.floor(round(product, 9)) if isinstance(current, int) else product


class Transform(Adjustment[V]):
    """Change the value by a function, which is given it as it is after every `Multiply`."""

    __slots__ = ()
    layer, words = 3, "changes it"

    def __init__(self, value: Callable[[Any], V], rule: str = "") -> None:
        if not callable(value):
            raise TypeError("Transform takes a function, as in Transform(lambda value: value // 2)")
        super().__init__(cast(Any, value), rule)

    def apply(self, current: Any) -> Any:
        new = cast(Any, self.value)(current)
        new = tuple(new) if isinstance(new, list) else new
        for kind in (int, tuple):
            if isinstance(current, kind) and not isinstance(new, kind):
                raise TypeError(f"its function gave {new!r}, which is no {kind.__name__}")
        return new

    def __str__(self) -> str:
        return self.words


class AtLeast(Adjustment[V]):
    """Raise a number to a floor, or make sure that a tuple holds these items."""

    __slots__ = ()
    layer, words = 4, "makes it at least"

    def apply(self, current: Any) -> Any:
        if type(current) is tuple:
            return current + tuple(item for item in listed(self.value) if item not in current)
        return self.value if current is not None and current < self.value else current


class AtMost(Adjustment[V]):
    """Cap a number, or keep only these items of a tuple. It beats `AtLeast`."""

    __slots__ = ()
    layer, words = 5, "makes it at most"

    def apply(self, current: Any) -> Any:
        if type(current) is tuple:
            kept = listed(self.value)
            return tuple(item for item in current if item in kept)
        return self.value if current is None or current > self.value else current


def adjusted(value: Any, changes: Iterable[Adjustment]) -> Any:
    """Return a value as some adjustments change it."""
    for change in sorted(changes, key=lambda change: change.layer):
        value = change.apply(value)
    return value


def listed(value: Any) -> tuple[Any, ...]:
    """Turn one item, or a list of them, into a tuple."""
    if isinstance(value, _NO_LISTS):
        raise TypeError(f"a {type(value).__name__} will not do here; give a list or a tuple")
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


def shown(value: Any) -> str:
    """Word a value for a programmer, with pieces by their ids."""
    if isinstance(value, (list, tuple)):
        return ", ".join(map(shown, value)) or "nothing"
    return "none" if value is None else str(getattr(value, "id", value))


class Except:
    """In a `Refusal` or a `Cost`, matches every value of a field but these."""

    def __init__(self, *values: str) -> None:
        if any(isinstance(each, (list, tuple, *_NO_LISTS)) for each in values):
            raise TypeError("Except takes values one by one, as in Except(*areas)")
        self.values = values


Match = str | Collection[str] | Except
# For each field of an action: its name, whether it must be among some values or not, and those.
type Pattern = tuple[tuple[str, bool, tuple[str, ...]], ...]


def _pattern(fields: dict[str, Match]) -> Pattern:
    pattern = []
    for name, match in fields.items():
        if isinstance(match, Except):
            pattern.append((name, False, match.values))
        else:
            pattern.append((name, True, (match,) if isinstance(match, str) else tuple(match)))
    return tuple(pattern)


class Refusal:
    """A reason against some actions. It answers `forbid`, and `why_not` returns a list of them.

    Args:
        sentence: What a player is told.
        rule: The name of the rule. By default, that of the function that gave it.
        by: An answer to credit it to, which gives it its `plugin`, `source` and `piece`.
        **fields: The actions that it refuses. `action=` matches the first word, or the first two,
            as in `open-window`. Any other name matches that field of the action: a value, any of a
            list, or `Except(...)`. A field that is left out of an action's text matches only `""`.
    """

    def __init__(
        self, sentence: str, *, rule: str = "", by: Answer | None = None, **fields: Match
    ) -> None:
        self.sentence = sentence
        self.rule = by.rule if by else rule
        self.plugin = by.plugin if by else ""
        self.plugin_title = by.plugin_title if by else ""
        self.source = by.source if by else ""
        self.piece = by.piece if by else ""
        self.pattern = _pattern(fields)

    def __str__(self) -> str:
        origin = f", from {self.plugin_title}" if self.plugin_title else ""
        told = _with_piece(self.sentence, self.piece, self.rule)
        return f"{self.rule}{origin}: {told}" if self.rule else told

    def __repr__(self) -> str:
        return f"<Refusal {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.sentence)

    def to_json(self) -> dict[str, Any]:
        """Return the refusal as plain data."""
        names = ("rule", "sentence", "plugin", "source", "piece")
        return {name: getattr(self, name) for name in names} | {"text": str(self)}


def _with_piece(text: str, piece: str, rule: str) -> str:
    """Add the piece that carries a rule, in brackets, unless it has been named already."""
    return f"{text} ({piece})" if piece and piece != rule and piece not in text else text


class Cost:
    """A change to the price of some actions. It answers `action_costs`.

    Args:
        change: An `Adjustment`, such as `Add(1)`.
        **fields: The actions whose price it changes, as in a `Refusal`.
    """

    def __init__(self, change: Adjustment, **fields: Match) -> None:
        if not isinstance(change, Adjustment):
            raise TypeError(f"a Cost takes an adjustment, such as Add(1), not {change!r}")
        self.change = change
        self.rule = change.rule
        self.pattern = _pattern(fields)

    def describe(self, word: Callable[[tuple[str, ...]], str] = shown) -> str:
        """Say what it does to which actions. `word` gives the words for a field's values."""
        where = (
            f"{name} {'is' if among else 'is not'} {word(values)}"
            for name, among, values in self.pattern
        )
        return f"{self.change} where {' and '.join(where) or 'anything is done'}"

    __str__ = describe


class Instead:
    """An answer to a replace hook, such as `intercept`.

    Args:
        *steps: What to run in place of the original. With none, the original is just cancelled.
        rule: The name of the rule. By default, that of the function that gave it.
    """

    def __init__(self, *steps: Step, rule: str = "") -> None:
        if not all(type(step) is Step for step in steps):
            raise TypeError("Instead takes steps, one by one, as in Instead(first(), second())")
        self.steps = steps
        self.rule = rule

    def __str__(self) -> str:
        return f"instead: {shown(self.steps)}"


@frozen(eq=False, kw_only=True)
class Provider:
    """One function that answers one hook: a plugin's own, or a method of an effect on some content.

    Attributes:
        function: Takes all of the hook's arguments in order. An effect's takes its source first.
        written: The function as its author wrote it, which may name only some of those.
        id: Tells it from the other providers of its plugin, also in a save.
        hook: The hook's name.
        priority: 1 for `tryfirst`, and -1 for `trylast`.
        plugin: The id of the plugin that is credited with its answers.
        rule: The name of its rule, unless an answer gives another.
        names: The ids under which it can be suppressed.
        label: What a trace calls it.
        culprit: Who is to blame if it fails.
        kind: For an effect, the kind of content that it is on.
        sees_own_leaving: Whether the effect answers the event of its own piece's leaving play.
        acts_unseen: Whether the effect answers only while its piece is face down or hidden.
    """

    function: Callable[..., Any] = print
    written: object = None
    id: str = ""
    hook: str = ""
    priority: int = 0
    plugin: str
    plugin_title: str
    rule: str
    names: frozenset[str]
    label: str = ""
    culprit: Culprit
    kind: str = ""
    sees_own_leaving: bool = False
    acts_unseen: bool = False


# A provider that answers now: a function of the hook's arguments, the provider itself, and the card
# or figure in play that it is on, if it is an effect.
type Active = tuple[Callable[..., Any], Provider, Source | None]
# What a provider returned, with those two. Play needs no more, and an `Answer` is slow to build.
type RawAnswer = tuple[Any, Provider, Source | None]


@frozen
class Answer:
    """What one rule said to a hook, as wrappers, traces and explanations are given it.

    Attributes:
        value: What the rule returned, such as `Add(1)`.
        rule: The rule's name.
        plugin: The id of its plugin.
        plugin_title: That plugin's title.
        source: The id of the card or figure that has the rule, or else of the plugin.
        suppressed: Whether `suppress` has dropped it.
        piece: In an explanation, that card or figure by its name and place.
    """

    value: Any
    rule: str
    plugin: str
    plugin_title: str
    source: str
    suppressed: bool = False
    piece: str = field(default="", eq=False, kw_only=True)
    _giver: tuple[Provider, Source | None] | None = field(
        default=None, eq=False, repr=False, kw_only=True
    )
    _words: str = field(default="", eq=False, repr=False, kw_only=True)  # for `value`

    def __str__(self) -> str:
        words = self._words or getattr(self.value, "sentence", "") or shown(self.value)
        text = f"{self.rule}, from {self.plugin_title}: {_with_piece(words, self.piece, self.rule)}"
        return f"{text} (suppressed)" if self.suppressed else text

    def to_json(self) -> dict[str, Any]:
        """Return the answer as plain data."""
        names = ("rule", "plugin", "source", "suppressed", "piece")
        data = {name: getattr(self, name) for name in names} | {"text": str(self)}
        if isinstance(self.value, Adjustment):
            return data | {"change": type(self.value).__name__, "value": jsonable(self.value.value)}
        return data | {"value": jsonable(self.value)}


def credited(value: Any, provider: Provider, source: Source | None) -> Answer:
    """Turn a raw answer into an `Answer`."""
    rule = getattr(value, "rule", "") or provider.rule
    origin = provider.plugin if source is None else source.id
    giver = (provider, source)
    return Answer(value, rule, provider.plugin, provider.plugin_title, origin, giver=giver)


def counted(answers: Iterable[Answer]) -> list[RawAnswer]:
    """Turn the `Answer`s that are not suppressed back into raw ones."""
    return [(each.value, *each._giver) for each in answers if each._giver and not each.suppressed]


def jsonable(value: Any) -> Any:
    """Turn a hook's value into plain data, with pieces as their ids."""
    if isinstance(value, (list, tuple)):
        return [jsonable(item) for item in value]
    if hasattr(value, "to_json"):  # a refusal or a gauge
        return {k: jsonable(v) if isinstance(v, int) else v for k, v in value.to_json().items()}
    if callable(value):  # a `Transform`'s
        return None
    if isinstance(value, int) and not isinstance(value, bool):  # an explanation has a subclass
        return int(value)
    return value if value is None or isinstance(value, (bool, float)) else shown(value)
