"""Going back in a game by playing its history again, as far as today's rules play it alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._engine import loop
from .._engine.engine import Engine
from .._engine.history import History
from .._engine.prompts import waiting_question
from .._engine.verbs import engine_of
from .._hooks.dispatch import Listener
from .._model.errors import MeeplugError, QuestionError
from .._model.state import State
from .._model.steps import Step, replaced
from .serialize import plain_state

if TYPE_CHECKING:
    from .._game import Game

_UNEXPLAINED = "The rules have changed since this game was saved: its moves now play differently."


def started_again(game: Game, state: State, link: History, trace: Listener | None = None) -> Game:
    """A game that plays on from a copy of a checkpoint's or an anchor's state."""
    old = engine_of(game)
    engine = Engine(old.rulebook, state.copy(), link, None, old.dispatcher)
    twin = type(game)(game.rules, engine)
    twin.players, twin.extras = game.players.copy(), game.extras.copy()
    twin.trace(trace)
    engine.decision = loop.decision_at(twin, engine) or loop.advance(twin, engine)
    return twin


def _played(
    game: Game, links: Sequence[History], anchored: int | None, trace: Listener | None = None
) -> Game:
    """The game at the last link, played from the anchor of one of them or from the checkpoint."""
    first = links[anchored or 0]
    state = first.anchor.state if first.anchor and anchored is not None else first.checkpoint
    twin = started_again(game, state, first, trace)
    for link in links[(anchored or 0) + 1 :]:
        twin.apply(link.action)
    engine_of(twin).history = links[-1]  # with its log and its anchors
    return twin


def reaching(game: Game, links: Sequence[History], state: State) -> Game | None:
    """The game at the last link, played from the anchor before it; None unless it has `state`."""
    anchored = max((place for place, link in enumerate(links[:-1]) if link.anchor), default=None)
    try:
        twin = _played(game, links, anchored)
    except MeeplugError:
        return None
    return twin if is_alike(twin, state) else None


def is_alike(game: Game, state: State) -> bool:
    """Whether a game has this state, but for its prompts' wording, which may have been improved."""
    own = engine_of(game).state
    return own.past == state.past and _unworded(game, own) == _unworded(game, state)


def _unworded(game: Game, state: State) -> dict[str, Any]:
    def blanked(value: Any) -> Any:
        if type(value) is not Step or value.function is not waiting_question:
            return value
        seat, _, options, always, area = value.args
        return waiting_question(seat, "", replaced(options, blanked), always, area)

    state = state.copy()
    state.stack = list(replaced(tuple(state.stack), blanked))
    return plain_state(state, engine_of(game).rulebook.definitions)


def holds(game: Game, links: Sequence[History], place: int) -> bool:
    """Whether today's rules lead to the anchor at a place, if there is one."""
    if (anchor := links[place].anchor) is None:
        return True
    if anchor.holds is None:
        anchor.holds = reaching(game, links[: place + 1], anchor.state) is not None
    return anchor.holds


def last_break(game: Game, links: Sequence[History]) -> int | None:
    """The place of the last anchor that today's rules do not lead to."""
    return next((p for p in reversed(range(len(links))) if not holds(game, links, p)), None)


def at(game: Game, actions: int, trace: Listener | None = None) -> Game:
    links = engine_of(game).history.links()
    if not 0 <= actions < len(links):
        raise QuestionError(f"the history has {len(links) - 1} actions, so no point {actions}")
    ahead = next((p for p in range(actions, len(links)) if links[p].anchor), actions)
    if ahead > actions and not holds(game, links, ahead):
        raise _changed_since(ahead)
    links = links[: actions + 1]
    return _played(game, links, last_break(game, links), trace)


def undone(game: Game, actions: int) -> Game:
    """The game before its last actions. It is refused if more than those would be lost."""
    links = engine_of(game).history.links()
    made, earliest = len(links) - 1, last_break(game, links) or 0
    if not 0 <= actions <= made:
        raise QuestionError(f"cannot undo {actions}: the history has {made} actions")
    if made - actions < earliest:
        raise _changed_since(earliest)
    earlier = at(game, made - actions)
    again = earlier.copy()
    for link in links[made - actions + 1 :]:
        again.apply(link.action)
    if not is_alike(again, engine_of(game).state):
        raise QuestionError(
            "cannot undo: the game was changed outside its steps, and that would be lost; "
            "change a game, or a plugin's state, only within `with game.editing():`"
        )
    return earlier


def _changed_since(actions: int) -> QuestionError:
    return QuestionError(
        f"the game cannot go back before action {actions}, as it was played until then under "
        "other rules; its history and log are kept, and with those rules it can"
    )


def changes(game: Game) -> tuple[str, ...]:
    links = engine_of(game).history.links()
    for place in reversed(range(len(links))):
        if anchor := links[place].anchor:
            is_news = not (anchor.changes or anchor.is_old or holds(game, links, place))
            return (_UNEXPLAINED,) if is_news else anchor.changes
    return ()
