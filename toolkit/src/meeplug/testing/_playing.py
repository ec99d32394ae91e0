"""Playing one seeded random game: it must end, conserve its pieces, and offer declared actions."""

import contextlib
import random
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from attrs import define, field

from meeplug import Action, Game, Random, Rules
from meeplug._internal import plain_step

from ..checks import Auditor
from ._loops import check_no_loop
from ._report import FaultError
from ._snapshots import Snapshot
from ._whereabouts import Whereabouts

MAX_DECISIONS = 10_000
MAX_SECONDS = 10.0  # of CPU time, between two decisions


@define
class Record:
    """A game as first played. If it is to be examined, it has a snapshot before each action."""

    rules: Rules
    seed: int
    seats: tuple[str, ...] | None
    players: int | None
    examined: bool
    actions: list[str] = field(factory=list)
    snapshots: list[Snapshot] = field(factory=list)
    asked: set[str] = field(factory=set)  # hooks
    names: dict[tuple[str, str], str] = field(factory=dict)  # as in `Auditor.names`
    digest: str = ""

    def new_game(self, strict: bool = False, **more: Any) -> Game:
        seats, players = self.seats, self.players
        return self.rules.new_game(seats, players=players, seed=self.seed, strict=strict, **more)

    def where(self, decision: int) -> str:
        return (
            f"after '{self.actions[decision - 1]}' (decision {decision})" if decision else "setup"
        )


def play(record: Record, declared: Declared) -> Game:
    chance, shared_chance = Random.derived("verify", record.seed), random.getstate()
    with watchdog() as wind:
        game = record.new_game(strict=True)
        whereabouts = Whereabouts(game)
        record.names = names_used(game)
        while True:
            wind()
            record.asked.update(game._dispatcher.active)
            if game.decision is not None:
                record.names["menu", game.decision.actions[0].type.menu] = ""
            if problem := whereabouts.problem(game):
                raise FaultError("conservation", f"{record.where(game.decisions)}: {problem}")
            if record.examined:
                record.snapshots.append(Snapshot(game))
                for pending in game._state.stack:
                    plain_step(pending, game.rules._definitions)  # raises if it cannot be saved
            if game.decision is None:
                break
            if game.decisions >= MAX_DECISIONS:
                problem = f"it is not over after {MAX_DECISIONS:,} decisions, in round {game.round}"
                raise FaultError("termination", f"{problem} and phase '{game.phase}'")
            declared.check(game)
            record.actions.append(str(chance.choice(game.decision.actions)))
            game.apply(record.actions[-1])
    check_no_loop(game)
    if game.result is None:
        raise FaultError("termination", "it stops with nobody to act, and no result")
    if random.getstate() != shared_chance:
        raise FaultError("determinism", "a plugin uses Python's `random`; use game.random")
    record.digest = game.digest
    return game


def names_used(game: Game) -> dict[tuple[str, str], str]:
    """Return a strict game's `Auditor.names`, which grow as it and its copies are played."""
    auditor = game._dispatcher.observer
    assert isinstance(auditor, Auditor)
    return auditor.names


class _TimeIsUpError(TimeoutError):
    pass


@contextlib.contextmanager
def watchdog() -> Iterator[Callable[[], object]]:
    """Interrupts a plugin that loops for ever, where the platform has such a timer."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield lambda: None
        return

    def interrupt(*_: object) -> None:
        raise _TimeIsUpError(f"an endless loop was stopped after {MAX_SECONDS:g} s")

    def wind() -> object:
        return signal.setitimer(signal.ITIMER_VIRTUAL, MAX_SECONDS)

    before = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        wind()
        yield wind
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


class Declared:
    """`rules.all_actions`, without listing them: they grow with the square of the map."""

    def __init__(self, rules: Rules) -> None:
        self._domains = {kind: kind._syntax.domains(rules) for kind in rules.action_types}
        self._sets = {kind: list(map(set, domains)) for kind, domains in self._domains.items()}
        self._rules = rules

    def any_action(self, chance: Random) -> Action:
        kind = chance.choice(list(self._domains))
        return kind.make(*map(chance.choice, self._domains[kind]))

    def check(self, game: Game) -> None:
        assert game.decision is not None
        actions = game.decision.actions
        for action in actions:
            sets, values = self._sets.get(action.type), tuple(action.fields.values())
            fits = sets is not None and all(map(set.__contains__, sets, values, strict=True))
            if not fits or not action.type._syntax.is_within_supply(action, self._rules):
                owner = game.rules._definitions.owners.get(action.type, "")
                pattern = action.type.text
                problem = f"'{action}' is offered, but lies outside the fields of '{pattern}'"
                advice = "mend the id, or widen their `values`"
                culprit = owner if owner != "meeplug" else ""
                raise FaultError("actions", f"{problem}; {advice}", culprit)
        if len(set(actions)) < len(actions):
            action = Counter(actions).most_common(1)[0][0]
            raise FaultError("actions", f"'{action}' is offered twice; offer equal options once")
