"""An engine that plays a game again for its log, and notes the cause of each event and change.

Ordinary play notes none of this, and so pays nothing for it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from .._engine import loop
from .._engine.actions import Action, syntax_of
from .._engine.cards import visible
from .._engine.engine import Engine, Rulebook
from .._engine.history import History
from .._engine.phases import next_round, resolve_effect, run_phase
from .._hooks.answers import Instead, Provider, RawAnswer
from .._hooks.board import Board
from .._hooks.dispatch import ActiveProviders, Dispatcher
from .._hooks.spec import Spec
from .._model.content import CounterKind
from .._model.names import titled
from .._model.pieces import Card, Event, Figure, Source
from .._model.state import State
from .._model.steps import Step
from ..hookspecs import event_remarks, step_remarks
from .causes import Cause, Causes, of_answer, of_effect
from .trees import Unabridged

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules

Totals: TypeAlias = Mapping[tuple[str | None, str], int]  # the counters, as the log has told them
REMARK, BOOKKEEPING = "remark", "counter_set"  # what the events of lines that have none are called


@frozen
class Entry:
    """What one line of the log is made from. `number` is its event's among all, if it is real."""

    event: Event
    round: int
    number: int | None = None
    cause: Cause | None = None
    remarks: tuple[str, ...] = ()

    @property
    def changes_counter(self) -> bool:
        return self.event.name in ("scored", BOOKKEEPING)


@frozen
class Asked:
    """A number that a step asked for, or the `cost` of an action, and the state at that time."""

    hook: str
    args: tuple[Any, ...]
    state: State
    for_remark: bool = False


@frozen
class Moment:
    """The state as a line was written, its step, and what that had asked by then."""

    state: State
    step: Step | None
    asked: tuple[Asked, ...]


class _Listener(Dispatcher):
    recorder: Recorder

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._sources: dict[tuple[int, Provider], Source | None] = {}

    def call(self, spec: Spec, active: ActiveProviders, args: tuple[Any, ...]) -> list[RawAnswer]:
        answers = spec.call(active, *args)
        if spec.name in self.routed:  # by which an answer loses its source
            self._sources |= {(id(value), who): source for value, who, source in answers}
        return answers

    def collect_answers(self, hook: str, *args: Any) -> list[RawAnswer]:
        answers = super().collect_answers(hook, *args)
        for value, who, source in answers:
            if isinstance(value, (Step, Instead, Figure)):
                source = source or self._sources.get((id(value), who))
                self.recorder.heard(hook, args, value, of_answer(args[0], value, who, source))
        return answers


class _CloseListener(_Listener, Unabridged):
    """Also keeps the numbers that each step asks for itself."""

    _depth = 0

    def ask(self, hook: str, *args: Any) -> Any:
        self._depth += 1
        try:
            value = super().ask(hook, *args)
        finally:
            self._depth -= 1
        if type(value) is int and self._depth == self.recorder.is_remarking:
            self.recorder.note_asked(hook, args[1:])
        return value


class Recorder(Engine):
    """`entries` grow as it plays. If it looks `closely`, each of them has one of `moments`."""

    records = True

    def __init__(
        self,
        rulebook: Rulebook,
        state: State,
        history: History,
        causes: Causes,
        closely: bool = False,
    ) -> None:
        super().__init__(rulebook, state, history)
        listener = (_CloseListener if closely else _Listener)(rulebook.hooks, state)
        self.dispatcher, listener.recorder = listener, self
        self.causes, self.entries = causes, list[Entry]()
        self.moments: list[Moment] | None = [] if closely else None
        self.totals = dict(state.counters)
        self.told = sum(map(len, state.past)) + len(state.events)
        self.is_remarking = False
        self._cause: Cause | None = None
        self._running: Step | None = None
        self._asked: list[Asked] = []
        self._first = 0  # the running step's first entry
        self._named: dict[str, Cause] = {}  # the figures that a query has given this step

    def take(self, game: Game, text: str) -> None:
        """Make one decision, as `Game.apply` does."""
        decision, stack = self.decision or loop.decision_at(game, self), self.state.stack
        assert decision is not None
        index = decision.actions.index(text)
        action = decision.actions[index]
        waiting = self.causes.of(stack[-1], len(stack) - 1)
        self._cause = self._of_action(action) if decision.menu else waiting
        if decision.menu and action.type.pays:
            self.note_asked("cost", (decision.seat, action))
        self.causes.enter(len(stack) - 1, self._cause)
        loop.decide(game, self, decision, index)
        self.settle(game)

    def _of_action(self, action: Action) -> Cause:
        plugin = self.rulebook.definitions.owners.get(action.type, "")
        return Cause(titled(syntax_of(action.type).verb), plugin)

    def meet(self, game: Game, step: Step) -> None:
        self.settle(game)
        height = len(self.state.stack)
        cause = self.causes.take(step, height)
        if step.function in (run_phase, next_round):
            cause = None
        elif step.function is resolve_effect and self._is_known(game, step.args[1]):
            cause = self._narrowed(cause, of_effect(game, *step.args))
        author = self.rulebook.definitions.owners.get(step.function, "")
        if cause is None and author in game.rules.plugins and author != game.rules.game:
            cause = of_phase(game.rules, self.state.phase, author)
        self.causes.enter(height, cause)
        if step.function is not loop.perform:
            self._asked = []
        self._cause, self._running = cause, step
        self._first, self._named = len(self.entries), {}
        for text in self._remarks(step_remarks, game, step):
            self._add(game, Event(REMARK), None, (text,))

    @staticmethod
    def _narrowed(outer: Cause | None, inner: Cause) -> Cause:
        """An effect within a seat's effect is still its dial's, or whatever the outer one was."""
        return outer if outer and inner.kind == "seat" and outer.source == inner.source else inner

    def _is_known(self, game: Board, source: Source) -> bool:
        """Whether all may know this card, as a rule could resolve one that stays hidden."""
        if not isinstance(source, Card) or source.kind == "seat" or game.card(source):
            return True
        piles = self.state.piles.items()
        hidden = (card for key, cards in piles if not visible(game, *key, None) for card in cards)
        shown = (event.card for event in self.state.events if event.card)
        return any(c.id == source.id for c in shown) or all(c.id != source.id for c in hidden)

    def heard(self, hook: str, args: tuple[Any, ...], value: Any, cause: Cause) -> None:
        if hook == "replace_step":  # its steps are rebuilt, and put where the original lay
            height = len(self.state.stack)
            self.causes.give(args[1], self.causes.of(args[1], height))
            self.causes.enter(height, cause)
        elif isinstance(value, Figure):
            self._named.setdefault(value.id, cause)
        else:
            for step in value.steps if isinstance(value, Instead) else (value,):
                self.causes.give(step, cause)

    def emit(self, game: Board, event: Event) -> None:
        if event.name == "scored":
            key = (event.seat, event.what)
            self.totals[key] = self.totals.get(key, 0) + event.amount
        self.settle(game)
        super().emit(game, event)
        self._add(game, event, self.told, self._remarks(event_remarks, game, event))
        self.told += 1
        self._put_score_last()

    def _put_score_last(self) -> None:
        """A deed is often announced after the score for it, but reads better before."""
        if len(self.entries) - self._first >= 2:
            score, deed = (entry.event for entry in self.entries[-2:])
            alike = (score.seat, score.area, score.amount) == (deed.seat, deed.area, deed.amount)
            if alike and score.area and score.name == "scored" != deed.name:
                self.entries[-2:] = self.entries[:-3:-1]
                if self.moments is not None:
                    self.moments[-2:] = self.moments[-1:] * 2

    def settle(self, game: Board) -> None:
        """Note each counter that has been written with no event."""
        if self.state.counters != self.totals:
            for event in bookkeeping(game.rules, self.totals, self.state):
                self._add(game, event, None, ())
            self.totals = dict(self.state.counters)

    def _remarks(self, hook: Any, game: Board, about: Any) -> tuple[str, ...]:
        if not game.answered(hook):
            return ()
        self.is_remarking = True  # and stays so if that fails
        remarks = tuple(hook(game, about))
        self.is_remarking = False
        return remarks

    def note_asked(self, hook: str, args: tuple[Any, ...]) -> None:
        if self.moments is not None:
            self._asked.append(Asked(hook, args, self.state.copy(), self.is_remarking))

    def _add(self, game: Board, event: Event, number: int | None, remarks: tuple[str, ...]) -> None:
        cause = (event.figure and self._named.get(event.figure.id)) or self._cause
        cause = cause or of_phase(game.rules, self.state.phase)
        self.entries.append(Entry(event, self.state.round, number, cause, remarks))
        if self.moments is not None:
            self.moments.append(Moment(self.state.copy(), self._running, tuple(self._asked)))


def of_phase(rules: Rules, phase: str, author: str = "") -> Cause:
    title = getattr(rules.phases.get(phase), "title", "") or titled(phase.rpartition(".")[2])
    return Cause(title, author if author in rules.plugins else rules.game)


def bookkeeping(rules: Rules, totals: Totals, state: State) -> Iterator[Event]:
    """How the counters differ from their totals. One that is not declared may be a secret."""
    for seat, name in sorted({*totals, *state.counters}, key=str):
        change = state.counters.get((seat, name), 0) - totals.get((seat, name), 0)
        if change and name in rules.content(CounterKind):
            yield Event(BOOKKEEPING, seat, what=name, amount=change)
