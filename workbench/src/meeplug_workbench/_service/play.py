"""Acting in a game, letting its bots act, and going back."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta

import meeplug

from .._bots import find_bot
from .games import Id, Status, status_of
from .looking import Text, refusals_of
from .operations import operation
from .seating import for_change
from .selection import Name
from .store import Session, Store

Revision = Annotated[int | None, Meta(description="Refuse unless the game is at this revision.")]


@operation("game.apply")
def apply(store: Store, id: Id, action: Text, revision: Revision = None) -> Status:
    """Take an action for the seat that is to act, and play on to the next decision."""
    session = for_change(store, id, revision)
    if refusals := refusals_of(store, session, action):
        raise meeplug.IllegalActionError(" ".join(map(str, refusals)), refusals)
    session.game.apply(action)
    return status_of(store.commit(session))


@operation("game.autoplay")
def autoplay(
    store: Store,
    id: Id,
    decisions: Annotated[int, Meta(ge=1, le=10_000, description="How many at most.")] = 1,
    bot: Annotated[Name | None, Meta(description="A bot for the seats that have none.")] = None,
    revision: Revision = None,
) -> Status:
    """Let the bots decide, until a seat without one is to act or the game is over."""
    session = for_change(store, id, revision)
    game = session.game
    for _ in range(decisions):
        name = game.decision and session.bots.get(game.decision.seat, bot)
        if not name:
            break
        game.apply(find_bot(game.rules, name).decide(game))
        session = store.commit(session)
    return status_of(session)


@operation("game.undo")
def undo(
    store: Store,
    id: Id,
    actions: Annotated[int | None, Meta(description="How many to take back.")] = None,
    revision: Revision = None,
) -> Status:
    """Take back some actions; by default the last that no bot took, with the bots' replies."""
    session = for_change(store, id, revision)
    session.game.undo(_since_a_person(session) if actions is None else actions)
    return status_of(store.commit(session))


def _since_a_person(session: Session) -> int:
    history, replay, count = session.game.history, session.game.at(0), 0
    for number, action in enumerate(history):
        if replay.decision and replay.decision.seat not in session.bots:
            count = len(history) - number
        replay.apply(action)
    if not count:
        raise meeplug.QuestionError("no person has acted yet, so there is nothing to undo")
    return count
