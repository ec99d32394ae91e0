"""Playing one seeded random game: it must end, conserve its pieces, and offer declared actions."""

from __future__ import annotations

import contextlib
import random
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from attrs import define, field

from .._engine.verbs import engine_of
from .._game import Game
from .._model.chance import Random
from .._model.content import FigureKind, TokenKind
from .._model.pieces import Card
from .._model.state import ALL
from .._present.serialize import plain_argument
from .._rules import Rules
from ._report import FaultError
from ._snapshots import Snapshot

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
    digest: str = ""

    def new_game(self, **more: Any) -> Game:
        return self.rules.new_game(self.seats, players=self.players, seed=self.seed, **more)

    def where(self, decision: int) -> str:
        return (
            f"after '{self.actions[decision - 1]}' (decision {decision})" if decision else "setup"
        )


def play(record: Record, declared: frozenset[str]) -> None:
    chance, shared_chance = Random.derived("verify", record.seed), random.getstate()
    with _watchdog() as wind:
        game = record.new_game()
        cards = _Cards(game)
        while True:
            wind()
            record.asked.update(engine_of(game).dispatcher.active)
            if problem := _figure_problem(game) or _token_problem(game) or cards.problem(game):
                raise FaultError("conservation", f"{record.where(game.decisions)}: {problem}")
            if record.examined:
                record.snapshots.append(Snapshot(game))
                for pending in engine_of(game).state.stack:
                    plain_argument(
                        pending, engine_of(game).rulebook.definitions, pending
                    )  # raises if it cannot be saved
            if game.decision is None:
                break
            if game.decisions >= MAX_DECISIONS:
                problem = f"it is not over after {MAX_DECISIONS:,} decisions, in round {game.round}"
                raise FaultError("termination", f"{problem} and phase '{game.phase}'")
            _check_declared(game, declared)
            record.actions.append(str(chance.choice(game.decision.actions)))
            game.apply(record.actions[-1])
    if game.result is None:
        raise FaultError("termination", "it stops with nobody to act, and no result")
    if random.getstate() != shared_chance:
        raise FaultError("determinism", "a plugin uses Python's `random`; use game.random")
    record.digest = game.digest


class _TimeIsUpError(Exception):
    pass


@contextlib.contextmanager
def _watchdog() -> Iterator[Callable[[], object]]:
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


def _check_declared(game: Game, declared: frozenset[str]) -> None:
    assert game.decision is not None
    actions = game.decision.actions
    if not declared.issuperset(actions):
        action = next(action for action in actions if action not in declared)
        problem = f"'{action}' is offered, but lies outside the fields of '{action.type.text}'"
        raise FaultError("actions", f"{problem}; widen their `values`")
    if len(set(actions)) < len(actions):
        action = Counter(actions).most_common(1)[0][0]
        raise FaultError("actions", f"'{action}' is offered twice; offer equal options once")


def _figure_problem(game: Game) -> str:
    state = engine_of(game).state
    figures = [f for there in (*state.figures.values(), *state.held.values()) for f in there]
    if len({figure.id for figure in figures}) < len(figures):
        return "one figure is in two places"
    counts = Counter([figure.kind for figure in figures])
    for kind, used in (counts | Counter(state.in_use)).items():
        copies = game.content(FigureKind)[kind].copies
        if counts[kind] != state.in_use.get(kind, 0) or used > copies:
            return f"{counts[kind]} {kind} are out and {game.stock(kind)} in stock, of {copies}"
    for holder, kept in state.held.items():
        if kept and holder not in state.seats and game.card(holder) is None:
            return f"a {kept[0].kind} is held by '{holder}', which is no seat or card in play"
    return ""


def _token_problem(game: Game) -> str:
    kinds = game.content(TokenKind)
    for (kind, area, owner), count in engine_of(game).state.tokens.items():
        if count < 0 or (area == ALL and not kinds[kind].unlimited and count > kinds[kind].copies):
            return f"there are {count} {kind} tokens, of a supply of {kinds[kind].copies}"
        if count and owner not in (None, ALL) and owner not in game.seats:
            return f"{kind} tokens belong to '{owner}', who is not at the table"
    return ""


class _Cards:
    """No card vanishes or doubles, and after setup none is made beyond its `copies`."""

    def __init__(self, game: Game) -> None:
        self._known = {card.id for card in all_cards(game)}

    def problem(self, game: Game) -> str:
        cards = all_cards(game)
        ids = {card.id for card in cards}
        if len(ids) < len(cards):
            return f"the card {Counter(c.id for c in cards).most_common(1)[0][0]} is in two places"
        if ids == self._known:
            return ""
        if lost := self._known - ids:
            return f"the card {min(lost)} has vanished"
        made = [card for card in cards if card.id not in self._known] if game.round else []
        self._known = ids
        counts = Counter((card.kind, card.name, card.owner) for card in cards)
        for card in made:
            count, copies = counts[card.kind, card.name, card.owner], game.entry(card).copies
            if count > copies:
                return f"there are now {count} of the card {card.name}, which has copies = {copies}"
        return ""


def all_cards(game: Game) -> list[Card]:
    state = engine_of(game).state
    return [card for pile in (*state.cards.values(), *state.piles.values()) for card in pile]
