"""Links for people at other screens, and who plays which seat."""

from typing import Annotated

from attrs import evolve
from msgspec import Meta, Struct

import meeplug

from .._bots import find_bot
from .faults import Fault, FaultError
from .games import Id, Status, status_of
from .links import SPECTATOR, Links
from .operations import operation
from .seating import Caller, seated
from .selection import Name
from .store import LEFT, PERSON, Session, Store

Pause = Annotated[int, Meta(ge=0, le=60_000)]


class Invitation(Struct):
    """For each seat that has no bot, and for `spectator`. `pause` is before each move of a bot."""

    links: dict[str, str]
    tokens: dict[str, str]
    pause: int


class Holder(Struct):
    """The game that a token opens, and its `seat`. A spectator has no seat, the host neither."""

    id: str | None
    seat: str | None


def _links(store: Store) -> Links:
    if store.links is None:
        raise FaultError(Fault.NOT_ALLOWED, "only `meeplug serve` has links")
    return store.links


@operation("game.invite", Fault.BAD_SELECTION)
def invite(
    store: Store,
    id: Id,
    renew: Annotated[list[Name] | None, Meta(description="Whose old links to void.")] = None,
    pause: Annotated[
        Pause | None, Meta(description="Milliseconds before each move of a bot.")
    ] = None,
) -> Invitation:
    """The links to a game, which are the same each time. From now on, the server plays its bots."""
    links, session = _links(store), store.get(id)
    if SPECTATOR in session.game.seats:
        raise meeplug.SelectionError(f"a game with a seat named '{SPECTATOR}' cannot have links")
    renewed = [seated(name, (*session.game.seats, SPECTATOR)) for name in renew or ()]
    for seat in session.bots.keys() & renewed:
        raise meeplug.SelectionError(f"a bot plays '{seat}', so that seat has no link")
    tokens = links.invite(id, session.people, renewed, pause)
    store.announce(id)
    addresses = {name: links.address(token) for name, token in tokens.items()}
    return Invitation(addresses, tokens, links.pause(id) or 0)


@operation("game.seat")
def reseat(
    store: Store,
    id: Id,
    seat: Annotated[Name, Meta(description="A seat at the table.")],
    bot: Annotated[Name | None, Meta(description="A bot's id; null for a person.")] = None,
) -> Status:
    """Hand a seat to a bot, which voids its link, or to a person."""
    game = store.get(id).game
    seat, player = seated(seat, game.seats), find_bot(game.rules, bot).id if bot else PERSON

    def leave(now: Session) -> Session:
        if bot and seat in now.people:
            now.game.extras[LEFT] = now.game.extras.get(LEFT, {}) | {seat: len(now.game.history)}
        return now

    while True:
        session = store.amend(id, leave)
        session = evolve(session, game=session.game.copy())
        session.game.players[seat] = player
        try:
            session = store.commit(session)
            break
        except FaultError as error:  # somebody has moved meanwhile, which is no matter here
            if error.fault is not Fault.STALE:
                raise
    if status_of(store, session).invited:
        invite(store, id)
    return status_of(store, session)


@operation("link.holder", for_guests=True)
def holder(caller: Caller) -> Holder:
    """What the request's token opens."""
    return Holder(caller.guest.game, caller.guest.seat) if caller.guest else Holder(None, None)


@operation("link.code")
def code(
    store: Store, link: Annotated[str, Meta(max_length=1000, description="The text to encode.")]
) -> list[str]:
    """A QR code, as rows of 0 and 1, with no margin."""
    _links(store)
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="L").matrix]
