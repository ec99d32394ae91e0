"""Acting out of turn."""

from typing import Annotated

from msgspec import Meta, Struct

from .. import _interruptions
from .faults import Fault, FaultError
from .games import Id, Status, status_of
from .operations import operation
from .play import Revision
from .read_operations import Action, Text, described
from .seating import Caller
from .selection import Name
from .store import Session

_PLACES = 2**20  # so that a `since` is still exact in JavaScript
Person = Annotated[Name | None, Meta(description="A seat with no bot; else a guest's own.")]


class Interruptions(Struct):
    """The `actions` that a seat could take out of turn now, and the moments that it has `held`.

    Give `since` to `game.interrupt`.
    """

    actions: list[Action]
    since: int
    held: list[str]


def _person(caller: Caller, session: Session, seat: str | None) -> str:
    if (person := caller.viewer(session, seat)) is None or person in session.bots:
        raise FaultError(Fault.NOT_ALLOWED, "give the `seat` of a person; a bot decides for itself")
    return person


def _since(session: Session) -> int:
    """One number for the place in the history, and for the revision of the last undo."""
    return session.rewound % 2**32 * _PLACES + _interruptions.last_action(session.game)


@operation("game.interruptions", for_guests=True)
def interruptions(caller: Caller, id: Id, seat: Person = None) -> Interruptions:
    """What a person could do out of turn, at the windows that have just been passed for them."""
    session = caller.store.get(id)
    game, seat = session.game, _person(caller, session, seat)
    actions = [described(at, a) for a, at in _interruptions.open_windows(game, seat).items()]
    return Interruptions(actions, _since(session), _interruptions.held(game, seat))


@operation("game.interrupt", Fault.ILLEGAL_ACTION, Fault.STALE, for_guests=True)
def interrupt(
    caller: Caller,
    id: Id,
    action: Text,
    since: Annotated[int, Meta(description="As `game.interruptions` gave it.")],
    seat: Person = None,
    revision: Revision = None,
) -> Status:
    """Take an action out of turn. If it is too late, the refusal says what has happened since."""
    caller.needs(revision)
    store, session = caller.store, caller.store.get(id)
    seat = _person(caller, session, seat)
    # Others may have passed since that revision, but nothing may have been undone.
    if revision is not None and not session.rewound <= revision <= session.revision:
        session = store.get(id, revision)
    if (place := since % _PLACES) == _since(session) % _PLACES and since != _since(session):
        problem = "what you would interrupt has been undone; look at the game again"
        raise FaultError(Fault.STALE, problem, revision=session.revision)
    _interruptions.interrupt(session.game, seat, action, place)
    return status_of(store, store.commit(session, is_rewound=True))


@operation("game.hold", Fault.BAD_QUESTION, for_guests=True)
def hold(
    caller: Caller,
    id: Id,
    moments: Annotated[list[Name], Meta(description="Of the rules' `moments`.")],
    seat: Person = None,
) -> Status:
    """Have a person asked at each window of these moments from now on, and at no other."""

    def change(session: Session) -> Session:
        _interruptions.hold(session.game, _person(caller, session, seat), moments)
        return session

    session = caller.store.amend(id, change)
    before = session.game.decisions
    _interruptions.pass_for(session.game, session.people)  # the open window may be held no more
    if session.game.decisions > before:
        session = caller.store.commit(session)
    return status_of(caller.store, session)
