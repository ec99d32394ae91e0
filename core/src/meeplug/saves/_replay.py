"""Playing a save's actions again, to see whether today's rules give the same game."""

from __future__ import annotations

from attrs import frozen

from .._engine.history import History
from .._engine.verbs import engine_of
from .._game import Game
from .._model.errors import MeeplugError
from .._model.pieces import Event
from .._present.log import sentence
from .._present.rewinding import is_alike, started_again


@frozen
class Replay:
    """`game` after `replayed` of a save's `actions`. `divergence` is what differs, if any."""

    game: Game
    actions: tuple[str, ...]
    replayed: int
    divergence: str = ""


def replayed(saved: Game) -> Replay:
    state, checkpoint = engine_of(saved).state, engine_of(saved).history.checkpoint
    expected, actions, checked = state.all_events(), saved.history, 0
    game = started_again(saved, checkpoint, History(checkpoint))
    for done in range(len(actions) + 1):
        where = f"action {done}, '{actions[done - 1]}'" if done else "setup"
        if done:
            try:
                game.apply(actions[done - 1])
            except MeeplugError as error:
                return Replay(game, actions, done - 1, f"at {where}: {error}")
        events = engine_of(game).state.all_events(checked)
        for number, event in enumerate(events, checked):
            if number >= len(expected) or event != expected[number]:
                then = _said(game, expected[number]) if number < len(expected) else "nothing more"
                problem = f"after {where}: the save has {then}, but now {_said(game, event)}"
                return Replay(game, actions, done, problem)
        checked += len(events)
    same = is_alike(game, state)
    return Replay(game, actions, len(actions), "" if same else "at the end: the positions differ")


def _said(game: Game, event: Event) -> str:
    facts = filter(None, (event.name, event.seat, event.area, event.what, str(event.amount or "")))
    return f'"{sentence(game.rules, event) or " ".join(facts)}"'
