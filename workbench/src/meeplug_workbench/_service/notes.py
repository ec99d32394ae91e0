"""Playtest notes, each pinned to a move. They are among the save's extras."""

from __future__ import annotations

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

import meeplug
from meeplug import Game

from .faults import Fault, FaultError
from .games import Id
from .links import SPECTATOR
from .looking import At, Seat
from .operations import operation
from .seating import Caller
from .store import Session

MAX_NOTES = 200  # by one seat in one game
_KEY = "notes"


class Note(Struct):
    """A remark `by` a seat, a `spectator` or the `host`, made `at` so many actions of the history.

    `after` is the log's last line then. If that has since been taken back, it is `undone`.
    """

    by: str
    at: int
    round: int
    after: str
    text: str
    undone: bool = False


class _Kept(Struct):
    note: Note
    digest: str  # of the position, which tells whether it is still in the history


def _kept_in(game: Game) -> list[_Kept]:
    try:
        return msgspec.convert(game.extras.get(_KEY, []), list[_Kept])
    except msgspec.ValidationError as error:
        raise meeplug.SaveError(f"the game's notes are damaged: {error}") from None


@operation("game.note", for_guests=True)
def note(
    caller: Caller,
    id: Id,
    text: Annotated[str, Meta(max_length=1000, pattern=r"\S", description="The remark.")],
    seat: Seat = None,
    at: At = None,
) -> None:
    """Pin a remark to the current move, or to an earlier one."""
    session = caller.store.get(id)
    by = caller.viewer(session, seat) or (SPECTATOR if caller.guest else "host")
    game = session.game if at is None else session.game.at(at)
    after = next((line.text for line in reversed(game.log()) if not line.heading), "")
    new = _Kept(Note(by, len(game.history), game.round, after, text.strip()), game.digest)

    def pinned(now: Session) -> Session:
        kept = _kept_in(now.game)
        if sum(each.note.by == by for each in kept) >= MAX_NOTES:
            raise FaultError(Fault.INVALID_REQUEST, f"you have made {MAX_NOTES} notes, the limit")
        now.game.extras[_KEY] = msgspec.to_builtins([*kept, new])
        return now

    caller.store.amend(id, pinned)


@operation("game.notes", for_guests=True)
def notes(caller: Caller, id: Id) -> list[Note]:
    """The notes, in the order of the game. They may tell of a hand, so a guest gets only theirs."""
    game, own = caller.store.get(id).game, caller.guest and (caller.guest.seat or SPECTATOR)
    wanted = [each for each in _kept_in(game) if not own or each.note.by == own]
    replay, history, found = game.at(0), game.history, []
    for each in sorted(wanted, key=lambda each: each.note.at):
        for action in history[len(replay.history) : each.note.at]:
            replay.apply(action)
        now = {"at": len(replay.history), "undone": replay.digest != each.digest}
        found.append(msgspec.structs.replace(each.note, **now))
    return found
