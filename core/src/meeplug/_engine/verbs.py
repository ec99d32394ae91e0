"""Changing a position. Only steps call these; most can be intercepted, and announce an event."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .. import hookspecs
from .._hooks.board import Board
from .._model.chance import Random
from .._model.content import FigureKind
from .._model.errors import DiceError, MeeplugError
from .._model.names import quoted
from .._model.pieces import Area, Card, Figure, Result, new_event
from .draws import before_draw
from .engine import Engine


class Verbs(Board):
    __slots__ = ("_engine",)
    _engine: Engine

    def _require_step(self) -> None:
        """A change from outside would be missing from the history, and so lost by `undo`."""
        if not self._engine.running:
            raise MeeplugError(
                "only a step may change the game or use its generator; "
                "from outside, do that within `with game.editing():`"
            )

    @property
    def random(self) -> Random:
        """The game's generator: for steps, never for hooks or bots."""
        self._require_step()
        self._engine.before_draw = self._engine.before_draw or before_draw(self._state)
        return self._state.random

    def emit(
        self,
        hook: Callable[..., Any],
        *,
        seat: str | None = None,
        area: str | None = None,
        cause: str = "",
        what: str = "",
        amount: int = 0,
        owner: str | None = None,
        figure: Figure | None = None,
        card: Card | None = None,
        origin: str | None = None,
        actor: Figure | None = None,
    ) -> None:
        """Announce a react hook's event. Its reactions run after this step."""
        self._require_step()
        state = self._state
        known = seat is None or seat in state.seats
        if not known or area not in state.cards or owner is not None:
            self._check(seat, area, owner)
        event = new_event(
            hook.__name__, seat, area, cause, what, amount, owner, figure, card, origin, actor
        )
        self._engine.emit(self, event)
        event.actor = None

    def intercepted(self, hook: Callable[..., Any], **fields: Any) -> bool:
        """Offer an event that is about to happen to `intercept`. If true, do not go on with it."""
        self._require_step()
        if self._dispatcher.active.get("intercept") == ():
            return False
        return self._engine.intercepts(self, new_event(hook.__name__, **fields))

    def start_turn(self, seat: str) -> None:
        """Begin a seat's turn, and with it a new `events(this_turn=True)`."""
        self._require_step()
        state = self._state
        if seat not in state.seats:
            self._check(seat)
        state.turn_start = len(state.events)
        self._engine.emit(self, new_event("turn_started", seat))

    def finish(self, winners: Iterable[str], reason: str) -> None:
        """End the game. Whatever remained to be done is dropped."""
        self._require_step()
        if isinstance(winners, str):
            raise TypeError(f"a list of winners is needed, as in finish([{winners!r}], ...)")
        state, chosen = self._state, list(winners)
        for seat in chosen:
            self._check(seat)
        if state.result is None:
            state.result = Result(tuple(seat for seat in state.seats if seat in chosen), reason)
            state.stack.clear()
            self._engine.reactions.clear()
            self._engine.emit(self, new_event("game_ended", what=reason))

    def roll(self, dice: int, sides: int = 6) -> list[int]:
        """Roll dice, or take the next scripted results."""
        self._require_step()
        state = self._state
        if state.dice is None:
            random = self.random
            return [random.below(sides) + 1 for _ in range(dice)]
        if len(state.dice) < dice:
            raise DiceError(f"too few dice: {dice} are rolled now, and {len(state.dice)} are left")
        rolled, state.dice = state.dice[:dice], state.dice[dice:]
        if any(not 1 <= result <= sides for result in rolled):
            raise DiceError(f"a die with {sides} sides cannot show each of {list(rolled)}")
        return list(rolled)

    def score(
        self,
        seat: str,
        amount: int,
        counter: str = "vp",
        *,
        area: str | None = None,
        cause: str = "",
    ) -> int:
        """Add to a seat's counter, or take from it down to 0. Returns the change."""
        self._require_step()
        self._check(seat, area)
        now = self.count(seat, counter)
        event = new_event("scored", seat, area, cause, counter, max(_whole(amount), -now))
        if not event.amount or self._engine.intercepts(self, event):
            return 0
        self._state.counters[seat, counter] = now + event.amount
        self._engine.emit(self, event)
        return event.amount

    def set_count(self, seat: str | None, counter: str, value: int) -> None:
        """Write a counter, as bookkeeping: nothing is announced."""
        self._require_step()
        if (seat, counter) not in self._state.counters:
            self._uses("counter", counter, seat)
        self._state.counters[seat, counter] = value if type(value) is int else _whole(value)

    def mark_area(self, area: str, mark: str, on: bool = True) -> None:
        """Put a mark on an area or take it off. Nothing is announced."""
        self._require_step()
        old = self.area(area)
        self._uses("mark", mark)
        self._state.areas[area] = Area(area, old.links, _marked(old.marks, mark, on), old.position)

    def place(
        self,
        kind: str,
        area: str,
        *,
        by: str | None = None,
        cause: str = "",
        owner: str | None = None,
    ) -> Figure | None:
        """Bring a figure from stock onto the map. None if there is none, or it is intercepted.

        It belongs to the owner of its kind, unless it is placed for another `owner`.
        """
        self._require_step()
        self._check(by, area or "", owner)
        if self.stock(kind) <= 0:
            return None
        owner = owner or self._content[FigureKind.kind][kind].owner
        marks = hookspecs.starting_marks(self, kind, area)
        for mark in marks:
            self._uses("mark", mark)
        figure = Figure(
            self._state.new_id(kind),
            kind,
            area,
            owner,
            0,
            tuple(sorted(set(marks))) if marks else (),
        )
        event = new_event("figure_placed", by, area, cause, "", 1, owner, figure)
        if self._engine.intercepts(self, event):
            return None
        self._engine.add_figure(figure)
        self._engine.emit(self, event)
        return figure

    def move(
        self, figure: Figure, area: str, *, by: str | None = None, cause: str = ""
    ) -> Figure | None:
        """Put a figure in another area. None if it has left the map, or it is intercepted."""
        self._require_step()
        self._check(by, area or "")
        old = self.figure(figure)
        if old is None:
            return None
        new = Figure(old.id, old.kind, area, old.owner, old.wounds, old.marks)
        event = new_event("figure_moved", by, area, cause, "", 1, old.owner, new, None, old.area)
        if self._engine.intercepts(self, event):
            return None
        self._engine.remove_figure(old)
        self._engine.add_figure(new)
        self._engine.emit(self, event)
        return new

    def remove(
        self, figure: Figure, *, by: str | None = None, cause: str = "", holder: str = ""
    ) -> bool:
        """Return a figure to stock, or give it to a `holder`: a seat, or a card's id."""
        self._require_step()
        self._check(by)
        if holder:
            self.held(holder)
        old = self.figure(figure)
        if old is None:
            return False
        event = new_event("figure_removed", by, old.area, cause, holder, 1, old.owner, old)
        if self._engine.intercepts(self, event):
            return False
        self._engine.remove_figure(old)
        if holder:
            self.hold(old, holder)
        self._engine.emit(self, event)
        return True

    def remove_together(
        self,
        removals: Iterable[tuple[Figure, str | None, str]],
        then: Callable[[Figure], None] = lambda figure: None,
    ) -> None:
        """Return figures to stock at one moment. Each comes with the `by` and `cause` of `remove`.

        All leave before any is announced, and their effects still answer the events about one
        another, so their order does not matter. `then` may emit more about each that has left.
        """
        self._require_step()
        engine, leaving = self._engine, []
        for figure, by, cause in removals:
            self._check(by)
            if old := self.figure(figure):
                event = new_event("figure_removed", by, old.area, cause, "", 1, old.owner, old)
                if not engine.intercepts(self, event):
                    leaving.append((old, event))
        engine.departed = [figure for figure, _ in leaving]
        for figure in engine.departed:
            engine.remove_figure(figure)
        for figure, event in leaving:
            engine.emit(self, event)
            then(figure)
        engine.departed = ()

    def give_figure(
        self, figure: Figure, owner: str | None, *, by: str | None = None, cause: str = ""
    ) -> Figure | None:
        """Make a figure another seat's, or nobody's, until it leaves the map. None if it is not."""
        self._require_step()
        self._check(by, None, owner)
        old = self.figure(figure)
        if old is None or old.owner == owner:
            return None
        new = Figure(old.id, old.kind, old.area, owner, old.wounds, old.marks)
        event = new_event("figure_given", by, old.area, cause, "", 1, owner, new)
        if self._engine.intercepts(self, event):
            return None
        self._engine.swap_figure(old, new)
        self._engine.emit(self, event)
        return new

    def hold(self, figure: Figure, holder: str) -> bool:
        """Give a figure that has just gone to stock to a holder. Nothing is announced."""
        self._require_step()
        state = self._state
        taken = any(other.id == figure.id for kept in state.held.values() for other in kept)
        if taken or self.figure(figure) or self.stock(figure.kind) <= 0:
            return False
        bare = Figure(figure.id, figure.kind, figure.area, figure.owner)
        state.held[holder] = (*self.held(holder), bare)
        state.in_use[figure.kind] = state.in_use.get(figure.kind, 0) + 1
        return True

    def release(self, holder: str) -> tuple[Figure, ...]:
        """Return all that a holder keeps to stock. A card that leaves play does so by itself."""
        self._require_step()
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
        """Add wounds, or heal them. What wounds lead to is the game's rule. None if none landed."""
        self._require_step()
        old = self.figure(figure)
        self._check(by)
        if old is None or not (amount := max(_whole(amount), -old.wounds)):
            return None
        new = Figure(old.id, old.kind, old.area, old.owner, old.wounds + amount, old.marks)
        event = new_event("figure_wounded", by, old.area, cause, "", amount, old.owner, new)
        event.actor = actor
        if self._engine.intercepts(self, event):
            return None
        self._engine.swap_figure(old, new)
        self._engine.emit(self, event)
        event.actor = None
        return new

    def mark(self, figure: Figure, mark: str, on: bool = True) -> Figure | None:
        """Put a mark on a figure or take it off. Nothing is announced."""
        self._require_step()
        old = self.figure(figure)
        if old is None:
            return None
        self._uses("mark", mark)
        marks = _marked(old.marks, mark, on)
        return self._engine.swap_figure(
            old, Figure(old.id, old.kind, old.area, old.owner, old.wounds, marks)
        )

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
        """Place tokens from the supply, or give them to `owner` to hold. Returns how many."""
        self._require_step()
        self._check(by, area, owner)
        amount = _whole(amount)
        if (stock := self.token_stock(kind)) is not None:
            amount = min(amount, stock)
        event = new_event("tokens_placed", by, area, cause, kind, amount, owner)
        if amount <= 0 or self._engine.intercepts(self, event):
            return 0
        self._state.add_tokens(kind, area, owner, amount)
        self._engine.emit(self, event)
        return amount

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
        """Return `owner`'s tokens, or unowned ones, to the supply. Returns how many."""
        self._require_step()
        self._check(by)
        amount = min(_whole(amount), self.tokens(kind, area, owner))
        event = new_event("tokens_removed", by, area, cause, kind, amount, owner)
        if amount <= 0 or self._engine.intercepts(self, event):
            return 0
        self._state.add_tokens(kind, area, owner, -amount)
        self._engine.emit(self, event)
        return amount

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
        """Move `owner`'s tokens, or unowned ones, from `origin` to `area`. Returns how many."""
        self._require_step()
        self._check(by, area or "")
        amount = min(_whole(amount), self.tokens(kind, origin, owner))
        event = new_event("tokens_moved", by, area, cause, kind, amount, owner, None, None, origin)
        if amount <= 0 or self._engine.intercepts(self, event):
            return 0
        self._state.add_tokens(kind, origin, owner, -amount)
        self._state.add_tokens(kind, area, owner, amount)
        self._engine.emit(self, event)
        return amount


def engine_of(game: Verbs) -> Engine:
    """The core's one way behind a game's public methods."""
    return game._engine


def _whole(amount: Any) -> int:
    """A fraction could not be saved, and text would pass for a number until much later."""
    if type(amount) is int:
        return amount
    if isinstance(amount, str) or amount != int(amount):
        raise TypeError(f"a whole number is needed, not {quoted(amount)}")
    return int(amount)


def _marked(marks: tuple[str, ...], mark: str, on: bool) -> tuple[str, ...]:
    return tuple(sorted({*marks, mark} if on else {*marks} - {mark}))
