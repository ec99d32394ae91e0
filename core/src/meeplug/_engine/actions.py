"""Declaring actions. An action's text, parsing and numbering all follow from one declaration."""

from __future__ import annotations  # else `inspect.signature` fails on the late names

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from attrs import field, frozen

from .._hooks.answers import Refusal, listed
from .._model.content import CardKind, FigureKind
from .._model.names import slug
from .._model.steps import Steps

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules

# The values of an action's fields, in order. A tuple in a field's place means each of its values.
type Row = tuple[str | tuple[str, ...], ...]

FIELD = re.compile(r"\{(\w+)\}")  # {area}
OPTIONAL = re.compile(r"\[([^\[\]]*\{(\w+)\}[^\[\]]*)\]")  # [ in {area}]


@frozen
class Field:
    """A part of an action's text, which has one of finitely many values.

    Attributes:
        type: What it names. An `nth` tells apart figures or routes that the other fields do not;
            the first of those has an empty one.
        values: Narrows its values, as a list or a function of the rules. A `word` needs this.
        content: Narrows a `card` to one kind of content.
        at: For a figure, token or card, the name of the field that says which area it is in.
        piles: For a card, the piles from which it may come, in order of preference. A table then
            offers the action on that card, and not on its namesake in another pile.
    """

    type: Literal["area", "figure", "token", "card", "seat", "number", "word", "nth"]
    values: Sequence[str] | Callable[[Rules], Iterable[str]] | None = None
    content: str = ""
    at: str = ""
    piles: tuple[str, ...] = field(default=(), converter=listed)

    def domain(self, rules: Rules) -> tuple[str, ...]:
        """Return every value that it can have under these rules."""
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
    """An action, which is equal to its own text.

    Attributes:
        type: The class that declares it.
        fields: The value of each field, by name. One that is left out of the text is empty.
    """

    __slots__ = ("fields", "type")
    type: type[ActionType]
    fields: Mapping[str, str]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.type.make, tuple(self.fields.values())


class ActionType:
    """Subclass this to declare an action. Only `perform` may change the game.

    Attributes:
        text: Its pattern. `{name}` is a field, and a part in square brackets is left out when its
            field is empty.
        fields: The `Field` for each name in `text`.
        menu: It is offered on the turns of this menu. With none, it only words options of prompts.
        pays: The seat's counter from which its price is paid, if any.
    """

    text: ClassVar[str] = ""
    fields: ClassVar[Mapping[str, Field]] = {}
    menu: ClassVar[str] = ""
    pays: ClassVar[str] = ""
    _syntax: ClassVar[Syntax]

    def __init_subclass__(cls) -> None:
        cls._syntax = Syntax(cls)

    def is_needed(self, rules: Rules) -> bool:
        """Tell whether these rules have a use for it. If not, it is never offered or numbered."""
        return True

    def offers(self, game: Game, seat: str) -> Iterable[Row]:
        """List what the seat could do, leaving its price and `forbid` aside.

        Returns:
            Tuples of values, in the order of the text. A value may itself be a tuple, which means
            each of its items. By default, every value of every field is offered.
        """
        return [tuple(self.fields[name].domain(game.rules) for name in self._syntax.names)]

    def price(self, game: Game, seat: str, first: str) -> int:
        """Return its price before `action_costs`, given the value of its `first` field."""
        return 1

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal | Iterable[Refusal] | None:
        """Say why `offers`, or a prompt that is worded by this type, leaves an action out."""
        return None

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        """Carry out an action that has been paid for. This runs as a step, and returns the next."""
        return None

    def hint(self, game: Game, seat: str, action: Action) -> str:
        """Return a few public words that tell an action from its neighbours, such as a route."""
        return ""

    def warnings(self, game: Game, seat: str, action: Action) -> Iterable[str]:
        """List what it will set off that a player might overlook, each in a few public words."""
        return ()

    def subjects(self, game: Game, seat: str) -> Iterable[tuple[str, str | None]]:
        """List what it is done to though no field says so, such as a token: each id and area."""
        return ()

    @classmethod
    def make(cls, *values: str) -> Action:
        """Return the action whose fields have these values, in the order of the text."""
        return cls._syntax.actions[values]  # type: ignore[no-any-return]


class Cache(dict[Any, Any]):
    """The results of a pure function, by argument. A hit runs no Python code, unlike a call.

    It empties itself when it is full, so that a long run's memory stays flat.
    """

    def __init__(self, compute: Callable[[Any], Any], limit: int = 10_000) -> None:
        self.compute, self.limit = compute, limit

    def __missing__(self, key: Any) -> Any:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value


class Syntax:
    """What follows from an action type's text.

    Attributes:
        verb: Its first word.
        opening: Its first two words as an id, such as `open-window`.
        names: Its fields, in order.
        optional: Those that may be left out.
        actions: Its actions, by their values.
        rows: The actions that each row of `offers` stands for.
    """

    def __init__(self, kind: type[ActionType]) -> None:
        self.kind = kind
        self.verb = re.split(r"[ \[]", kind.text)[0]
        self.opening = slug(" ".join(kind.text.partition("{")[0].split()[:2]))
        self.names = tuple(FIELD.findall(kind.text))
        self.optional = {name for _, name in OPTIONAL.findall(kind.text)}
        if sorted(self.names) != sorted(kind.fields):
            raise TypeError(f"{kind.__name__}.fields must name each field of '{kind.text}' once")
        # A `Refusal` or a `Cost` takes these as keywords of its own.
        if reserved := {"action", "rule", "by", "sentence", "change"}.intersection(self.names):
            raise TypeError(f"{kind.__name__} may not call a field '{min(reserved)}'")
        self.actions = Cache(self._build)
        self.rows = Cache(self._expand)

    def word(self, fields: Mapping[str, str]) -> str:
        """Return the text, with these words for its fields."""
        text = OPTIONAL.sub(lambda part: part[1] if fields[part[2]] else "", self.kind.text)
        return text.format_map(fields)

    def _build(self, values: tuple[str, ...]) -> Action:
        fields = dict(zip(self.names, values, strict=True))
        action = Action(self.word(fields))
        action.type, action.fields = self.kind, fields
        return action

    def _expand(self, row: Row) -> tuple[Action, ...]:
        choices = [(value,) if isinstance(value, str) else value for value in row]
        return tuple(map(self.actions.__getitem__, itertools.product(*choices)))

    def domains(self, rules: Rules) -> list[tuple[str, ...]]:
        """List the values that each field can have. An optional one can be empty too."""
        domains = {name: self.kind.fields[name].domain(rules) for name in self.names}
        return [("", *each) if name in self.optional else each for name, each in domains.items()]

    def size(self, rules: Rules) -> int:
        """Return how many actions it has at most."""
        return math.prod(map(len, self.domains(rules)))

    def is_within_supply(self, action: Action, rules: Rules) -> bool:
        """Tell whether an action's `nth` figure, if it has one, exists in its kind's supply."""
        fields = [(self.kind.fields[name], value) for name, value in action.fields.items()]
        figure = next((value for field, value in fields if field.type == "figure"), None)
        nth = next((v for field, v in fields if field.type == "nth" and field.values is None), "")
        if figure is None or not nth:
            return True
        entry = rules.content(FigureKind).get(figure)
        return entry is not None and int(nth) <= entry.copies

    def every_action(self, rules: Rules) -> Iterator[Action]:
        """Yield each action that it could ever stand for."""
        every = map(self._build, itertools.product(*self.domains(rules)))
        return (action for action in every if self.is_within_supply(action, rules))
