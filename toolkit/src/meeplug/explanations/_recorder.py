"""The observer that notes the cause of each event and change, as a game is played again.

Ordinary play notes none of this, and so pays nothing for it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from meeplug import (
    Board,
    Card,
    Cause,
    CounterKind,
    Event,
    Figure,
    Game,
    Instead,
    Rules,
    Step,
    run_phase,
)
from meeplug._internal import (
    Arguments,
    Observer,
    RawAnswer,
    Source,
    Spec,
    State,
    amount_of,
    loop,
    next_round,
    resolve_effect,
    titled,
)
from meeplug.hooks import event_remarks, step_remarks

from ._causes import Causes, of_answer, of_effect

type Totals = Mapping[tuple[str | None, str], int]  # the counters, as the log has told them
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
    """The state as a line was written, its step, and what that had asked and rolled by then."""

    state: State
    step: Step | None
    asked: tuple[Asked, ...]
    rolled: tuple[int, ...]


class Recorder(Observer):
    """Its `entries` grow as the game is played. `told` counts the game's events so far."""

    def __init__(self, state: State, causes: Causes) -> None:
        self.state, self.causes, self.entries = state, causes, list[Entry]()
        self.totals = dict(state.counters)
        self.told = sum(map(len, state.past)) + len(state.events)
        self.is_remarking = False
        self._cause: Cause | None = None
        self._first = 0  # the running step's first entry
        self._named: dict[str, Cause] = {}  # the figures that a query has given this step
        self._rolled: tuple[int, ...] = ()  # by this step, since its last event

    def take(self, game: Game, text: str) -> None:
        """Make one decision, as `Game.apply` does."""
        decision, stack = loop.current_decision(game), self.state.stack
        assert decision is not None
        index = decision.actions.index(text)
        action = decision.actions[index]
        waiting = self.causes.of(stack[-1], len(stack) - 1)
        plugin = game.rules._definitions.owners.get(action.type, "")
        is_open_turn = decision.menu and not decision.secret
        self._cause = Cause(titled(action.type._syntax.verb), plugin) if is_open_turn else waiting
        if is_open_turn and action.type.pays:
            self.on_number("cost", (decision.seat, action))
        self.causes.enter(len(stack) - 1, self._cause)
        loop.decide(game, decision, index)

    def on_number(self, hook: str, args: Arguments) -> None:
        """A step has asked for a number, or an action is about to be paid for."""

    def before_step(self, game: Game, step: Step) -> None:
        self.settle(game)
        height = len(self.state.stack)
        cause = self.causes.take(step, height)
        if step.function in (run_phase, next_round):
            cause = None
        elif step.function is resolve_effect and self._is_known(game, step.args[1]):
            cause = self._narrowed(cause, of_effect(game, *step.args))
        author = game.rules._definitions.owners.get(step.function, "")
        if cause is None and author in game.rules.plugins and author != game.rules.game:
            cause = of_phase(game.rules, self.state.phase, author)
        self.causes.enter(height, cause)
        self._cause, self._first, self._named = cause, len(self.entries), {}
        self._rolled = ()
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
        hidden = (card for key, cards in piles if not game.can_see(None, *key) for card in cards)
        shown = (event.card for event in self.state.events if event.card)
        return any(c.id == source.id for c in shown) or all(c.id != source.id for c in hidden)

    def on_answers(self, spec: Spec, args: Arguments, answers: Sequence[RawAnswer]) -> None:
        for value, provider, source in answers:
            if isinstance(value, (Step, Instead, Figure)):
                self._on_answer(spec.name, args, value, of_answer(args[0], value, provider, source))
            elif spec.name == "winners" and provider.plugin != args[0].rules.game:
                text = f"{of_answer(args[0], value, provider, source).rule} has a say in who wins."
                self._add(args[0], Event(REMARK, what="winners"), None, (text,))

    def on_intercept(self, game: Board, event: Event, answer: RawAnswer) -> None:
        """Or else a score would differ from the rules, or vanish, with no word of why."""
        if event.name == "scored":
            verb, rule = "gain" if event.amount > 0 else "lose", of_answer(game, *answer).rule
            amount = amount_of(game.rules, abs(event.amount), event.what)
            text = f"{game.rules.title(event.seat)} would {verb} {amount}, but {rule} applies."
            self._add(game, Event(REMARK, what="intercept"), None, (text,))

    def _on_answer(self, hook: str, args: Arguments, value: Any, cause: Cause) -> None:
        if hook == "replace_step":  # its steps are rebuilt, and put where the original lay
            height = len(self.state.stack)
            self.causes.give(args[1], self.causes.of(args[1], height))
            self.causes.enter(height, cause)
        elif isinstance(value, Figure):
            self._named.setdefault(value.id, cause)
        else:
            for step in value.steps if isinstance(value, Instead) else (value,):
                self.causes.give(step, cause)

    def on_roll(self, results: Sequence[int]) -> None:
        self._rolled += tuple(results)

    def on_event(self, game: Board, event: Event) -> None:
        if event.name == "scored":
            key = (event.seat, event.what)
            self.totals[key] = self.totals.get(key, 0) + event.amount
        self.settle(game)
        self._add(game, event, self.told, self._remarks(event_remarks, game, event, self._rolled))
        self.told, self._rolled = self.told + 1, ()
        self._put_score_last()

    def _put_score_last(self) -> None:
        """A deed is often announced after the score for it, but reads better before."""
        if len(self.entries) - self._first >= 2:
            score, deed = (entry.event for entry in self.entries[-2:])
            alike = (score.seat, score.area, score.amount) == (deed.seat, deed.area, deed.amount)
            if alike and score.area and score.name == "scored" != deed.name:
                self._swap_last_two()

    def _swap_last_two(self) -> None:
        self.entries[-2:] = self.entries[:-3:-1]

    def settle(self, game: Board) -> None:
        """Note each counter that has been written with no event."""
        if self.state.counters != self.totals:
            for event in bookkeeping(game.rules, self.totals, self.state):
                self._add(game, event, None, ())
            self.totals = dict(self.state.counters)

    def _remarks(self, hook: Any, game: Board, *about: Any) -> tuple[str, ...]:
        if not game.answered(hook):
            return ()
        self.is_remarking = True  # and stays so if that fails
        remarks = tuple(hook(game, *about))
        self.is_remarking = False
        return remarks

    def _add(self, game: Board, event: Event, number: int | None, remarks: tuple[str, ...]) -> None:
        cause = (event.figure and self._named.get(event.figure.id)) or self._cause
        cause = cause or of_phase(game.rules, self.state.phase)
        self.entries.append(Entry(event, self.state.round, number, cause, remarks))


class CloseRecorder(Recorder):
    """Also keeps one of `moments` for each entry, so that its numbers can be explained."""

    wants_every_query = True

    def __init__(self, state: State, causes: Causes) -> None:
        super().__init__(state, causes)
        self.moments: list[Moment] = []
        self._asked: list[Asked] = []  # by the running step
        self._running: Step | None = None
        self._depth = 0  # how many queries are under way

    def ask(self, spec: Spec, args: Arguments) -> Any:
        self._depth += 1
        try:
            value = super().ask(spec, args)
        finally:
            self._depth -= 1
        # Only what a step asks for itself, or a remark: that is a query too, and so one deeper.
        if type(value) is int and self._depth == int(self.is_remarking):
            self.on_number(spec.name, args[1:])
        return value

    def on_number(self, hook: str, args: Arguments) -> None:
        self._asked.append(Asked(hook, args, self.state.copy(), self.is_remarking))

    def before_step(self, game: Game, step: Step) -> None:
        self.settle(game)
        self._running, self._asked = step, self._asked if step.function is loop.perform else []
        super().before_step(game, step)

    def _add(self, game: Board, event: Event, number: int | None, remarks: tuple[str, ...]) -> None:
        super()._add(game, event, number, remarks)
        moment = Moment(self.state.copy(), self._running, tuple(self._asked), self._rolled)
        self.moments.append(moment)

    def _swap_last_two(self) -> None:
        super()._swap_last_two()
        self.moments[-2] = self.moments[-1]


def of_phase(rules: Rules, phase: str, author: str = "") -> Cause:
    title = getattr(rules.phases.get(phase), "title", "") or titled(phase.rpartition(".")[2])
    return Cause(title, author if author in rules.plugins else rules.game)


def bookkeeping(rules: Rules, totals: Totals, state: State) -> Iterator[Event]:
    """How the counters differ from their totals. One that is not declared may be a secret."""
    for seat, name in sorted({*totals, *state.counters}, key=str):
        change = state.counters.get((seat, name), 0) - totals.get((seat, name), 0)
        if change and name in rules.content(CounterKind):
            yield Event(BOOKKEEPING, seat, what=name, amount=change)
