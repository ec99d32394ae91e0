"""`Board`: the part of a game that only reads, which is all that a hook needs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .._model.content import Content, PileKind, SeatKind, Tables, TokenKind
from .._model.errors import FAILURES, UnknownIdError, unknown_id
from .._model.names import unknown
from .._model.pieces import Area, Card, Event, Figure, Hidden, Result, Source, content_key
from .._model.state import ALL, FACE_DOWN, PileKey, State
from ..hookspecs import controller, figure_differences, teammates
from .dispatch import Dispatcher

if TYPE_CHECKING:
    from .._rules import Rules


BOX = "box"  # the pile for cards that take no part. Like `FACE_DOWN`, it need not be declared.


class Board:
    """The part of a `Game` that only reads. It sees everything, as the rules do.

    Annotate a hook's `game` with it, and a type checker refuses any verb there. A method that is
    given an unknown id raises `QuestionError`, with the nearest right one.

    Attributes:
        rules: The rules that the game is played by.
    """

    __slots__ = ("_content", "_dispatcher", "_moments", "_state", "rules")

    rules: Rules
    _state: State
    _content: Tables
    _dispatcher: Dispatcher
    _moments: Mapping[str, str]  # as `Rules.moments`

    def _check_seat(self, seat: str | None) -> None:
        """Refuse an unknown seat. None is the table, and a seat that is not playing is known."""
        if seat is not None and seat not in self.rules.seats:
            raise unknown_id("seat", seat, self.rules.seats)

    def _check_declared(self, kind: str, name: str) -> None:
        """Refuse a counter, pile or mark that no data file declares."""
        if (kind, name) not in self.rules._declared and self.rules._is_checked:
            problem = unknown(kind, name, self._content[kind])
            raise UnknownIdError(f"{problem} (a data file must declare it, as [add.{kind}.ID])")

    # The table

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats in play, in order."""
        return self._state.seats

    @property
    def teams(self) -> dict[str, tuple[str, ...]]:
        """The sides of a game that has teams, each with its seats. It is empty if there are none.

        A side goes by its seats' `team`, or else by their ids. A seat that is alone is a side too.
        """
        kinds, sides = self.content(SeatKind), {}
        for members in dict.fromkeys(teammates(self, seat) for seat in self.seats):
            seats = tuple([seat for seat in self.seats if seat in members])
            named = [team for seat in seats if (team := kinds[seat].team)]
            sides[named[0] if named and named[0] not in sides else "-".join(seats)] = seats
        is_declared = any(kinds[seat].team for seat in self.seats)
        return sides if len(sides) > 1 and (is_declared or len(sides) < len(self.seats)) else {}

    @property
    def seed(self) -> int:
        """The seed that the game began with. It is hidden from the seats."""
        return self._state.seed

    @property
    def round(self) -> int:
        """The round's number, which is 0 during setup."""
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
        """The map's areas by id, in order."""
        return self._state.areas

    @property
    def links(self) -> Mapping[str, tuple[str, ...]]:
        """Each area's links. A change to the map replaces this, so it can be a key in a cache."""
        return self._state.links

    def area(self, area: str) -> Area:
        """Return the area with this id."""
        try:
            return self._state.areas[area]
        except KeyError:
            raise unknown_id("area", area, self._state.areas) from None

    def count(self, seat: str | None, counter: str) -> int:
        """Return a seat's counter, or the table's if `seat` is None. Each starts at 0."""
        if (count := self._state.counters.get((seat, counter))) is not None:
            return count
        if seat not in self._state.seats or counter not in self._content["counter"]:
            self._check_seat(seat)
            self._check_declared("counter", counter)
        return 0

    def slot[S](self, kind: type[S]) -> S:
        """Return this game's instance of a plugin's `Manifest.state`. Only steps may change it."""
        try:
            return self._state.slots[kind]  # type: ignore[no-any-return]
        except KeyError:
            raise UnknownIdError(f"no enabled manifest has state={kind.__name__}") from None

    def events(
        self,
        hook: Callable[..., Any] | None = None,
        *,
        this_turn: bool = False,
        whole_game: bool = False,
    ) -> list[Event]:
        """List this round's events, oldest first.

        Args:
            hook: Keeps only the events of this hook, such as `hooks.figure_moved`.
            this_turn: Keeps only those since the last `start_turn`.
            whole_game: Lists those of earlier rounds too.
        """
        if isinstance(hook, str):
            raise TypeError(f"events takes the hook itself, such as hooks.{hook}, and not its name")
        state = self._state
        start = state.turn_start if this_turn else 0
        events = state.all_events() if whole_game else state.events[start:]
        if hook is None:
            return events
        name = hook.__name__
        return [event for event in events if event.name == name]

    # Content

    def content[C: Content](self, kind: type[C]) -> Mapping[str, C]:
        """Return all content of one class by id, as `game.rules.content` does."""
        return self._content[kind.kind]  # type: ignore[return-value]

    def entry(self, source: Source) -> Content:
        """Return the content that a card or figure is a copy of."""
        kind, name = content_key(source)
        return self._content[kind][name]

    def sheet(self, seat: str) -> Card:
        """Return the card that stands for a seat, as the source of that seat's own effects."""
        self._check_seat(seat)
        return self._dispatcher.table.sheets[seat]

    # Figures

    def figures(self, area: str | None = None) -> tuple[Figure, ...]:
        """Return the figures in an area as they arrived, or else those of every area in turn."""
        if area is None:
            return self._state.all_figures or self._state.on_the_map()
        try:
            return self._state.figures[area]
        except KeyError:
            raise unknown_id("area", area, self._state.areas) from None

    def figure(self, figure: Figure | str) -> Figure | None:
        """Return a figure, or the one with this id, as it is now; None if it is not on the map."""
        if not isinstance(figure, str):
            for other in self._state.figures.get(figure.area, ()):  # most often it has not moved
                if other.id == figure.id:
                    return other
            figure = figure.id
        for other in self.figures():
            if other.id == figure:
                return other
        return None

    def held(self, holder: str) -> tuple[Figure, ...]:
        """Return the figures that a seat, or the card with this id, keeps off the map."""
        if holder not in self._state.held and "#" not in holder and self.card(holder) is None:
            self._check_seat(holder)
        return self._state.held.get(holder, ())

    @property
    def held_by_holder(self) -> Mapping[str, tuple[Figure, ...]]:
        """All figures that are kept off the map, by who holds them."""
        return self._state.held

    def stock(self, kind: str) -> int:
        """Return how many figures of a kind are not on the map, held or hidden."""
        return self._content["figure"][kind].copies - self._state.in_use.get(kind, 0)

    def controlled(self, area: str, purpose: str) -> dict[str | None, list[Figure]]:
        """Group an area's figures by who controls them, as the hook `controller` says.

        Args:
            area: The area's id.
            purpose: What they are wanted for, in a word that the game names, such as `battle`.

        Returns:
            The figures of each seat that has any there. Nobody's are under None.
        """
        figures = self.figures(area)
        taken = self._controllers(figures, purpose) if figures else None
        sides: dict[str | None, list[Figure]] = {}
        for figure in figures:
            side = taken.get(figure.id, figure.owner) if taken else figure.owner
            sides.setdefault(side, []).append(figure)
        return sides

    def controlled_by(
        self, seat: str | None, purpose: str, area: str | None = None
    ) -> list[Figure]:
        """List the figures that a seat controls for a purpose: in an area, or on the whole map."""
        figures = self._state.figures.get(area) if area else None
        if figures is None:
            figures = self.figures(area)
        taken = self._controllers(figures, purpose) if figures else None
        found = []  # most areas hold too few figures for a comprehension to pay
        for figure in figures:
            if (taken.get(figure.id, figure.owner) if taken else figure.owner) == seat:
                found.append(figure)
        return found

    def _controllers(self, figures: tuple[Figure, ...], purpose: str) -> dict[str, str | None]:
        """Return by id the `controller` of each figure about which a rule has anything to say."""
        if "controller" in self._dispatcher.silent:
            return {}
        taken = {}
        for figure in self.affected(controller, figures, purpose):
            taken[figure.id] = controller(self, figure, purpose)
        return taken

    def distinct(self, figures: Iterable[Figure]) -> list[tuple[Figure, str]]:
        """Keep one of each group of figures that play alike, so that a player is offered it once.

        Figures differ by kind, area, owner, wounds, marks, the cards that remember them, and
        whatever the hook `figure_differences` names.

        Returns:
            Each figure that is kept, with its value for an action's `nth` field. That is empty for
            the first of a kind in an area, and then "2", "3" and so on.
        """
        kept: dict[tuple[str, str], list[Figure]] = {}
        found = []
        for figure in figures:
            others = kept.get(key := (figure.kind, figure.area))
            if others is None:
                kept[key] = [figure]
                found.append((figure, ""))
            elif not any(self._play_alike(figure, other) for other in others):
                others.append(figure)
                found.append((figure, str(len(others))))
        return found

    def _play_alike(self, one: Figure, other: Figure) -> bool:
        if one.owner != other.owner or one.wounds != other.wounds or one.marks != other.marks:
            return False
        for cards in filter(None, self._state.cards.values()):
            for card in cards:
                if card.memory and (one.id in card.memory) != (other.id in card.memory):
                    return False
        return not figure_differences(self, one, other)

    # Tokens

    def tokens(self, kind: str, area: str | None, owner: str | None = ALL) -> int:
        """Count tokens.

        Args:
            kind: The id of their `TokenKind`.
            area: Where they lie, or None for those that are held off the map.
            owner: Whose they are, or None for nobody's. By default, anyone's count.
        """
        if (count := self._state.tokens.get((kind, area, owner))) is not None:
            return count
        if kind not in self._content["token"]:
            raise unknown_id("token", kind, self._content["token"])
        if owner != ALL:
            self._check_seat(owner)
        if area not in self._state.cards and area != ALL:
            raise unknown_id("area", area, self._state.areas)
        return 0

    @property
    def token_counts(self) -> Mapping[tuple[str, str | None, str | None], int]:
        """The tokens by kind, area and owner, where `*` is all. A change replaces this."""
        return self._state.tokens

    def token_stock(self, kind: str) -> int | None:
        """Return how many tokens of a kind are left to place, or None if there is no limit."""
        entry = self.content(TokenKind)[kind]
        if entry.unlimited:
            return None
        left = entry.copies - self._state.tokens.get((kind, ALL, ALL), 0)
        for piece in self._state.hidden.values():
            left -= (piece.sort, piece.kind) == ("token", kind)
        return left

    # Cards

    def cards(self, area: str | None) -> tuple[Card, ...]:
        """Return the cards in play in an area, or off the map if `area` is None, by slot."""
        try:
            return self._state.cards[area]
        except KeyError:
            raise unknown_id("area", area, self._state.areas) from None

    @property
    def cards_by_area(self) -> Mapping[str | None, tuple[Card, ...]]:
        """All cards in play: those off the map under None, and then those of each area."""
        return self._state.cards

    def card(self, card: Card | str) -> Card | None:
        """Return a card, or the one with this id, as it is now; None if it is not in play."""
        if not isinstance(card, str):
            for other in self._state.cards.get(card.area, ()):  # most often it has not moved
                if other.id == card.id:
                    return other
            card = card.id
        for cards in filter(None, self._state.cards.values()):
            for other in cards:
                if other.id == card:
                    return other
        return None

    def pile(self, pile: str, seat: str | None = None) -> tuple[Card, ...]:
        """Return a seat's pile, which may be its team's, or else the table's. The top is first."""
        if (cards := self._state.piles.get((pile, seat))) is not None:
            return cards
        return self._state.piles.get(self._pile_key(pile, seat), ())

    def _pile_key(self, pile: str, seat: str | None) -> PileKey:
        """Check a pile's id, and return its key. A team's pile is kept under its first seat."""
        if (pile, seat) in self._state.piles:
            return pile, seat
        self._check_seat(seat)
        if pile not in (BOX, FACE_DOWN):
            self._check_declared("pile", pile)
        entry = self.content(PileKind).get(pile)
        if seat is None or entry is None or not entry.per_team:
            return pile, seat
        team = teammates(self, seat)
        return pile, next((other for other in self.seats if other in team), seat)

    def can_see(self, viewer: str | None, pile: str, holder: str | None) -> bool:
        """Tell whether a seat, or a spectator if `viewer` is None, may see a pile's cards.

        Args:
            viewer: The seat that would look.
            pile: The pile's id.
            holder: Whose pile it is, or None for the table's.
        """
        entry = self.content(PileKind).get(pile)
        if entry is None:
            return pile == FACE_DOWN and self.shares_secrets(viewer, holder)
        if entry.visible in ("all", "nobody"):
            return entry.visible == "all"
        if entry.visible == "team" or entry.per_team:
            return self.shares_secrets(viewer, holder)
        return viewer is not None and viewer == holder

    # Secrets on the map

    @property
    def hidden(self) -> Mapping[str, Hidden]:
        """The figures and tokens whose places are secret, by id. No other method finds them."""
        return self._state.hidden

    def face_down(self, area: str) -> list[Card]:
        """List the cards that lie face down in an area. They are not in play."""
        return [card for _, card in self._state.face_down() if card.area == self.area(area).id]

    def shares_secrets(self, viewer: str | None, seat: str | None) -> bool:
        """Tell whether a viewer sees what a seat hides: it is that seat, or a teammate."""
        return bool(viewer and seat and (viewer == seat or viewer in teammates(self, seat)))

    # Hooks

    def ask(self, hook: str, *arguments: Any) -> Any:
        """Return a query's value, for code that knows the hook only by its name."""
        return self.rules._definitions.queries[hook](self, *arguments)

    def answered(self, hook: Callable[..., Any]) -> bool:
        """Tell whether anything in play answers a hook. If not, a loop may skip asking it.

        An event after which some seat could interrupt counts as answered.
        """
        dispatcher, name = self._dispatcher, hook.__name__
        if name in dispatcher.silent:
            return name in self._moments
        if dispatcher.active.get(name) or dispatcher.providers(name) or name in self._moments:
            return True
        if dispatcher.observer is None:
            return False
        is_number = dispatcher.table.specs[name].kind == "adjust"
        return is_number and dispatcher.observer.wants_every_query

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
        if hook.__name__ in self._dispatcher.watched:
            return figures
        found: tuple[Figure, ...] = ()
        try:
            for function, provider, _ in self._dispatcher.providers(hook.__name__):
                for figure in () if provider.written in ignoring else figures:
                    answer = (
                        function(self, figure, *arguments) if arguments else function(self, figure)
                    )
                    if answer is not None and figure not in found:
                        found += (figure,)
        except FAILURES:
            return figures  # the caller asks again, and the rule's author is blamed then
        return found
