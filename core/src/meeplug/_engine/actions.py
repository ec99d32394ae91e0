"""Declared actions. Text, parsing, numbering and click targets all derive from one declaration."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from attrs import frozen

from .._hooks.answers import Refusal
from .._model.content import CardKind, FigureKind
from .._model.names import slug
from .._model.steps import Steps

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules

Row: TypeAlias = tuple[str | tuple[str, ...], ...]
OPTIONAL = re.compile(r"\[([^\[\]]*\{(\w+)\}[^\[\]]*)\]")
FIELD = re.compile(r"\{(\w+)\}")


@frozen
class Field:
    """A typed part of an action's text, with a finite domain.

    `values` narrows the domain, as a list or a function of the rules; a `word` needs it. `content`
    narrows a `card` to one kind. `at` names the area field that says where a figure or token is.
    An `nth` tells apart figures or routes that the other fields do not: the first has an empty one.
    """

    type: Literal["area", "figure", "token", "card", "seat", "number", "word", "nth"]
    values: Sequence[str] | Callable[[Rules], Iterable[str]] | None = None
    content: str = ""
    at: str = ""

    def domain(self, rules: Rules) -> tuple[str, ...]:
        """Every value that it can have under these rules."""
        if self.values is not None:
            return tuple(self.values(rules) if callable(self.values) else self.values)
        if self.type == "area":
            return tuple(rules.all_areas)
        if self.type == "number":
            return tuple(map(str, range(rules.highest_number + 1)))
        if self.type == "nth":
            most = max((kind.copies for kind in rules.content(FigureKind).values()), default=1)
            return tuple(map(str, range(2, most + 1)))
        if self.type == "card" and not self.content:
            cards = (entry.id for entry in rules.entries() if isinstance(entry, CardKind))
            return tuple(dict.fromkeys(cards))
        return tuple(rules.content(self.content or self.type))


class Action(str):
    """An action, equal to its own text. `fields` holds its parts; an absent one is empty."""

    __slots__ = ("fields", "type")
    type: type[ActionType]
    fields: Mapping[str, str]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.type.make, tuple(self.fields.values())


class Memo(dict[Any, Any]):
    """A cache of a pure function, bounded so that long runs keep their memory flat."""

    def __init__(self, compute: Callable[[Any], Any], limit: int = 10_000) -> None:
        self.compute, self.limit = compute, limit

    def __missing__(self, key: Any) -> Any:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value


class ActionType:
    """Subclass to declare an action.

    `text` is its pattern: `{name}` is a field, and a part in square brackets is left out when its
    field is empty. With a `menu` it is offered on turns of that menu, and is paid for from the
    seat's counter `pays`, if any. Without one it only words the options of prompts.
    """

    text: ClassVar[str] = ""
    fields: ClassVar[Mapping[str, Field]] = {}
    menu: ClassVar[str] = ""
    pays: ClassVar[str] = ""
    _syntax: ClassVar[Syntax]

    def __init_subclass__(cls) -> None:
        cls._syntax = Syntax(cls)

    def is_needed(self, rules: Rules) -> bool:
        """Whether these rules have a use for it. If not, it is never offered, read or numbered."""
        return True

    def offers(self, game: Game, seat: str) -> Iterable[Row]:
        """What the seat could do, price and `forbid` aside: tuples of values in the text's order.

        A value may itself be a tuple, meaning each of those. It must not change the game.
        """
        return [tuple(self.fields[name].domain(game.rules) for name in self._syntax.names)]

    def price(self, game: Game, seat: str, first: str) -> int:
        """Its price before `action_costs`, given the value of its first field."""
        return 1

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal | Iterable[Refusal] | None:
        """Why `offers`, or a prompt that is worded by this type, leaves this action out."""
        return None

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        """Carry it out, as a step. It has been paid for."""
        return None

    def hint(self, game: Game, seat: str, action: Action) -> str:
        """A few public words that tell it from its neighbours, such as a route."""
        return ""

    def warnings(self, game: Game, seat: str, action: Action) -> Iterable[str]:
        """What it will set off that a player might overlook, each in a few public words."""
        return ()

    def subjects(self, game: Game, seat: str) -> Iterable[tuple[str, str | None]]:
        """What it is done to though no field says so, such as a token: each id, with its area."""
        return ()

    @classmethod
    def make(cls, *values: str) -> Action:
        """The action with these values, in the text's order."""
        return cls._syntax.actions[values]  # type: ignore[no-any-return]


def syntax_of(kind: type[ActionType]) -> Syntax:
    return kind._syntax


class Syntax:
    """What follows from an action type's text: its first word, its fields, and its actions."""

    def __init__(self, kind: type[ActionType]) -> None:
        self.kind = kind
        self.verb = re.split(r"[ \[]", kind.text)[0]
        self.opening = slug(" ".join(kind.text.partition("{")[0].split()[:2]))
        self.names = tuple(FIELD.findall(kind.text))
        if sorted(self.names) != sorted(kind.fields):
            raise TypeError(f"{kind.__name__}.fields must name each field of '{kind.text}' once")
        if reserved := {"action", "rule", "by", "sentence", "change"}.intersection(self.names):
            raise TypeError(f"{kind.__name__} may not call a field '{min(reserved)}'")
        fields = [kind.fields[name] for name in self.names]
        types = [field.type for field in fields]
        numbered = {"figure", "nth"} <= set(types) and fields[types.index("nth")].values is None
        self._numbered = (types.index("figure"), types.index("nth")) if numbered else None
        self.actions = Memo(self.build)  # by values
        self.rows = Memo(self._expand)  # the actions that each row of `offers` stands for

    def build(self, values: tuple[str, ...]) -> Action:
        fields = dict(zip(self.names, values, strict=True))
        text = OPTIONAL.sub(lambda part: part[1] if fields[part[2]] else "", self.kind.text)
        action = Action(text.format_map(fields))
        action.type, action.fields = self.kind, fields
        return action

    def _expand(self, row: Row) -> tuple[Action, ...]:
        choices = [(value,) if isinstance(value, str) else value for value in row]
        return tuple(map(self.actions.__getitem__, itertools.product(*choices)))

    def domains(self, rules: Rules) -> list[tuple[str, ...]]:
        """The values that each field can have, with an empty one if it may be left out."""
        fields, optional = self.kind.fields, {part[2] for part in OPTIONAL.finditer(self.kind.text)}
        return [("",) * (name in optional) + fields[name].domain(rules) for name in self.names]

    def size(self, rules: Rules) -> int:
        """At most how many actions it has."""
        return math.prod(map(len, self.domains(rules)))

    def within_supply(self, values: tuple[str, ...], rules: Rules) -> bool:
        """False for an `nth` figure beyond its kind's supply."""
        if self._numbered is None or not (nth := values[self._numbered[1]]):
            return True
        entry = rules.content(FigureKind).get(values[self._numbered[0]])
        return entry is not None and int(nth) <= entry.copies

    def every_action(self, rules: Rules) -> Iterator[Action]:
        every = itertools.product(*self.domains(rules))
        return (self.build(values) for values in every if self.within_supply(values, rules))
