"""The verbs for the table, figures and tokens. `cards.py` and `areas.py` have the others.

Only a step may call a verb. Most verbs have the same four parts, as `move` shows:

1. `_check_verb` refuses an unknown id, or a call from outside a step.
2. The verb builds the `Event` that it is about to announce, and offers it to `_is_intercepted`,
   or to `_offer` if a rule may change its amount.
3. Unless a rule has stopped it there, it changes the state.
4. `_announce` records the event, and asks its hook in `hookspecs.py`.

A verb that says "Nothing is announced" is for bookkeeping, and has only parts 1 and 3. The verbs
for the map announce, but cannot be intercepted. A piece that is passed in may be an old copy, so a
verb looks it up again by its id.
"""

import sys
from collections.abc import Callable, Iterable
from math import inf
from typing import Any, TypedDict, Unpack

from attrs import evolve

from .. import hookspecs
from .._model.chance import Random
from .._model.errors import DiceError
from .._model.names import quoted
from .._model.pieces import Card, Event, Figure, Result, cached_area, cached_event, cached_figure
from .._model.state import State
from .engine import Engine


class EventFields(TypedDict, total=False):
    """The fields of an `Event`, apart from its name."""

    seat: str | None
    area: str | None
    cause: str
    what: str
    amount: int
    owner: str | None
    figure: Figure | None
    card: Card | None
    origin: str | None
    actor: Figure | None


class Verbs(Engine):
    """The verbs for the table, figures and tokens.

    Most of them take `by`, the seat that acts, and `cause`, an id that the log shows. They keep to
    the supply and can be intercepted, so each returns what really happened.
    """

    __slots__ = ()

    # The table

    @property
    def random(self) -> Random:
        """The game's generator of random numbers. It is for steps, and never for hooks or bots."""
        self._check_verb()
        self._note_draw()
        return self._state.random

    def roll(self, dice: int, sides: int = 6) -> list[int]:
        """Roll some dice, or take the next scripted results.

        Raises:
            DiceError: If the dice are scripted, and too few are left or one does not fit.
        """
        self._check_verb()
        if self._state.dice is None:
            random = self.random
            rolled = [random.below(sides) + 1 for _ in range(dice)]
        else:
            rolled = _scripted(self._state, dice, sides)
        if self._dispatcher.observer is not None:
            self._dispatcher.observer.on_roll(rolled)
        return rolled

    def emit(self, hook: Callable[..., Any], **fields: Unpack[EventFields]) -> None:
        """Announce an event of your own. The steps that answer it run after the current one.

        Args:
            hook: A function that `@hookspec.react()` has declared.
            **fields: Any fields of an `Event`, such as `seat` and `area`.
        """
        self._check_verb(fields.get("seat"), fields.get("area"), fields.get("owner"))
        if (spec := self._dispatcher.table.specs.get(hook.__name__)) and spec.kind != "react":
            raise TypeError(f"{spec.name} is a query, which is called; only an event is emitted")
        # An event about a piece is seldom made twice, and is slow to hash.
        make = Event if "figure" in fields or "card" in fields else cached_event
        self._announce(make(hook.__name__, **fields))

    def intercepted(self, hook: Callable[..., Any], **fields: Unpack[EventFields]) -> bool:
        """Offer an event that you are about to `emit` to the hook `intercept`.

        Returns:
            Whether a rule has stopped it. If so, do not go on with it.
        """
        self._check_verb()
        is_answered = self.answered(hookspecs.intercept)
        return is_answered and self._is_intercepted(Event(hook.__name__, **fields))

    def would_trigger(self, hook: Callable[..., Any], **fields: Unpack[EventFields]) -> bool:
        """Tell whether steps or a window would follow from an event, if you were to `emit` it."""
        event = Event(hook.__name__, **fields)
        opens_window = event.name in self._moments
        return opens_window or bool(self._dispatcher.answers(event.name, (self, event)))

    def start_turn(self, seat: str) -> None:
        """Begin a seat's turn, and with it a new `events(this_turn=True)`."""
        self._check_verb(seat)
        self._state.turn_start = len(self._state.events)
        self._announce(cached_event("turn_started", seat=seat))

    def finish(self, winners: Iterable[str], reason: str, *, ending: str = "") -> None:
        """End the game. Whatever remained to be done is dropped, and the first ending stands.

        Args:
            winners: No, one or several seats. The hook `winners` gets them as the `contenders`,
                and has the last word.
            reason: A few fixed words, such as `ruin`.
            ending: What that hook is told of this way to end. By default, it is the `reason`.

        Raises:
            ValueError: If a step that answers `game_ended` calls it.
        """
        self._check_verb()
        if isinstance(winners, str):
            raise TypeError(f"a list of winners is needed, as in finish([{winners!r}], ...)")
        state, contenders = self._state, tuple(winners)
        if state.chain and state.chain[-1].hook == "game_ended":
            raise ValueError("the game is over already; to change who wins, answer `winners`")
        if state.result is None:
            chosen = hookspecs.winners(self, ending or reason, contenders)
            for seat in (*contenders, *chosen):
                self._check_seat(seat)
            state.result = Result(tuple(seat for seat in state.seats if seat in chosen), reason)
            state.restack(())
            self._reactions.clear()
            self._announce(Event("game_ended", what=reason))

    def score(
        self,
        seat: str,
        amount: int,
        counter: str = "vp",
        *,
        area: str | None = None,
        cause: str = "",
    ) -> int:
        """Add to a seat's counter, or take from it down to 0.

        Returns:
            By how much it has changed.
        """
        self._check_verb(seat, area)
        now = self.count(seat, counter)
        least = -now if now > 0 else 0
        amount = max(_whole(amount), least)
        event = cached_event(
            "scored", seat=seat, area=area, cause=cause, what=counter, amount=amount
        )
        if not amount or not (left := self._offer(event, (least, inf))):
            return 0
        self._state.counters[seat, counter] = now + left.amount
        self._announce(left)
        return left.amount

    def set_count(self, seat: str | None, counter: str, value: int) -> None:
        """Write a seat's counter, or the table's, as bookkeeping. Nothing is announced."""
        self._check_verb(seat)
        if (seat, counter) not in self._state.counters:
            self._check_declared("counter", counter)
        self._state.counters[seat, counter] = value if type(value) is int else _whole(value)

    def mark_area(self, area: str, mark: str, on: bool = True) -> None:
        """Put a mark on an area, or take it off. Nothing is announced."""
        self._check_verb()
        old = self.area(area)
        marks = self._marked(old.marks, mark, on)
        self._state.areas[area] = cached_area(area, old.links, marks, old.position)

    def _marked(self, marks: tuple[str, ...], mark: str, on: bool) -> tuple[str, ...]:
        if mark not in self._content["mark"]:
            self._check_declared("mark", mark)
        if not marks:
            return (mark,) if on else ()
        return tuple(sorted({*marks, mark} if on else {*marks} - {mark}))

    # Figures

    def place(
        self,
        kind: str,
        area: str,
        *,
        by: str | None = None,
        cause: str = "",
        owner: str | None = None,
    ) -> Figure | None:
        """Bring a figure from stock onto the map. By default, it belongs to the owner of its kind.

        Returns:
            The figure, or None if there is none in stock or it is intercepted.
        """
        self._check_verb(by, self.area(area).id, owner)
        if self.stock(kind) <= 0:
            return None
        marks: tuple[str, ...] = ()
        for mark in hookspecs.starting_marks(self, kind, area):
            marks = self._marked(marks, mark, True)
        owner = owner or self._content["figure"][kind].owner
        figure = cached_figure(self._state.new_id(kind), kind, area, owner, 0, marks)
        event = _figure_event("figure_placed", figure, by, cause)
        if self._is_intercepted(event):
            return None
        self._add_figure(figure)
        self._announce(event)
        return figure

    def move(
        self, figure: Figure, area: str, *, by: str | None = None, cause: str = ""
    ) -> Figure | None:
        """Put a figure in another area.

        Returns:
            The figure as it is there, or None if it had left the map or it is intercepted.
        """
        self._check_verb(by, self.area(area).id)
        if (old := self.figure(figure)) is None:
            return None
        new = cached_figure(old.id, old.kind, area, old.owner, old.wounds, old.marks)
        event = _figure_event("figure_moved", new, by, cause, origin=old.area)
        if self._is_intercepted(event):
            return None
        self._remove_figure(old)
        self._add_figure(new)
        self._announce(event)
        return new

    def remove(
        self, figure: Figure, *, by: str | None = None, cause: str = "", holder: str = ""
    ) -> bool:
        """Return a figure to stock, or give it to a `holder`: a seat, or the id of a card in play.

        Returns:
            Whether it was on the map, and has left.
        """
        self._check_verb(by)
        holder = holder if holder and self._can_hold(holder) else ""
        if (old := self.figure(figure)) is None:
            return False
        event = _figure_event("figure_removed", old, by, cause, what=holder)
        if self._is_intercepted(event):
            return False
        self._remove_figure(old)
        if holder:
            self.hold(old, holder)
        self._announce(event)
        return True

    def remove_together(
        self,
        removals: Iterable[tuple[Figure, str | None, str]],
        then: Callable[[Figure], None] = lambda figure: None,
    ) -> None:
        """Return several figures to stock at one moment.

        All leave before any is announced, and their effects still answer the events about one
        another, so their order does not matter.

        Args:
            removals: Each figure, with its `by` and `cause` as for `remove`.
            then: Called with each figure that has left, to emit more about it.
        """
        leaving: dict[str, tuple[Figure, Event]] = {}
        for figure, by, cause in removals:
            self._check_verb(by)
            if (old := self.figure(figure)) and old.id not in leaving:
                event = _figure_event("figure_removed", old, by, cause)
                if not self._is_intercepted(event):
                    leaving[old.id] = (old, event)
        self._departed = [figure for figure, _ in leaving.values()]
        for figure in self._departed:
            self._remove_figure(figure)
        for figure, event in leaving.values():
            self._announce(event)
            then(figure)
        self._departed = ()

    def give_figure(
        self, figure: Figure, owner: str | None, *, by: str | None = None, cause: str = ""
    ) -> Figure | None:
        """Make a figure another seat's, or nobody's, until it leaves the map.

        Returns:
            The figure as it is then, or None if nothing has changed.
        """
        self._check_verb(by, other_seat=owner)
        old = self.figure(figure)
        if old is None or old.owner == owner:
            return None
        new = evolve(old, owner=owner)
        event = _figure_event("figure_given", new, by, cause)
        if self._is_intercepted(event):
            return None
        self._replace_figure(old, new)
        self._announce(event)
        return new

    def hold(self, figure: Figure, holder: str) -> bool:
        """Give a figure that has just gone to stock to a seat or a card. Nothing is announced.

        Returns:
            Whether it is held now. It is not if it has left the stock, or the card has left play.
        """
        self._check_verb()
        state = self._state
        is_held = any(other.id == figure.id for kept in state.held.values() for other in kept)
        is_in_stock = not is_held and not self.figure(figure) and self.stock(figure.kind) > 0
        if not (self._can_hold(holder) and is_in_stock):
            return False
        state.held[holder] = (*self.held(holder), evolve(figure, wounds=0, marks=()))
        state.in_use[figure.kind] = state.in_use.get(figure.kind, 0) + 1
        return True

    def _can_hold(self, holder: str) -> bool:
        """A card in a pile holds nothing, since it would never leave play and let go."""
        if any(card.id == holder for pile in self._state.piles.values() for card in pile):
            return False
        if self.card(holder) is None:
            self._check_seat(holder)
        return True

    def release(self, holder: str) -> tuple[Figure, ...]:
        """Return to stock all that a holder keeps. A card that leaves play does so by itself.

        Returns:
            Those figures.
        """
        self._check_verb()
        figures = self._state.held.pop(holder, ())
        for figure in figures:
            self._state.in_use[figure.kind] -= 1
        return figures

    def wound(
        self,
        figure: Figure,
        amount: int,
        *,
        by: str | None = None,
        cause: str = "",
        actor: Figure | None = None,
    ) -> Figure | None:
        """Add wounds to a figure, or heal some if `amount` is negative.

        What wounds lead to is the game's rule. `actor` is the figure that deals them.

        Returns:
            The figure as it is then, or None if nothing has changed.
        """
        self._check_verb(by)
        old = self.figure(figure)
        if old is None or not (amount := max(_whole(amount), -old.wounds)):
            return None
        new = cached_figure(old.id, old.kind, old.area, old.owner, old.wounds + amount, old.marks)
        event = _figure_event("figure_wounded", new, by, cause, amount=amount, actor=actor)
        if not (left := self._offer(event, (-old.wounds, inf))):
            return None
        if left is not event:
            new = evolve(old, wounds=old.wounds + left.amount)
            event = evolve(left, figure=new)
        self._replace_figure(old, new)
        self._announce(event)
        return new

    def mark(self, figure: Figure, mark: str, on: bool = True) -> Figure | None:
        """Put a mark on a figure, or take it off. Nothing is announced.

        Returns:
            The figure as it is then, or None if it had left the map.
        """
        self._check_verb()
        if (old := self.figure(figure)) is None:
            return None
        marks = self._marked(old.marks, mark, on)
        new = cached_figure(old.id, old.kind, old.area, old.owner, old.wounds, marks)
        return old if marks == old.marks else self._replace_figure(old, new)

    # Tokens

    def add_tokens(
        self,
        kind: str,
        area: str | None,
        amount: int = 1,
        *,
        owner: str | None = None,
        by: str | None = None,
        cause: str = "",
    ) -> int:
        """Place tokens from the supply in an area. If `area` is None, `owner` holds them.

        Returns:
            How many were placed.
        """
        self._check_verb(by, area, owner)
        stock = self.token_stock(kind)
        most = sys.maxsize if stock is None else stock
        amount = min(_whole(amount), most)
        event = cached_event(
            "tokens_placed", seat=by, area=area, cause=cause, what=kind, amount=amount, owner=owner
        )
        if amount <= 0 or not (left := self._offer(event, (0, most))):
            return 0
        self._add_tokens(kind, area, owner, left.amount)
        self._announce(left)
        return left.amount

    def remove_tokens(
        self,
        kind: str,
        area: str | None,
        amount: int = 1,
        *,
        owner: str | None = None,
        by: str | None = None,
        cause: str = "",
    ) -> int:
        """Return `owner`'s tokens, or by default nobody's, from an area to the supply.

        Returns:
            How many were removed.
        """
        self._check_verb(by)
        there = self.tokens(kind, area, owner)
        amount = min(_whole(amount), there)
        event = cached_event(
            "tokens_removed", seat=by, area=area, cause=cause, what=kind, amount=amount, owner=owner
        )
        if amount <= 0 or not (left := self._offer(event, (0, there))):
            return 0
        self._add_tokens(kind, area, owner, -left.amount)
        self._announce(left)
        return left.amount

    def move_tokens(
        self,
        kind: str,
        origin: str,
        area: str,
        amount: int = 1,
        *,
        owner: str | None = None,
        by: str | None = None,
        cause: str = "",
    ) -> int:
        """Move `owner`'s tokens, or by default nobody's, from `origin` to `area`.

        Returns:
            How many were moved.
        """
        self._check_verb(by, self.area(area).id)
        there = self.tokens(kind, origin, owner)
        amount = min(_whole(amount), there)
        event = Event("tokens_moved", seat=by, area=area, cause=cause, origin=origin)
        event = evolve(event, what=kind, amount=amount, owner=owner)
        if amount <= 0 or not (left := self._offer(event, (0, there))):
            return 0
        self._add_tokens(kind, origin, owner, -left.amount)
        self._add_tokens(kind, area, owner, left.amount)
        self._announce(left)
        return left.amount


def _figure_event(
    name: str, figure: Figure, by: str | None, cause: str, amount: int = 1, **more: Any
) -> Event:
    """Make an event about a figure, in its area."""
    area, owner = figure.area, figure.owner
    return Event(
        name, seat=by, area=area, cause=cause, amount=amount, owner=owner, figure=figure, **more
    )


def _whole(amount: Any) -> int:
    """Refuse a fraction, which could not be saved, and text, which would fail only much later."""
    if type(amount) is int:
        return amount
    if isinstance(amount, str) or amount != int(amount):
        raise TypeError(f"a whole number is needed, not {quoted(amount)}")
    return int(amount)


def _scripted(state: State, dice: int, sides: int) -> list[int]:
    """Take the next results from a state's scripted dice."""
    left = state.dice or ()
    if len(left) < dice:
        raise DiceError(f"too few dice: {dice} are rolled now, and {len(left)} are left")
    rolled, state.dice = list(left[:dice]), left[dice:]
    if any(not 1 <= result <= sides for result in rolled):
        raise DiceError(f"a die with {sides} sides cannot show each of {rolled}")
    return rolled
