"""A game in progress: deciding, copying, going back, and asking why."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import explaining, loop, refusals, secrecy, story, view
from .actions import Action
from .answers import Explanation, Refusal
from .cards import CardVerbs
from .dispatch import HookCall
from .errors import IllegalActionError, PluginError, QuestionError
from .loop import Decision
from .names import quoted, slug, unknown
from .phases import next_round, run_phase
from .pieces import Event
from .plain import plain_state
from .state import State
from .steps import Steps, as_steps

if TYPE_CHECKING:
    from .rules import Rules

Pages = tuple[tuple[Event, ...], ...]
_FOLD = 64


class Game(CardVerbs):
    """One game, from `Rules.new_game`.

    `players` notes who plays each seat, such as a bot's name. It is saved, and no rule reads it.
    """

    __slots__ = (
        "__weakref__",
        "_checkpoint",
        "_decision",
        "_older",
        "_pages",
        "_recent",
        "players",
    )

    def __init__(self, rules: Rules, state: State, pages: Pages = ()) -> None:
        self.rules = rules
        self.players: dict[str, str] = {}
        self._registry = rules._registry
        self._routed = rules._routed
        self._tracer = None
        self._state = state
        self._live = {}
        self._reactions = []
        self._quiet = False
        self._decision: Decision | None = None
        self._pages = pages  # the events of earlier rounds
        self._checkpoint: tuple[State, Pages] = (state, pages)
        # Two tuples, so that a copy shares the history and an action copies little of it.
        self._older: tuple[str, ...] = ()
        self._recent: tuple[str, ...] = ()

    @property
    def decision(self) -> Decision | None:
        """What is to be decided; None when the game is over, or nothing is left to run."""
        return self._decision

    @property
    def decisions(self) -> int:
        """How many decisions have been made."""
        return self._state.decisions

    @property
    def history(self) -> tuple[str, ...]:
        """The actions since the checkpoint: the start, or else the last edit or re-deal."""
        return tuple(map(str, self._older + self._recent))

    @property
    def digest(self) -> str:
        """A hash of the state, without the history."""
        text = json.dumps(plain_state(self._state, self._registry), sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    def apply(self, action: str) -> None:
        """Take an action, or its text, and play on to the next decision.

        If it is illegal, a plugin raises or the program is interrupted, nothing changes.
        """
        decision = self._decision
        try:
            index = decision.actions.index(action)  # type: ignore[union-attr]
        except (ValueError, AttributeError):
            if reasons := self.why_not(action):
                message = f"{quoted(action)} is refused. {' '.join(map(str, reasons))}"
                raise IllegalActionError(message, reasons) from None
            return self.apply(self.parse(action))
        chosen = decision.actions[index]  # type: ignore[union-attr]
        before = (self._state.copy(), self._pages, decision, self._older, self._recent)
        try:
            self._state.decisions += 1
            loop.take(self, decision, index)  # type: ignore[arg-type]
            self._decision = loop.advance(self)
            self._recent += (chosen,)
            if len(self._recent) == _FOLD:
                self._older, self._recent = self._older + self._recent, ()
        except BaseException as error:
            self._restore(before, error)
            raise

    def _restore(self, before: tuple[Any, ...], error: BaseException) -> None:
        self._state, self._pages, self._decision, self._older, self._recent = before
        self._live, self._reactions, self._quiet = {}, [], False
        if isinstance(error, PluginError):
            error.seed = self._state.seed

    def _turn_page(self) -> None:
        state = self._state
        self._pages += (tuple(state.events),)
        state.events, state.turn_start = [], 0
        state.round += 1

    def _mark_checkpoint(self) -> None:
        self._checkpoint = (self._state.copy(), self._pages)
        self._older = self._recent = ()

    @contextlib.contextmanager
    def editing(self, *, quiet: bool = True) -> Iterator[None]:
        """Use the verbs from outside a step. While `quiet`, nothing triggers or counts as an event.

        The decision is then listed afresh, and history starts anew. An error undoes the edit.
        """
        before = (self._state.copy(), self._pages, self._decision, self._older, self._recent)
        try:
            self._quiet = quiet
            yield
            self._quiet = False
            waits = self._decision is not None and not self._reactions
            self._decision = (loop.decision_at(self) if waits else None) or loop.advance(self)
        except BaseException as error:
            self._restore(before, error)
            raise
        self._mark_checkpoint()

    def run(self, what: str | Steps, seat: str | None = None) -> None:
        """Drop all pending steps, and run a named phase alone, or some steps.

        The name `round` plays on from the start of the next round.
        """
        if seat is not None:
            seat = self._seat(seat)
        if isinstance(what, str):
            name = what if what in self.rules.phases else ".".join(map(slug, what.split(".")))
            if name != "round" and name not in self.rules.phases:
                raise QuestionError(unknown("phase", what, [*self.rules.phases, "round"]))
            what = next_round() if name == "round" else run_phase(name, seat)
        with self.editing():
            self._state.stack[:] = reversed(as_steps(what))
            self._state.phase, self._decision = "", None

    def script_dice(self, results: Iterable[int] | None) -> tuple[int, ...]:
        """Fix the next die results, or go back to chance with None. Returns those left unused."""
        unused = self._state.dice or ()
        with self.editing():
            self._state.dice = None if results is None else tuple(results)
        return unused

    def copy(self) -> Game:
        """An independent game in the same position."""
        twin = object.__new__(Game)
        twin.rules, twin._registry = self.rules, self._registry
        twin._routed, twin._tracer = self.rules._routed, None
        twin._state, twin._live = self._state.copy(), self._live.copy()
        twin._reactions, twin._quiet = [], False
        twin._decision, twin._pages, twin._checkpoint = (
            self._decision,
            self._pages,
            self._checkpoint,
        )
        twin._older, twin._recent = self._older, self._recent
        twin.players = self.players.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        history = (self._checkpoint, self._older, self._recent)
        return self.rules, self._state, self._pages, self.players, history

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        rules, state, pages, players, history = saved
        Game.__init__(self, rules, state, pages)
        self._decision, self.players = loop.decision_at(self), players
        self._checkpoint, self._older, self._recent = history

    def at(self, actions: int, *, trace: Callable[[HookCall], None] | None = None) -> Game:
        """This game as it was after that many actions of its `history`, by replaying them."""
        history = self._older + self._recent
        if not 0 <= actions <= len(history):
            raise QuestionError(f"the history has {len(history)} actions, so no point {actions}")
        game = started(self.rules, *self._checkpoint, trace=trace)
        game.players = self.players.copy()
        for action in history[:actions]:
            game.apply(action)
        return game

    def undo(self, actions: int = 1) -> None:
        """Take back the last actions."""
        made = len(self._older) + len(self._recent)
        if not 0 <= actions <= made:
            raise QuestionError(f"cannot undo {actions}: the history has {made} actions")
        self.__setstate__(self.at(made - actions).__getstate__())

    def trace(self, listener: Callable[[HookCall], None] | None) -> None:
        """Report each call of a hook that anything implements, or stop with None."""
        self._tracer = listener
        self._routed = self.rules._routed if listener is None else frozenset(self._registry.specs)

    def _seat(self, seat: str) -> str:
        if seat in self.seats:
            return seat
        if slug(str(seat)) not in self.seats:
            raise QuestionError(unknown("seat", seat, self.seats))
        return slug(seat)

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """All that a seat may see, or that a spectator may, ready for JSON."""
        return view.seen_by(self, None if seat is None else self._seat(seat))

    def log(self, start: int = 0) -> list[story.LogLine]:
        """The story so far, from the line whose `index` is `start` or more. It is all public."""
        return story.lines(self, start)

    def redeal(self, seat: str | None, seed: int) -> Game:
        """A copy in which all that a seat cannot see is dealt again, by `seed` alone."""
        return secrecy.redealt(self, None if seat is None else self._seat(seat), seed)

    def parse(self, text: str) -> Action:
        """The action that a text stands for, legal or not. Raises if there is no such action."""
        return refusals.parse(self, text, self._decision.actions if self._decision else ())

    def hint(self, action: str) -> str:
        """A few words on an action of the current decision, such as its price or route."""
        return view.hint(self, self.parse(action))

    def why_not(self, action: str, *, viewer: str | None = None) -> list[Refusal]:
        """The refusals of an action; none if it is legal. A `viewer` learns only of its own."""
        decision = self._decision
        if decision is None:
            sentence = "The game is over." if self.result else "Nobody is to act."
            return [Refusal(sentence, rule="Turn order")]
        if viewer is not None and self._seat(viewer) != decision.seat:
            return [Refusal(f"{self.rules.title(decision.seat)} is to act.", rule="Turn order")]
        try:
            parsed = self.parse(action)
        except IllegalActionError as error:
            return list(error.refusals)
        if parsed in decision.actions:
            return []
        game = self if viewer is None else self.redeal(viewer, 0)
        return refusals.refusals_of(game, decision, parsed)

    def explain(self, hook: str, /, *, viewer: str | None = None, **arguments: Any) -> Explanation:
        """The value of a question hook, and who said what. Figures and cards may be given by id.

        The name `cost` explains the price of an `action`. With a `viewer`, the answer comes from
        a re-deal, so it cannot depend on anything hidden from that seat.
        """
        game = self if viewer is None else self.redeal(viewer, 0)
        return explaining.asked(game, hook, arguments)

    def _explain(self, hook: str, args: tuple[Any, ...]) -> Explanation:
        return explaining.explained(self._registry.specs[hook], args)

    def __repr__(self) -> str:
        return f"<Game {self.rules.game}, round {self.round}, {self.decisions} decisions>"


def started(
    rules: Rules, state: State, pages: Pages = (), trace: Callable[[HookCall], None] | None = None
) -> Game:
    """A game that plays on from a checkpoint, which stays untouched."""
    game = Game(rules, state.copy(), pages)
    game._checkpoint = (state, pages)
    game.trace(trace)
    try:
        game._decision = loop.decision_at(game) or loop.advance(game)
    except PluginError as error:
        error.seed = state.seed
        raise
    return game
