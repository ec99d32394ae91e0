"""Letting a change land after all, once `intercept` has stopped it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._model.names import unknown
from .._model.pieces import Event
from .._model.steps import step
from .verbs import engine_of

if TYPE_CHECKING:
    from .._game import Game

_VERBS: dict[str, Callable[[Game, Any, int], object]] = {
    "figure_placed": lambda g, e, n: g.place(
        e.figure.kind, e.area, by=e.seat, cause=e.cause, owner=e.owner
    ),
    "figure_given": lambda g, e, n: g.give_figure(e.figure, e.owner, by=e.seat, cause=e.cause),
    "figure_moved": lambda g, e, n: g.move(e.figure, e.area, by=e.seat, cause=e.cause),
    "figure_removed": lambda g, e, n: g.remove(e.figure, by=e.seat, cause=e.cause, holder=e.what),
    "figure_wounded": lambda g, e, n: g.wound(e.figure, n, by=e.seat, cause=e.cause, actor=e.actor),
    "tokens_placed": lambda g, e, n: g.add_tokens(
        e.what, e.area, n, owner=e.owner, by=e.seat, cause=e.cause
    ),
    "tokens_removed": lambda g, e, n: g.remove_tokens(
        e.what, e.area, n, owner=e.owner, by=e.seat, cause=e.cause
    ),
    "tokens_moved": lambda g, e, n: g.move_tokens(
        e.what, e.origin, e.area, n, owner=e.owner, by=e.seat, cause=e.cause
    ),
    "scored": lambda g, e, n: g.score(e.seat, n, e.what, area=e.area, cause=e.cause),
}


@step
def proceed(game: Game, event: Event, amount: int | None = None) -> None:
    """A step that makes an intercepted change to figures, tokens or a counter, unopposed.

    `amount` changes how much. For any other event, wrap its step with `replace_step`.
    """
    if event.name not in _VERBS:
        raise ValueError(f"proceed cannot redo it: {unknown('event', event.name, _VERBS)}")
    engine = engine_of(game)
    engine.unopposed = True
    try:
        _VERBS[event.name](game, event, event.amount if amount is None else amount)
    finally:
        engine.unopposed = False
