"""Playing a save's actions again, to see whether today's rules give the same game."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from .._engine.prompts import waiting_question
from .._engine.verbs import engine_of
from .._game import Game
from .._model.errors import MeeplugError
from .._model.pieces import Event
from .._model.steps import Step, replaced
from .._present.log import sentence
from .._present.serialize import plain_state


@frozen
class Replay:
    """`game` after `replayed` of a save's `actions`. `divergence` is what differs, if any."""

    game: Game
    actions: tuple[str, ...]
    replayed: int
    divergence: str = ""


def replayed(saved: Game) -> Replay:
    expected, actions, game = engine_of(saved).state.all_events(), saved.history, saved.at(0)
    checked = 0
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
    same = _unworded(game) == _unworded(saved)
    return Replay(game, actions, len(actions), "" if same else "at the end: the positions differ")


def _unworded(game: Game) -> dict[str, Any]:
    """The position, less the wording of its prompts, which a later version may improve."""

    def blanked(value: Any) -> Any:
        if type(value) is not Step or value.function is not waiting_question:
            return value
        seat, _, options, always, area = value.args
        return waiting_question(seat, "", replaced(options, blanked), always, area)

    state = engine_of(game).state.copy()
    state.stack = list(replaced(tuple(state.stack), blanked))
    return plain_state(state, engine_of(game).rulebook.definitions)


def _said(game: Game, event: Event) -> str:
    facts = filter(None, (event.name, event.seat, event.area, event.what, str(event.amount or "")))
    return f'"{sentence(game.rules, event) or " ".join(facts)}"'
