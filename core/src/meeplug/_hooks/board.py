"""Reading a position: all of a game that a hook needs."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from .._model.content import Content, PileKind, Tables, TokenKind
from .._model.errors import FAILURES, UnknownIdError, unknown_id
from .._model.pieces import Area, Card, Event, Figure, Result, Source, content_kind
from .._model.state import ALL, State
from ..hookspecs import controller, teammates
from .dispatch import Asker

if TYPE_CHECKING:
    from .._rules import Rules

C = TypeVar("C", bound=Content)
S = TypeVar("S")


class Board(Asker):
    """The part of a `Game` that only reads. It sees everything, as the rules do.

    Annotate a hook's `game` with it, and a type checker refuses any verb there.
    """

    __slots__ = ("_content", "_state", "rules")
    rules: Rules
    _state: State
    _content: Tables

    def _check(self, seat: str | None, area: str | None = None, other: str | None = None) -> None:
        """Refuse an unknown seat, area or other seat. A seat that is not at the table is known."""
        seats = self._dispatcher.table.sheets
        if seat is not None and seat not in seats:
            raise unknown_id("seat", seat, seats)
        if other is not None and other not in seats:
            raise unknown_id("seat", other, seats)
        if area not in self._state.cards:
            raise unknown_id("area", area, self._state.areas)

    def _uses(self, sort: str, name: str, seat: str | None = None) -> None:
        """A counter, pile or mark need not be declared, so only a strict game takes note of it."""
        dispatcher = self._dispatcher
        if seat is not None and seat not in dispatcher.table.sheets:
            self._check(seat)
        if dispatcher.strict:
            dispatcher.note(sort, name)

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats in play, in order."""
        return self._state.seats

    @property
    def seed(self) -> int:
        """The seed that the game began with. It is hidden from the seats."""
        return self._state.seed

    @property
    def round(self) -> int:
        """The round's number; 0 during setup."""
        return self._state.round

    @property
    def phase(self) -> str:
        """The id of the innermost phase that is running."""
        return self._state.phase

    @property
    def result(self) -> Result | None:
        """How the game ended, once it has."""
        return self._state.result

    @property
    def areas(self) -> Mapping[str, Area]:
        """The map, in order."""
        return self._state.areas

    @property
    def links(self) -> Mapping[str, tuple[str, ...]]:
        """Each area's links as they are now. It never changes, and can be a key in a cache."""
        return self._state.links

    def area(self, area: str) -> Area:
        """One area, with its printed links. For adjacency, ask `hooks.neighbours`."""
        try:
            return self._state.areas[area]
        except KeyError:
            raise unknown_id("area", area, self._state.areas) from None

    def content(self, kind: type[C]) -> Mapping[str, C]:
        """Short for `game.rules.content`."""
        return self._content[kind.kind]  # type: ignore[return-value]

    def entry(self, source: Source) -> Content:
        """The content that a card or figure is a copy of."""
        return self._content[content_kind(source)][source.name]

    def sheet(self, seat: str) -> Card:
        """The card that stands for a seat as the source of its own effects."""
        self._check(seat)
        return self._dispatcher.table.sheets[seat]

    def slot(self, kind: type[S]) -> S:
        """This game's instance of a plugin's `Manifest.state`. Only steps may change it."""
        try:
            return self._state.slots[kind]  # type: ignore[no-any-return]
        except KeyError:
            raise UnknownIdError(f"no enabled manifest has state={kind.__name__}") from None

    def figures(self, area: str | None = None) -> tuple[Figure, ...]:
        """The figures in an area by arrival, or those of every area in turn."""
        if area is None:
            return self._state.all_figures or self._state.on_the_map()
        try:
            return self._state.figures[area]
        except KeyError:
            raise unknown_id("area", area, self._state.areas) from None

    def figure(self, figure: Figure | str) -> Figure | None:
        """A figure, or the one with this id, as it is now; None if it is not on the map."""
        if not isinstance(figure, str):
            for other in self._state.figures.get(figure.area, ()):
                if other.id == figure.id:
                    return other
            figure = figure.id
        for other in self.figures():
            if other.id == figure:
                return other
        return None

    def held(self, holder: str) -> tuple[Figure, ...]:
        """The figures that a seat, or the card with this id, keeps off the map."""
        if holder not in self._state.held and "#" not in holder and self.card(holder) is None:
            self._check(holder)
        return self._state.held.get(holder, ())

    @property
    def held_by_holder(self) -> Mapping[str, tuple[Figure, ...]]:
        """All figures that are kept off the map."""
        return self._state.held

    def stock(self, kind: str) -> int:
        """How many figures of a kind are neither on the map nor held."""
        return self._content["figure"][kind].copies - self._state.in_use.get(kind, 0)

    def controlled(self, area: str, purpose: str) -> dict[str | None, list[Figure]]:
        """An area's figures, by who controls them for a purpose."""
        sides: dict[str | None, list[Figure]] = {}
        figures = self.figures(area)
        disputed = figures and self._dispatcher.active.get("controller") != ()
        taken = self._taken(figures, purpose) if disputed else None
        for figure in figures:
            side = taken.get(figure.id, figure.owner) if taken else figure.owner
            if side in sides:
                sides[side].append(figure)
            else:
                sides[side] = [figure]
        return sides

    def controlled_by(
        self, seat: str | None, purpose: str, area: str | None = None
    ) -> list[Figure]:
        """The figures that a seat controls for a purpose: in an area, or on the whole map."""
        figures = self._state.figures.get(area)  # type: ignore[arg-type]
        if figures is None:
            figures = self.figures(area)
        disputed = figures and self._dispatcher.active.get("controller") != ()
        found = []  # most areas hold too few for a comprehension to pay
        if disputed and (taken := self._taken(figures, purpose)):
            for figure in figures:
                if taken.get(figure.id, figure.owner) == seat:
                    found.append(figure)
        else:
            for figure in figures:
                if figure.owner == seat:
                    found.append(figure)
        return found

    def _taken(self, figures: tuple[Figure, ...], purpose: str) -> dict[str, str | None]:
        """By id, the `controller` of each figure about which a rule has anything to say."""
        taken = {}
        for figure in self.affected(controller, figures, purpose):
            taken[figure.id] = controller(self, figure, purpose)
        return taken

    def affected(
        self,
        hook: Callable[..., Any],
        figures: tuple[Figure, ...],
        *arguments: Any,
        ignoring: Collection[Callable[..., Any]] = (),
    ) -> tuple[Figure, ...]:
        """Narrow some figures down to those for which a rule may answer a query.

        That is much quicker than asking the query of each. All the others have its base value.

        Args:
            hook: A query whose first argument, after `game`, is a figure.
            figures: The figures to look at.
            *arguments: The query's other arguments.
            ignoring: `@hookimpl` functions or methods whose answers do not matter to the caller.
        """
        dispatcher, name = self._dispatcher, hook.__name__
        if name in dispatcher.watched:
            return figures
        found: tuple[Figure, ...] = ()
        try:
            for ask, provider, _ in dispatcher.providers(name):
                for figure in figures if provider.written not in ignoring else ():
                    if ask(self, figure, *arguments) is not None:
                        found += (figure,)
        except FAILURES:
            return figures  # the caller asks again, and the rule's author is blamed then
        return found

    def ask(self, hook: str, *arguments: Any) -> Any:
        """A query's value, for code that knows the hook only by its name."""
        return self._dispatcher.ask(hook, self, *arguments)

    def answered(self, hook: Callable[..., Any]) -> bool:
        """Whether anything in play answers a hook; if not, a loop may skip asking it."""
        try:
            return self._dispatcher.active[hook.__name__] != ()
        except KeyError:
            return self._dispatcher.providers(hook.__name__) != ()

    def distinct(self, figures: Iterable[Figure]) -> list[tuple[Figure, str]]:
        """One of each group of figures that play alike, with its value for an `nth` field.

        Figures differ by kind, area, owner, wounds, marks, and the cards that remember them.
        """
        seen: dict[tuple[str, str], list[Figure]] = {}
        found = []
        remembered: list[Card] | None = None
        for figure in figures:
            if (alike := seen.get(key := (figure.kind, figure.area))) is None:
                seen[key] = [figure]
                found.append((figure, ""))
                continue
            if remembered is None:
                remembered = [c for c in sum(self._state.cards.values(), ()) if c.memory]
            for other in alike:
                if _play_alike(figure, other, remembered or ()):
                    break
            else:
                alike.append(figure)
                found.append((figure, str(len(alike))))
        return found

    def tokens(self, kind: str, area: str | None, owner: str | None = ALL) -> int:
        """How many tokens of a kind are in an area: anyone's, unless an owner is given.

        With no area, it counts those that are held off the map.
        """
        state = self._state
        if (count := state.tokens.get((kind, area, owner))) is not None:
            return count
        if kind not in self._content["token"]:
            raise unknown_id("token", kind, self._content["token"])
        if owner is not ALL or area not in state.cards:
            self._check(None if owner == ALL else owner, None if area == ALL else area)
        return 0

    @property
    def token_counts(self) -> Mapping[tuple[str, str | None, str | None], int]:
        """By kind, area and owner, where `*` is all. It never changes, but is replaced."""
        return self._state.tokens

    def token_stock(self, kind: str) -> int | None:
        """How many tokens of a kind are left to place; None if there is no limit."""
        entry = self.content(TokenKind)[kind]
        return (
            None if entry.unlimited else entry.copies - self._state.tokens.get((kind, ALL, ALL), 0)
        )

    def count(self, seat: str | None, counter: str) -> int:
        """A seat's counter, or the table's. One that was never set is 0."""
        if (count := self._state.counters.get((seat, counter))) is not None:
            return count
        if seat not in self._state.seats or self._dispatcher.strict:
            self._uses("counter", counter, seat)
        return 0

    def pile(self, pile: str, seat: str | None = None) -> tuple[Card, ...]:
        """A seat's pile, which may be its team's, or the table's, from the top down."""
        if (cards := self._state.piles.get((pile, seat))) is not None:
            return cards
        return self._state.piles.get(self._pile_key(pile, seat), ())

    def _pile_key(self, pile: str, seat: str | None) -> tuple[str, str | None]:
        """A team's pile is kept under its first seat."""
        if (key := (pile, seat)) in self._state.piles:
            return key
        self._uses("pile", pile, seat)
        entry = self.content(PileKind).get(pile)
        if seat is None or entry is None or not entry.per_team:
            return pile, seat
        team = teammates(self, seat)
        return pile, next((other for other in self.seats if other in team), seat)

    def cards(self, area: str | None) -> tuple[Card, ...]:
        """The cards in play in an area, or off the map, by slot."""
        try:
            return self._state.cards[area]
        except KeyError:
            raise unknown_id("area", area, self._state.areas) from None

    @property
    def cards_by_area(self) -> Mapping[str | None, tuple[Card, ...]]:
        """All cards in play: those off the map under None, and then those of each area."""
        return self._state.cards

    def card(self, card: Card | str) -> Card | None:
        """A card, or the one with this id, as it is now; None if it is not in play."""
        if not isinstance(card, str):
            for other in self._state.cards.get(card.area, ()):
                if other.id == card.id:
                    return other
            card = card.id
        for there in filter(None, self._state.cards.values()):
            for other in there:
                if other.id == card:
                    return other
        return None

    def events(
        self,
        hook: Callable[..., Any] | None = None,
        *,
        this_turn: bool = False,
        whole_game: bool = False,
    ) -> list[Event]:
        """This round's events, or the turn's or game's, oldest first: all, or those of one hook."""
        state = self._state
        start = state.turn_start if this_turn else 0
        events = state.all_events() if whole_game else state.events[start:]
        if hook is None:
            return events
        name = hook.__name__
        return [event for event in events if event.name == name]


def _play_alike(one: Figure, other: Figure, cards: Iterable[Card]) -> bool:
    if one.owner != other.owner or one.wounds != other.wounds or one.marks != other.marks:
        return False
    return not cards or all((one.id in c.memory) == (other.id in c.memory) for c in cards)
