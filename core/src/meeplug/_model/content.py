"""Content: the frozen entries that data files add, and the effects they are composed from."""

from __future__ import annotations  # else `inspect.signature` fails on the late names

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NoReturn, get_args

from attrs import field, frozen

from .errors import unknown_id
from .marks import marked_methods
from .names import class_slug
from .steps import Steps

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules


@frozen
class Ref:
    """In `Annotated[str, Ref("figure")]`: an id, which must name content of one of these kinds.

    With no kind, the text is only spelt as an id. In a hook's return type, it checks the answers.
    """

    kind: str | tuple[str, ...] = ()

    @property
    def kinds(self) -> tuple[str, ...]:
        """`kind`, as a tuple."""
        return (self.kind,) if isinstance(self.kind, str) and self.kind else tuple(self.kind)


SeatId = Annotated[str, Ref("seat")]
AreaId = Annotated[str, Ref("area")]


@frozen
class Between:
    """In `Annotated[int, Between(-9, 9)]`: a number's limits. A bare `int` is 0 to 1000."""

    least: int
    most: int


Origin = Literal["official", "community", "unconfirmed", "stand-in"]


@frozen
class Provenance:
    """Where an entry's printed `numbers` and its `effect` come from."""

    numbers: Origin = "stand-in"
    effect: Origin = "stand-in"

    @property
    def weakest(self) -> Origin:
        """The less trustworthy of the two."""
        return max(self.numbers, self.effect, key=get_args(Origin).index)


@frozen(kw_only=True)
class Term:
    """A part of an effect, such as a choice of figures, that checks itself.

    A game that `uses` a library may subclass its terms. Data files and `Rules.term` then give the
    game's.
    """

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any] | None:
        """Return the table that a single word stands for in a data file, or None if none."""
        return None

    def check(self, rules: Rules) -> Iterable[str]:
        """Yield a sentence for each problem with its keys that their types cannot express."""
        return ()


@frozen(kw_only=True)
class Effect:
    """A small rule with parameters, which data files name by its class name in `kebab-case`.

    `resolve` happens once. `@hookimpl` methods answer their hooks for as long as the card or figure
    is in play, and may take it as `source`.
    """

    id: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        if "id" not in vars(cls):
            cls.id = class_slug(cls.__name__)

    def describe(self, rules: Rules) -> str:
        """Return the sentence that a player reads. By default, the docstring's first line."""
        return (inspect.getdoc(self) or "").partition("\n")[0]

    def resolve(self, game: Game, source: Any) -> Steps:
        """Do what happens once. This runs as a step, so it may change the game.

        Args:
            game: The game.
            source: The card or figure that has this effect.

        Returns:
            The steps to run next, if any.
        """
        return None

    @property
    def resolves(self) -> bool:
        """Whether it does anything once, as opposed to only lasting."""
        return type(self).resolve is not Effect.resolve

    def hookimpls(self) -> Iterable[tuple[str, Callable[..., Any]]]:
        """List each hook's name with the method that answers it. Override to choose by a key."""
        return [(hook, getattr(self, name)) for hook, name in marked_methods(type(self))]

    def hookimpls_for(self, rules: Rules) -> Iterable[tuple[str, Callable[..., Any]]]:
        """Do as `hookimpls`. Override this one if the choice depends on the rules."""
        return self.hookimpls()

    @property
    def lasts(self) -> bool:
        """Whether it answers any hook while its card or figure is in play."""
        return type(self).hookimpls_for is not Effect.hookimpls_for or any(self.hookimpls())

    @property
    def sees_own_leaving(self) -> bool:
        """Whether it still answers the events about its card or figure as that leaves play."""
        return False

    @property
    def acts_unseen(self) -> bool:
        """Whether it answers while its piece is face down or hidden, and not while in play."""
        return False

    def check(self, rules: Rules) -> Iterable[str]:
        """Yield a sentence for each problem with its keys that their types cannot express."""
        return ()


class _WithoutSlots(type):
    """Python cannot join two classes that both have slots, and attrs gives them by default."""

    def __new__(cls, name: str, bases: Any, namespace: dict[str, Any]) -> _WithoutSlots:
        namespace.pop("__slots__", None)
        return super().__new__(cls, name, bases, namespace)


@frozen(kw_only=True)
class Content(metaclass=_WithoutSlots):
    """An entry in a data file, under `[add.KIND.ID]`.

    A subclass with a new `kind` declares a table of content; one that keeps its parent's `kind`
    adds fields to it, beside those of any other plugin.

    `plugin` is filled in with whoever added the entry. `wording` is shown in
    place of the sentences that its effects give, and `tags` name the groups that it belongs to.
    `flavour` is a line of story, which is shown apart from the rules.
    """

    kind: ClassVar[str] = ""

    id: str
    title: str = ""
    text: str = ""
    wording: str = ""
    flavour: str = ""
    tags: tuple[Annotated[str, Ref()], ...] = ()
    owner: SeatId | None = None
    copies: int = 1
    colour: str = ""
    symbol: str = ""
    effects: tuple[Effect, ...] = ()
    provenance: Provenance = Provenance()
    plugin: str = ""

    def describe(self, rules: Rules) -> str:
        """Return what a player reads: its `wording` or its effects' sentences, then its `text`."""
        told = [self.wording] if self.wording else [e.describe(rules) for e in self.effects]
        return " ".join(filter(None, [*told, self.text]))

    def check(self, rules: Rules) -> Iterable[str]:
        """Yield a sentence for each problem that its fields' types cannot express."""
        return ()


@frozen(kw_only=True)
class SeatKind(Content):
    """A place at the table. Seats play by rising `order`; its effects are always in play.

    Seats with the same `team` are teammates.
    """

    kind: ClassVar[str] = "seat"
    order: int = 100
    team: Annotated[str, Ref()] | None = None


@frozen(kw_only=True)
class AreaKind(Content):
    """An area of the map. Links go both ways, and a `spare` one waits until a rule adds it.

    The rest is for drawing. `x` and `y` run from 0 to 1000, as do the corners of an `outline`; with
    a `shape`, they are a tile's column and row. `group` names a room. `spots` are places for
    pieces, in hundredths of the area's width and height.
    """

    kind: ClassVar[str] = "area"
    links: tuple[Annotated[str, Ref()], ...] = ()
    x: int | None = None
    y: int | None = None
    group: str = ""
    spare: bool = False
    outline: tuple[tuple[int, int], ...] = ()
    shape: Literal["", "square", "hex"] = ""
    spots: Mapping[Annotated[str, Ref()], tuple[int, int]] = field(factory=dict)


@frozen(kw_only=True)
class FigureKind(Content):
    """A kind of figure. `copies` is its supply; its effects act while one is on the map."""

    kind: ClassVar[str] = "figure"


@frozen(kw_only=True)
class TokenKind(Content):
    """A kind of token. `copies` is its supply, unless it is `unlimited`.

    Each token that is on the map, or that a seat holds, has its effects.
    """

    kind: ClassVar[str] = "token"
    unlimited: bool = False


@frozen(kw_only=True)
class CounterKind(Content):
    """A public number that each seat has, or only its `owner`, or the table if it is `shared`.

    `singular` is its name after the number 1, if that is not its title.
    """

    kind: ClassVar[str] = "counter"
    shared: bool = False
    singular: str = ""


@frozen(kw_only=True)
class PileKind(Content):
    """A pile of cards that each seat has, or only its `owner`, or the table if it is `shared`.

    With `per-team`, teammates have one between them. A re-deal mixes unseen cards among the piles
    that they could have reached. It also mixes those of one kind and owner across the piles of one
    `pool`, and keeps two pools apart.
    """

    kind: ClassVar[str] = "pile"
    shared: bool = False
    per_team: bool = False
    visible: Literal["all", "team", "holder", "nobody"] = "nobody"
    pool: Annotated[str, Ref()] | None = None


@frozen(kw_only=True)
class MarkKind(Content):
    """How a mark on an area or figure is named and drawn."""

    kind: ClassVar[str] = "mark"


@frozen(kw_only=True)
class CardKind(Content):
    """The base for kinds of card. Its effects act while a copy is in play."""


class FrozenDict(dict[Any, Any]):
    """A table of content, or within it. All games share these, so none may be changed.

    `what` is the word for a key, in the error for one that is missing.
    """

    def __init__(self, items: Mapping[Any, Any], what: str = "key") -> None:
        super().__init__(items)
        self._what = what

    def __missing__(self, key: Any) -> NoReturn:
        raise unknown_id(self._what, key, map(str, self))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self), self._what)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("content cannot be changed, as all games share it; patch it in a data file")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


type Tables = Mapping[str, Mapping[str, Content]]  # by kind, and then by id
