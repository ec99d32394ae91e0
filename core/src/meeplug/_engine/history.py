"""A game's history, and going back in it by playing it again.

A history is a checkpoint and the actions since. A save may have been played under other rules, so
each opening of one leaves an `Anchor`, which a replay may cross only if today's rules lead to it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from attrs import define, frozen

from .._hooks.dispatch import Listener
from .._model.errors import MeeplugError, QuestionError
from .._model.state import State
from .._model.steps import replaced
from .prompts import question_in
from .serialize import plain_state

if TYPE_CHECKING:
    from .._game import Game

_UNEXPLAINED = "The rules have changed since this game was saved: its moves now play differently."


@frozen(eq=False)
class Prelude:
    """What led up to a checkpoint that an edit or a re-deal has made. Only the log reads it.

    Attributes:
        before: The history until then.
        start: The state from which an edit played on to the checkpoint, if it did.
        viewers: The seats for whom the game was dealt again.
    """

    before: History | None = None
    start: State | None = None
    viewers: tuple[str | None, ...] = ()


@define(eq=False)
class Anchor:
    """The point at which a save was opened. Play goes on from there, whatever the rules are now.

    Attributes:
        state: The saved state.
        holds: Whether today's rules lead to it, from the anchor before or else from the checkpoint.
            It is None until a replay has told.
        changes: Sentences on how the rules differ from those of the save.
        is_old: Whether it was made when an earlier save of this game was opened.
    """

    state: State
    holds: bool | None = None
    changes: tuple[str, ...] = ()
    is_old: bool = False


@define(eq=False)
class History:
    """One link in a chain of actions. It points to the link before, so that copies share the past.

    Attributes:
        checkpoint: The state at the start of the chain.
        earlier: The link before. The first link has none, and no action.
        action: The action that led here.
        prompts: How many actions in a row, in this round, have answered prompts.
        prelude: On the first link, what came before the checkpoint.
        anchor: Set if a save was opened here.
        page: Where the toolkit keeps this action's lines of the log.
        written: On the first link, what the last save has made of things that never change.
    """

    checkpoint: State
    earlier: History | None = None
    action: str = ""
    prompts: int = 0
    prelude: Prelude | None = None
    anchor: Anchor | None = None
    page: Any = None
    written: dict[int, Any] | None = None

    def links(self) -> list[History]:
        """List the chain from its first link to this one. Link n stands after n actions."""
        links = [self]
        while earlier := links[-1].earlier:
            links.append(earlier)
        return links[::-1]

    def restarted(self, state: State, start: State | None, *viewers: str | None) -> History:
        """Begin a new chain from `state`. `start` and `viewers` are as in `Prelude`."""
        before: History | None = self
        # A checkpoint that nothing was played from, or up to, is not worth keeping.
        while before and (idle := before.prelude) and not idle.start:
            before, viewers = idle.before, tuple(dict.fromkeys(viewers + idle.viewers))
        return History(state.copy(), prelude=Prelude(before, start, viewers))


def at(game: Game, actions: int, trace: Listener | None = None) -> Game:
    """Return the game as it was after some number of its actions."""
    links = game._history.links()
    if not 0 <= actions < len(links):
        raise QuestionError(f"the history has {len(links) - 1} actions, so no point {actions}")
    next_anchor = next((n for n in range(actions, len(links)) if links[n].anchor), actions)
    if next_anchor > actions and not holds(game, links, next_anchor):
        raise _changed_since(next_anchor)
    links = links[: actions + 1]
    return _replayed(game, links, last_break(game, links), trace)


def undone(game: Game, actions: int) -> Game:
    """Return the game before its last actions. It is refused if more than those would be lost."""
    links = game._history.links()
    made, earliest = len(links) - 1, last_break(game, links) or 0
    if not 0 <= actions <= made:
        raise QuestionError(f"cannot undo {actions}: the history has {made} actions")
    if made - actions < earliest:
        raise _changed_since(earliest)
    earlier = at(game, made - actions)
    again = earlier.copy()
    for link in links[made - actions + 1 :]:
        again.apply(link.action)
    if not is_alike(again, game._state):
        raise QuestionError(
            "cannot undo: the game was changed outside its steps, and that would be lost; "
            "change a game, or a plugin's state, only within `with game.editing():`"
        )
    return earlier


def changes(game: Game) -> tuple[str, ...]:
    """Say how the rules differ from those of the save that was last opened."""
    links = game._history.links()
    for place in reversed(range(len(links))):
        if anchor := links[place].anchor:
            is_explained = anchor.changes or anchor.is_old or holds(game, links, place)
            return anchor.changes if is_explained else (_UNEXPLAINED,)
    return ()


def last_break(game: Game, links: Sequence[History]) -> int | None:
    """Return the place of the last anchor that does not hold, if there is one."""
    return next((n for n in reversed(range(len(links))) if not holds(game, links, n)), None)


def holds(game: Game, links: Sequence[History], place: int) -> bool:
    """Tell whether today's rules lead to the anchor at a place. With no anchor there, they do."""
    if (anchor := links[place].anchor) is None:
        return True
    if anchor.holds is None:
        anchor.holds = reaching(game, links[: place + 1], anchor.state) is not None
    return anchor.holds


def reaching(game: Game, links: Sequence[History], state: State) -> Game | None:
    """Replay the links since the last anchor. Returns the game if it then has `state`."""
    start = max((n for n, link in enumerate(links[:-1]) if link.anchor), default=None)
    try:
        twin = _replayed(game, links, start)
    except MeeplugError:
        return None
    return twin if is_alike(twin, state) else None


def _replayed(
    game: Game, links: Sequence[History], start: int | None, trace: Listener | None = None
) -> Game:
    """Play to the last link: from the anchor at the place `start`, or else from the checkpoint."""
    first = links[start or 0]
    state = first.anchor.state if first.anchor and start is not None else first.checkpoint
    twin = game._with(state.copy(), first)
    twin.trace(trace)
    twin._start()
    for link in links[(start or 0) + 1 :]:
        twin.apply(link.action)
    twin._history = links[-1]  # with its log and its anchors
    return twin


def is_alike(game: Game, state: State) -> bool:
    """Tell whether a game has this state. Its prompts may have been worded better since."""
    return game._state.past == state.past and _unworded(game, game._state) == _unworded(game, state)


def _unworded(game: Game, state: State) -> dict[str, Any]:
    def blanked(value: Any) -> Any:
        if question := question_in(value):
            return question.step(prompt="", options=replaced(question.options, blanked))
        return value

    state = state.copy()
    state.stack = list(replaced(tuple(state.stack), blanked))
    return plain_state(state, game.rules._definitions)


def _changed_since(actions: int) -> QuestionError:
    return QuestionError(
        f"the game cannot go back before action {actions}, as it was played until then under "
        "other rules; its history and log are kept, and with those rules it can"
    )
