"""`Game`: the front through which a program decides, copies, goes back and asks why."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ._checks.auditor import Auditor, WrongAnswerError
from ._engine import loop
from ._engine.actions import Action
from ._engine.areas import MapVerbs
from ._engine.engine import Engine, Rulebook
from ._engine.history import History
from ._engine.menus import Decision
from ._engine.phases import next_round, run_phase
from ._engine.stale import refresh_prompt
from ._hooks.answers import Refusal
from ._hooks.dispatch import Dispatcher, HookCall, Listener, dispatcher_of
from ._model.display import Gauge
from ._model.errors import MeeplugError, PluginError, QuestionError
from ._model.names import quoted, slug, unknown
from ._model.pieces import Card, Figure
from ._model.state import State
from ._model.steps import Steps, as_steps
from ._present import (
    attempts,
    explain,
    log,
    offers,
    parsing,
    past,
    pieces,
    questions,
    redeal,
    refusals,
    rewinding,
    serialize,
    view,
)
from ._present.parsing import IllegalActionError

if TYPE_CHECKING:
    from ._rules import Rules


class Game(MapVerbs):
    """One game, from `Rules.new_game`. It has all of `Board` to read it, and the verbs for steps.

    `players` notes who plays each seat, such as a bot's name. `extras` is for whatever else a
    program keeps with the game, as JSON values that it replaces whole. Both are saved and copied,
    and no rule reads them.
    """

    __slots__ = ("__weakref__", "extras", "players")

    def __init__(self, rules: Rules, engine: Engine) -> None:
        self.rules = rules
        self.players: dict[str, str] = {}
        self.extras: dict[str, Any] = {}
        self._content = engine.rulebook.content
        self._engine, self._state, self._dispatcher = engine, engine.state, engine.dispatcher

    def _go_back(self, state: State, history: History, decision: Decision | None) -> None:
        engine = Engine(self._engine.rulebook, state, history, decision, self._dispatcher)
        engine.dispatcher.trace(self._dispatcher.listener)
        self._engine, self._state, self._dispatcher = engine, state, engine.dispatcher

    @property
    def decision(self) -> Decision | None:
        """What is to be decided; None when the game is over, or nothing is left to run."""
        return self._engine.decision

    @property
    def decisions(self) -> int:
        """How many decisions have been made."""
        return self._state.decisions

    @property
    def history(self) -> tuple[str, ...]:
        """The actions since the checkpoint: the start, or else the last edit or re-deal."""
        return self._engine.history.actions()

    @property
    def changes(self) -> tuple[str, ...]:
        """Sentences on how the rules differ from those of the save that this game came from."""
        return rewinding.changes(self)

    @property
    def earliest(self) -> int:
        """The fewest actions that `undo` can leave: 0, unless some were played by other rules."""
        return rewinding.last_break(self, self._engine.history.links()) or 0

    @property
    def digest(self) -> str:
        """A hash of the state, without the history."""
        definitions = self._engine.rulebook.definitions
        return serialize.checksum(serialize.plain_state(self._state, definitions))

    def apply(self, action: str) -> None:
        """Take an action, or its text, and play on to the next decision.

        If it is illegal, a plugin raises or the program is interrupted, nothing changes.
        """
        engine = self._engine
        decision = engine.decision
        try:
            index = decision.actions.index(action)  # type: ignore[union-attr]
        except (ValueError, AttributeError):
            if reasons := self.why_not(action):
                message = f"{quoted(action)} is refused. {' '.join(map(str, reasons))}"
                raise IllegalActionError(message, reasons) from None
            return self.apply(self.parse(action))
        events = engine.state.events  # they are only added to, so their number will do for a copy
        before, count = (engine.state.copy(events), engine.history, decision), len(events)
        try:
            loop.decide(self, engine, decision, index)  # type: ignore[arg-type]
        except BaseException as error:
            del events[count:]
            self._go_back(*before)
            if not isinstance(error, PluginError):
                raise
            found = _blamed(error, self, lambda auditor: self._copy(auditor).apply(action))
            raise found from found.__cause__

    @contextlib.contextmanager
    def editing(self, *, quiet: bool = True) -> Iterator[None]:
        """Use the verbs from outside a step. While `quiet`, nothing triggers or counts as an event.

        The decision is then listed afresh, a waiting prompt loses the options whose pieces have
        gone, and history starts anew. An error undoes the edit.
        """
        before = (self._state.copy(), self._engine.history, self.decision)
        was_running = self._engine.running
        try:
            self._engine.quiet, self._engine.running = quiet, True
            yield
            engine = self._engine
            engine.quiet = False
            waits = engine.decision is not None and not engine.reactions
            refresh_prompt(before[0], engine.state)
            listed = loop.decision_at(self, engine) if waits else None
            start = None if listed or not (engine.state.stack or engine.reactions) else _due(engine)
            engine.decision = listed or loop.advance(self, engine)
        except BaseException as error:
            self._go_back(*before)
            if isinstance(error, PluginError):
                _blamed(error, self, lambda auditor: None)
            raise
        finally:
            self._engine.running = was_running
        engine.restart_history(start)

    def run(self, what: str | Steps, seat: str | None = None) -> None:
        """Drop all pending steps, and run a named phase alone, or some steps.

        The name `round` plays on from the start of the next round.
        """
        seat = self._seat(seat)
        if isinstance(what, str):
            name = what if what in self.rules.phases else ".".join(map(slug, what.split(".")))
            if name != "round" and name not in self.rules.phases:
                raise QuestionError(unknown("phase", what, [*self.rules.phases, "round"]))
            what = next_round() if name == "round" else run_phase(name, seat)
        with self.editing():
            self._state.stack[:] = reversed(as_steps(what))
            self._state.phase, self._engine.decision = "", None

    def script_dice(self, results: Iterable[int] | None) -> tuple[int, ...]:
        """Fix the next die results, or go back to chance with None. Returns those left unused."""
        unused = self._state.dice or ()
        with self.editing():
            self._state.dice = None if results is None else tuple(results)
        return unused

    def copy(self) -> Game:
        """An independent game in the same position."""
        twin = Game(self.rules, self._engine.copy())
        twin.players, twin.extras = self.players.copy(), self.extras.copy()
        return twin

    __copy__ = copy

    def _copy(self, like: Dispatcher) -> Game:
        old = self._engine
        return Game(
            self.rules, Engine(old.rulebook, old.state.copy(), old.history, old.decision, like)
        )

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def at(self, actions: int, *, trace: Callable[[HookCall], None] | None = None) -> Game:
        """This game as it was after that many actions of its `history`, by replaying them.

        Raises `QuestionError` for a point that was reached under rules which have changed since.
        """
        return rewinding.at(self, actions, trace)

    def at_line(self, index: int) -> Game:
        """This game as it stood when a line of its log was written, to look at and to explain."""
        return past.at_line(self, index)

    def undo(self, actions: int = 1) -> None:
        """Take back the last actions, as far as `earliest`."""
        earlier = rewinding.undone(self, actions)._engine
        self._go_back(earlier.state, earlier.history, earlier.decision)

    def trace(self, listener: Callable[[HookCall], None] | None) -> None:
        """Report each call of a hook that anything implements, or stop with None."""
        self._dispatcher.trace(listener)

    def _seat(self, seat: str | None) -> str | None:
        if seat is None or seat in self.seats:
            return seat
        if slug(str(seat)) not in self.seats:
            raise QuestionError(unknown("seat", seat, self.seats))
        return slug(seat)

    def view(self, seat: str | None = None, *, signs: bool = True) -> dict[str, Any]:
        """All that a seat may see, or a spectator, ready for JSON. Only people need `signs`."""
        return view.seen_by(self, self._seat(seat), signs)

    def log(self, start: int = 0, *, bookkeeping: bool = False) -> list[log.LogLine]:
        """The log so far, from the line whose `index` is `start` or more. It is all public.

        With `bookkeeping`, every other change to a counter has a line too, such as each payment.
        """
        return log.lines(self, start, bookkeeping=bookkeeping)

    @property
    def prompt(self) -> offers.Prompt | None:
        """The decision's prompt, with the card or rule that asks it. It is for that seat alone."""
        return offers.prompt(self)

    def gauges(self, piece: str | Figure | Card, *, viewer: str | None = None) -> list[Gauge]:
        """The numbers in force for a figure or a card in play, as a `viewer` may know them."""
        known = self if viewer is None else self.redeal(viewer, 0)
        return pieces.gauges_of(known, piece, self._seat(viewer))

    def redeal(self, seat: str | None, seed: int) -> Game:
        """A copy in which all that a seat cannot see is dealt again, by `seed` alone.

        Raises `SelectionError` if a plugin keeps a secret for which no guess can be found.
        """
        return redeal.redealt(self.copy(), self._seat(seat), seed)

    def turn_actions(self, seat: str, menu: str) -> tuple[Action, ...]:
        """What `ask.turn` would offer a seat now, for a step that must know before it asks."""
        return self._engine.rulebook.menus.turn(self, seat, menu, "").actions

    def parse(self, text: str) -> Action:
        """The action that a text stands for, legal or not. Raises if there is no such action."""
        return parsing.parse(self, text)

    def hint(self, action: str) -> str:
        """A few words on an action of the current decision, such as its price or route."""
        return self.offer(action).hint

    def offer(self, action: str) -> offers.Offer:
        """An action's title, and what its hint is made of."""
        return offers.offer(self, self.parse(action))

    def attempts(
        self, sort: str, name: str, *, at: str | None = None, to: str | None = None
    ) -> list[Action]:
        """The actions, legal or not, that the seat to act could mean by pointing at something.

        Its `sort` is `figure`, `token`, `card`, `mark`, `area` or `seat`, `name` is its content's
        id, and `at` is its area. Those that go on to an area are given for each, or only `to` one.
        """
        return attempts.attempts(self, sort, name, at, to)

    def why_not(self, action: str, *, viewer: str | None = None) -> list[Refusal]:
        """The refusals of an action; none if it is legal. A `viewer` learns only of its own."""
        return refusals.why_not(self, action, self._seat(viewer))

    def explain(
        self, hook: str, /, *, viewer: str | None = None, **arguments: Any
    ) -> explain.Explanation:
        """The value of a query, and who said what. Figures and cards may be given by id.

        The name `cost` explains the price of an `action`, `count` a `seat`'s `counter`, and `line`
        the line of the log with an `index`. With a `viewer`, the answer comes from a re-deal, so
        it cannot depend on anything hidden from that seat.
        """
        return questions.asked(self if viewer is None else self.redeal(viewer, 0), hook, arguments)

    def __repr__(self) -> str:
        return f"<Game {self.rules.game}, round {self.round}, {self.decisions} decisions>"


def _due(engine: Engine) -> State:
    """A copy of the state, with the steps that answer an edit on its stack."""
    state = engine.state.copy()
    state.stack += reversed(engine.reactions)
    return state


def _blamed(error: PluginError, game: Game, again: Callable[[Auditor], object]) -> PluginError:
    """An error often shows far from its cause. Doing the same again with every check finds that."""
    rules, found = game.rules, error
    if not dispatcher_of(game).strict and not isinstance(error.__cause__, TimeoutError):
        try:
            again(Auditor(dispatcher_of(game).table, None))
        except PluginError as strict:
            elsewhere = (strict.plugin, strict.hook, strict.content) != (
                error.plugin,
                error.hook,
                error.content,
            )
            if elsewhere and (
                isinstance(strict, WrongAnswerError) or "an endless" in strict.problem
            ):
                found = strict
        except MeeplugError:
            pass
    if found is not error and error.plugin in {*rules.plugins, *rules.packs} - {
        rules.game,
        found.plugin,
    }:
        found.problem += f" (and then '{error.plugin}' failed in {error.hook}: {error.problem})"
    found.seed, found.is_pack = game.seed, found.plugin in rules.packs
    return found


def started(
    rules: Rules,
    rulebook: Rulebook,
    checkpoint: State,
    trace: Listener | None = None,
    like: Dispatcher | None = None,
) -> Game:
    """A game that plays on from a checkpoint, which stays untouched."""
    engine = Engine(rulebook, checkpoint.copy(), History(checkpoint), None, like)
    game = Game(rules, engine)
    game.trace(trace)
    try:
        engine.decision = loop.decision_at(game, engine) or loop.advance(game, engine)
    except PluginError as error:
        found = _blamed(
            error, game, lambda auditor: started(rules, rulebook, checkpoint, None, auditor)
        )
        raise found from found.__cause__
    return game
