"""Acting in a game, and letting its bots act."""

from typing import Annotated

from msgspec import Meta

import meeplug

from .faults import Fault
from .games import Id, Status, status_of
from .operations import operation
from .read_operations import Player, Text, refusals_of
from .seating import Caller
from .selection import Name

Revision = Annotated[int | None, Meta(description="Refuse unless the game is at this revision.")]


@operation("game.apply", Fault.ILLEGAL_ACTION, for_guests=True)
def apply(
    caller: Caller, id: Id, action: Text, revision: Revision = None, seat: Player = None
) -> Status:
    """Take an action for the seat that is to act, and play on to the next decision."""
    caller.own_seat()
    caller.needs(revision)
    store, session = caller.store, caller.store.get(id, revision)
    if refusals := refusals_of(caller, session, action, seat):
        raise meeplug.IllegalActionError(" ".join(map(str, refusals)), refusals)
    session.game.apply(action)
    return status_of(store, store.commit(session))


@operation("game.autoplay", Fault.BAD_SELECTION)
def autoplay(
    caller: Caller,
    id: Id,
    decisions: Annotated[int, Meta(ge=1, le=10_000, description="How many at most.")] = 1,
    bot: Annotated[Name | None, Meta(description="A bot for the seats that have none.")] = None,
    revision: Revision = None,
) -> Status:
    """Let the bots decide, until a seat without one is to act or the game is over."""
    caller.needs(revision)
    store, session = caller.store, caller.store.get(id, revision)
    game = session.game
    for _ in range(decisions):
        seat = session.to_act
        if seat is None or not (name := session.bots.get(seat, bot)):
            break
        game.apply(store.decide(name, game))
        session = store.commit(session, by_bot=seat in session.bots)
    return status_of(store, session)
