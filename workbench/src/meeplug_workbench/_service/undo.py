"""Taking actions back, with the others' consent where that could be unfair."""

from __future__ import annotations

from typing import Annotated, Any

from attrs import evolve
from msgspec import Meta, Struct

import meeplug
from meeplug import Game

from .._interruptions import PASS, luck
from .faults import Fault, FaultError
from .games import Id, Status, status_of
from .operations import operation
from .play import Revision
from .seating import Caller
from .store import Proposal, Session, Store

_DEALS = 12  # that are tried; a coin would fall alike in all of them once in 4,096 times


class Preview(Struct):
    """So many `actions` would go back, the first of them a `seat`'s. The `others` must agree."""

    actions: int
    seat: str
    others: list[str]


@operation("game.preview_undo", Fault.BAD_QUESTION, for_guests=True)
def preview_undo(caller: Caller, id: Id) -> Preview:
    """What `game.undo` would take back by default, and whose consent that needs."""
    return _preview(caller.store.get(id), caller.own_seat(), None)


@operation("game.undo", Fault.BAD_QUESTION, for_guests=True)
def undo(
    caller: Caller,
    id: Id,
    actions: Annotated[int | None, Meta(description="How many to take back.")] = None,
    revision: Revision = None,
) -> Status:
    """Take back some actions; by default the last that no bot took, with the bots' replies.

    For a guest it is their own last action, and if others must agree, it becomes a `proposal`.
    """
    store, seat = caller.store, caller.own_seat()
    caller.needs(revision)
    while True:
        session = store.get(id)
        if actions is not None or not session.settled <= (revision or 0) <= session.revision:
            session = store.get(id, revision)
        try:
            return status_of(store, _undone(store, session, seat, actions))
        except FaultError as error:  # a bot has moved meanwhile, and that goes back too
            if error.fault is not Fault.STALE:
                raise


def _undone(store: Store, session: Session, seat: str | None, actions: int | None) -> Session:
    if seat is None:
        session.game.undo(_since(session, session.people)[0] if actions is None else actions)
        return store.commit(session)
    preview = _preview(session, seat, actions)
    if preview.others:
        proposal = Proposal(seat, preview.actions, tuple(preview.others))
        return _proposed(store, session, proposal)
    session.game.undo(preview.actions)
    return store.commit(session)


def _proposed(store: Store, session: Session, proposal: Proposal | None) -> Session:
    def change(now: Session) -> Session:
        if (now.revision, now.proposal) != (session.revision, session.proposal):
            raise FaultError(Fault.STALE, "the game has changed; look again", revision=now.revision)
        return evolve(now, proposal=proposal)

    return store.amend(session.id, change)


@operation("game.consent", Fault.BAD_QUESTION, for_guests=True)
def consent(
    caller: Caller,
    id: Id,
    agree: Annotated[bool, Meta(description="False drops the proposal.")],
    revision: Revision = None,
) -> Status:
    """Answer a proposed undo. Once all agree it is done. The host answers for everyone."""
    store, seat = caller.store, caller.own_seat()
    caller.needs(revision)
    session = store.get(id, revision)
    if (proposal := session.proposal) is None:
        raise meeplug.QuestionError("no undo has been proposed")
    waiting = tuple(other for other in proposal.waiting if seat not in (other, None))
    if not agree or waiting:
        left = evolve(proposal, waiting=waiting) if agree else None
        return status_of(store, _proposed(store, session, left))
    session.game.undo(proposal.actions)
    return status_of(store, store.commit(session))


def _since(session: Session, seats: list[str]) -> tuple[int, str]:
    """How many actions go back to the last of one of these seats, and whose that was."""
    history, first, found = session.game.history, session.game.earliest, None
    replay = session.game.at(first)
    for number, action in enumerate(history[first:], first):
        if replay.decision and replay.decision.seat in seats and action != PASS:
            found = len(history) - number, replay.decision.seat
        replay.apply(action)
    if found is None:
        who = "no person has" if seats == session.people else "you have not"
        when = "since the rules changed" if first else "yet"
        raise meeplug.QuestionError(f"{who} acted {when}, so there is nothing to undo")
    return found


def _preview(session: Session, seat: str | None, actions: int | None) -> Preview:
    if actions is None or seat is None:
        actions, seat = _since(session, [seat] if seat else session.people)
    others = [person for person in session.people if person != seat]
    earlier = session.game.copy()
    earlier.undo(actions)
    taken = session.game.history[len(earlier.history) :]
    is_fair = not others or (
        luck(earlier) == luck(session.game)
        and _actors(earlier, taken).isdisjoint(others)
        and not any(_has_learnt(person, earlier, taken, session.game) for person in session.people)
    )
    return Preview(actions, seat, [] if is_fair else others)


def _actors(earlier: Game, actions: tuple[str, ...]) -> set[str | None]:
    game, seats = earlier.copy(), set()
    for action in actions:
        seats.add(game.decision.seat if game.decision and action != PASS else None)
        game.apply(action)
    return seats


def _has_learnt(seat: str, earlier: Game, actions: tuple[str, ...], now: Game) -> bool:
    """Whether the actions could have come out otherwise, for all that the seat knew before them."""
    seen = _seen(now, seat)
    for seed in range(1, _DEALS + 1):
        try:
            guess = earlier.redeal(seat, seed)
            for action in actions:
                guess.apply(action)
        except meeplug.MeeplugError:
            return True
        if _seen(guess, seat) != seen:
            return True
    return False


def _seen(game: Game, seat: str) -> Any:
    return game.view(seat, signs=False), game.events(whole_game=True)
