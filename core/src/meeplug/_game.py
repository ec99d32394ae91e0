"""`Game`: what a program uses to decide, to copy, to go back and to ask why."""

from __future__ import annotations  # else `inspect.signature` fails on the late names

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _explain, _refusals, _view
from ._engine import history, loop
from ._engine.actions import Action
from ._engine.areas import MapVerbs
from ._engine.chains import push_reactions
from ._engine.history import History
from ._engine.menus import Decision
from ._engine.phases import next_round, run_phase
from ._engine.prompts import refresh_prompt
from ._engine.serialize import checksum, plain_state
from ._explain import Explanation, LogLine, Offer, Prompt
from ._hooks.answers import Refusal
from ._hooks.dispatch import Dispatcher, HookCall, Observer
from ._model.contributions import Gauge
from ._model.errors import PluginError, QuestionError
from ._model.names import quoted, slug, unknown
from ._model.pieces import Card, Figure
from ._model.state import State
from ._model.steps import Steps, as_steps
from ._refusals import IllegalActionError
from ._toolkit import required, toolkit

if TYPE_CHECKING:
    from ._rules import Rules


class Game(MapVerbs):
    """One game, from `Rules.new_game`. It has all of `Board` to read it, and the verbs for steps.

    It holds every secret. Show a player only its `view` and its `log`.

    Attributes:
        players: Who plays each seat, such as a bot's name.
        extras: Whatever else a program keeps with the game, as JSON values that it replaces whole.
            Like `players`, it is saved and copied, and no rule reads it.
    """

    __slots__ = ("__weakref__", "extras", "players")

    def __init__(
        self, rules: Rules, state: State, history: History, observer: Observer | None = None
    ) -> None:
        super().__init__(rules, state, history, observer)
        self.players: dict[str, str] = {}
        self.extras: dict[str, Any] = {}

    # Playing

    @property
    def decision(self) -> Decision | None:
        """What is to be decided. It is None when the game is over, or nothing is left to run."""
        return self._decision

    def apply(self, action: str) -> None:
        """Take an action, and play on to the next decision.

        Whatever goes wrong, even an interrupt from the keyboard, the game stays as it was.

        Args:
            action: One of `decision.actions`, or a text that stands for one.

        Raises:
            IllegalActionError: If it is not legal now.
            PluginError: If a plugin fails on the way.
        """
        decision = self.decision
        try:
            index = decision.actions.index(action)  # type: ignore[union-attr]
        except ValueError, AttributeError:
            if reasons := self.why_not(action):
                message = f"{quoted(action)} is refused. {' '.join(map(str, reasons))}"
                raise IllegalActionError(message, reasons) from None
            return self.apply(self.parse(action))
        # Events are only ever added, so their number will do in place of a copy.
        before, events = self._state.copy(share_events=True), len(self._state.events)
        link = self._history
        try:
            loop.decide(self, decision, index)  # type: ignore[arg-type]
            self._decision = loop.current_decision(self)
        except BaseException as error:
            diagnosed = self._diagnosed(error)
            del before.events[events:]
            self._restore(before, link, decision)
            raise diagnosed from diagnosed.__cause__

    def _start(self) -> None:
        """Play on from a stored state, until there is a decision."""
        try:
            if (decision := loop.current_decision(self)) is None:
                loop.advance(self)
            self._decision = decision or loop.current_decision(self)
        except PluginError as error:
            diagnosed = self._diagnosed(error)
            raise diagnosed from diagnosed.__cause__

    def _diagnosed(self, error: BaseException) -> BaseException:
        """A failure may show far from its cause, such as a wrong answer that came earlier."""
        if not isinstance(error, PluginError):
            return error
        found: PluginError = (
            checks.cause_of(error, self) if (checks := toolkit("checks")) else error
        )
        found.seed, found.is_pack = self.seed, found.plugin in self.rules.packs
        return found

    def _restore(self, state: State, link: History, decision: Decision | None) -> None:
        """Go back to an earlier point, and forget whatever a step had set in motion."""
        old = self._dispatcher
        self._state, self._history, self._decision = state, link, decision
        self._reactions, self._departed, self._is_quiet = [], (), False
        self._dispatcher = Dispatcher(old.table, state, old.observer)
        self._dispatcher.trace(old.listener)

    def trace(self, listener: Callable[[HookCall], None] | None) -> None:
        """Report to a listener each call of a hook that anything answers, or stop with None."""
        self._dispatcher.trace(listener)

    # Changing it by hand

    @contextlib.contextmanager
    def editing(self, *, quiet: bool = True) -> Iterator[None]:
        """Let the verbs be used from outside a step, within a `with` block.

        The decision is then listed afresh, a waiting prompt loses the options whose pieces have
        gone, and the history starts anew. An error in the block undoes the edit.

        Args:
            quiet: If true, nothing is intercepted, triggers or counts as an event.
        """
        before, link, decision = self._state.copy(), self._history, self.decision
        was_running, self._is_running, self._is_quiet = self._is_running, True, quiet
        self._dispatcher.trail.clear()
        try:
            yield
            self._is_quiet = False
            refresh_prompt(before, self._state)
            start = self._resume()
        except BaseException as error:
            diagnosed = self._diagnosed(error)
            self._restore(before, link, decision)
            raise diagnosed from diagnosed.__cause__
        finally:
            self._is_running = was_running
        self._history = self._history.restarted(self._state, start)

    def _resume(self) -> State | None:
        """After an edit, list the decision again, or else run on to the next one.

        Returns:
            The state from which steps were run, if any were, so that the log can play them again.
        """
        is_waiting = self._decision is not None and not self._reactions
        self._decision = loop.current_decision(self) if is_waiting else None
        if self._decision is not None or not (self._state.stack or self._reactions):
            return None
        push_reactions(self)
        start = self._state.copy()
        loop.advance(self)
        self._decision = loop.current_decision(self)
        return start

    def run(self, what: str | Steps, seat: str | None = None) -> None:
        """Drop all pending steps, and run something else until it ends or needs a decision.

        Args:
            what: A phase's id, or some steps. The id `round` plays on from the next round.
            seat: Runs the phase for this seat alone.

        Raises:
            QuestionError: If the phase or the seat is unknown.
        """
        seat = self._seat(seat)
        if isinstance(what, str):
            name = what if what in self.rules.phases else ".".join(map(slug, what.split(".")))
            if name != "round" and name not in self.rules.phases:
                raise QuestionError(unknown("phase", what, [*self.rules.phases, "round"]))
            what = next_round() if name == "round" else run_phase(name, seat)
        with self.editing():
            self._state.restack(reversed(as_steps(what)))
            self._state.phase, self._decision = "", None

    def script_dice(self, results: Iterable[int] | None) -> tuple[int, ...]:
        """Fix the results of the next dice, or go back to chance with None.

        This is an edit, so the history starts anew and `undo` cannot go back past it.

        Returns:
            The results that were scripted before, and have not been used.
        """
        unused = self._state.dice or ()
        with self.editing():
            self._state.dice = None if results is None else tuple(results)
        return unused

    # Copies and history

    def copy(self) -> Game:
        """Return an independent game in the same position."""
        twin = self._with(self._state.copy(), self._history)
        twin._decision = self.decision
        twin._dispatcher.inherit(self._dispatcher)
        return twin

    def __deepcopy__(self, memo: object = None) -> Game:
        return self.copy()

    __copy__ = __deepcopy__

    def _with(self, state: State, link: History) -> Game:
        """Return a game like this one, but with another state and history, and no decision yet."""
        observer = self._dispatcher.observer
        follower = observer if observer and observer.follows_copies else None
        twin = Game(self.rules, state, link, follower)
        twin.players, twin.extras = self.players.copy(), self.extras.copy()
        return twin

    @property
    def digest(self) -> str:
        """A hash of the state, without the history."""
        return checksum(plain_state(self._state, self.rules._definitions))

    @property
    def decisions(self) -> int:
        """How many decisions have been made."""
        return self._state.decisions

    @property
    def history(self) -> tuple[str, ...]:
        """The actions since the start, or else since the last edit or re-deal."""
        return tuple([str(link.action) for link in self._history.links()[1:]])

    @property
    def changes(self) -> tuple[str, ...]:
        """Sentences on how the rules differ from those of the save that this game came from."""
        return history.changes(self)

    @property
    def earliest(self) -> int:
        """The fewest actions that `undo` can leave: 0, unless some were played by other rules."""
        return history.last_break(self, self._history.links()) or 0

    def at(self, actions: int, *, trace: Callable[[HookCall], None] | None = None) -> Game:
        """Return this game as it was after some number of its actions, by playing them again.

        Raises:
            QuestionError: If that point is not in the history, or is before `earliest`.
        """
        return history.at(self, actions, trace)

    def undo(self, actions: int = 1) -> None:
        """Take back the last actions.

        Raises:
            QuestionError: If that would go past `earliest`, or lose a change made outside a step.
        """
        earlier = history.undone(self, actions)
        self._restore(earlier._state, earlier._history, earlier._decision)

    def redeal(self, seat: str | None, seed: int) -> Game:
        """Return a copy in which all that a seat cannot see is dealt again, by `seed` alone.

        Raises:
            SelectionError: If a plugin keeps a secret for which no guess can be found.
        """
        twin = self.copy()
        required("redeals", "a re-deal").redeal(twin, self._seat(seat), seed)
        return twin

    # What players are told

    def _seat(self, seat: str | None) -> str | None:
        """Return the id of a seat at the table, which someone has typed."""
        if seat is None or seat in self.seats:
            return seat
        if slug(str(seat)) not in self.seats:
            raise QuestionError(unknown("seat", seat, self.seats))
        return slug(seat)

    def _known_to(self, viewer: str | None) -> Game:
        """Return this game; or for a viewer, a re-deal, so that no answer depends on a secret."""
        return self if viewer is None else self.redeal(viewer, 0)

    def view(self, seat: str | None = None, *, signs: bool = True) -> dict[str, Any]:
        """Return all that a seat, or else a spectator, may see. It is ready for JSON.

        Args:
            seat: Whose view it is.
            signs: Whether to ask the hook `signs`, which only people need.
        """
        return _view.seen_by(self, self._seat(seat), signs)

    def turn_actions(self, seat: str, menu: str) -> tuple[Action, ...]:
        """Return what `ask.turn` would offer a seat now, for a step that must know beforehand."""
        return self.rules._menus.turn(self, seat, menu, "").actions

    def parse(self, text: str) -> Action:
        """Return the action that a text stands for, whether it is legal now or not.

        Raises:
            IllegalActionError: If these rules have no such action.
        """
        return _refusals.parse(self, text)

    def why_not(self, action: str, *, viewer: str | None = None) -> list[Refusal]:
        """List the reasons why an action is refused. There are none if it is legal.

        Args:
            action: An action, or its text.
            viewer: The seat that is to be told. It learns nothing that it could not know.
        """
        return _refusals.why_not(self, action, self._seat(viewer))

    def explain(self, hook: str, /, *, viewer: str | None = None, **arguments: Any) -> Explanation:
        """Return the value of a query, and who said what.

        Args:
            hook: The query's name. With the toolkit, `cost` explains the price of an `action`,
                `count` a `seat`'s `counter`, and `line` the line of the log with an `index`.
            viewer: The seat that is to be told. It learns nothing that it could not know.
            **arguments: The query's arguments. With the toolkit, pieces may be given by id.

        Raises:
            QuestionError: If the query or an argument is unknown.
        """
        explainer = toolkit("explanations") or _explain
        return explainer.explain(self._known_to(viewer), hook, arguments)

    def log(self, start: int = 0, *, bookkeeping: bool = False) -> list[LogLine]:
        """List the log so far, which is all public. Without the toolkit, it has the bare events.

        Args:
            start: The lowest `index` of a line that is wanted.
            bookkeeping: Gives a line to every other change of a counter too, such as each payment.
        """
        explainer = toolkit("explanations") or _explain
        return explainer.log(self, start, bookkeeping=bookkeeping)

    # These need the toolkit.

    def at_line(self, index: int) -> Game:
        """Return this game as it stood when a line of its log was written, to look at."""
        return _explanations().at_line(self, index)

    @property
    def prompt(self) -> Prompt | None:
        """The decision's prompt, with the card or rule that asks it. It is for that seat alone."""
        return _explanations().prompt(self)

    def offer(self, action: str) -> Offer:
        """Return an action's title and, if it is legal, its price, notes and warnings."""
        return _explanations().offer(self, self.parse(action))

    def hint(self, action: str) -> str:
        """Return a few words on an action of the current decision, such as its price or route."""
        return self.offer(action).hint

    def gauges(self, piece: str | Figure | Card, *, viewer: str | None = None) -> list[Gauge]:
        """List the numbers in force for a figure or a card in play, as a `viewer` may know them."""
        return _explanations().gauges_of(self._known_to(viewer), piece, self._seat(viewer))

    def attempts(
        self, sort: str, name: str, *, at: str | None = None, to: str | None = None
    ) -> list[Action]:
        """List the actions that involve one thing on the table, so that a click can be understood.

        They are those of the seat to act. Illegal ones are listed too, for `why_not` to explain.

        Args:
            sort: What the thing is: `figure`, `token`, `card`, `mark`, `area` or `seat`.
            name: The id of its content.
            at: The area that it is in.
            to: For actions that go on to another area, keeps only those that go to this one.
        """
        return _explanations().attempts(self, sort, name, at, to)

    def __repr__(self) -> str:
        return f"<Game {self.rules.game}, round {self.round}, {self.decisions} decisions>"


def _explanations() -> Any:
    return required("explanations", "this method of a game")
