"""Who may see and do what.

A host on standard streams may look through any seat's eyes. At a shared screen the caller is
whichever person is to act, so that no page can be sent another hand. A guest has one seat of one
game, or only watches it.
"""

from attrs import frozen

import meeplug

from .faults import Fault, FaultError
from .links import Guest
from .store import Session, Store


@frozen
class Caller:
    store: Store
    guest: Guest | None = None

    def viewer(self, session: Session, seat: str | None) -> str | None:
        """`seat`, if the caller may see what it sees. None is a spectator, or a guest's own."""
        if seat is None:
            return self.guest.seat if self.guest else None
        seat = seated(seat, session.game.seats)
        title = session.game.rules.title(seat)
        if self.guest and seat != self.guest.seat:
            raise FaultError(Fault.NOT_ALLOWED, f"this link is not for {title}")
        if not self.guest and self.store.shared_screen and seat != at_screen(session):
            raise FaultError(Fault.NOT_ALLOWED, f"{title} is not a person who is to act")
        return seat

    def own_seat(self) -> str | None:
        """A guest's. Only a spectator is refused."""
        if self.guest and self.guest.seat is None:
            raise FaultError(Fault.NOT_ALLOWED, "a spectator only watches")
        return self.guest.seat if self.guest else None

    def needs(self, revision: int | None) -> None:
        if self.store.shared_screen and revision is None:
            problem = "give the `revision` that you last saw, so that nothing is done twice"
            raise FaultError(Fault.INVALID_PARAMS, problem)


def seated(seat: str, seats: tuple[str, ...]) -> str:
    if meeplug.slug(seat) not in seats:
        raise meeplug.SelectionError(meeplug.unknown("seat", seat, seats))
    return meeplug.slug(seat)


def at_screen(session: Session) -> str | None:
    """The person to act. A lone person keeps the screen while the bots move."""
    if len(session.people) == 1:
        return session.people[0]
    return session.to_act if session.to_act in session.people else None
