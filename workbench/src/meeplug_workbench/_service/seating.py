"""Who may see and do what.

A host on standard streams may look through any seat's eyes. At a shared screen the caller is
whichever person is to act, so that no page can be sent another hand.
"""

from __future__ import annotations

import meeplug

from .faults import Fault, FaultError
from .store import Session, Store


def seated(seat: str, seats: tuple[str, ...]) -> str:
    if meeplug.slug(seat) not in seats:
        raise meeplug.SelectionError(meeplug.unknown("seat", seat, seats))
    return meeplug.slug(seat)


def at_screen(session: Session) -> str | None:
    """The person to act. A lone person keeps the screen while the bots move."""
    people = [seat for seat in session.game.seats if seat not in session.bots]
    if len(people) == 1:
        return people[0]
    return session.to_act if session.to_act in people else None


def viewer(store: Store, session: Session, seat: str | None) -> str | None:
    """`seat`, if the caller may see what it sees. Anyone may be a spectator."""
    if seat is None:
        return None
    seat = seated(seat, session.game.seats)
    if store.shared_screen and seat != at_screen(session):
        title = session.game.rules.title(seat)
        raise FaultError(Fault.NOT_ALLOWED, f"{title} is not a person who is to act")
    return seat


def for_change(store: Store, id: str, revision: int | None) -> Session:
    if store.shared_screen and revision is None:
        problem = "give the `revision` that you last saw, so that nothing is done twice"
        raise FaultError(Fault.INVALID_PARAMS, problem)
    return store.get(id, revision)
