"""Playtest notes, each pinned to a move. They are among the save's extras."""

from __future__ import annotations

import contextlib
import hashlib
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
    # Either tells whether its move is still in the history. A position's digest, which is all that
    # the first notes had, depends on the rules too.
    actions: str = ""  # a checksum of those up to the note
    digest: str = ""


def _checksum(actions: tuple[str, ...]) -> str:
    return hashlib.sha256("\n".join(actions).encode()).hexdigest()[:32]


def _is_undone(game: Game, kept: _Kept) -> bool:
    history, at = game.history, kept.note.at
    if kept.actions or at > len(history):
        return at > len(history) or kept.actions != _checksum(history[:at])
    with contextlib.suppress(meeplug.QuestionError):
        return game.at(at).digest != kept.digest
    return False  # it was played under other rules, and cannot be undone under these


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
    new = _Kept(
        Note(by, len(game.history), game.round, after, text.strip()), _checksum(game.history)
    )

    def pinned(now: Session) -> Session:
        kept = _kept_in(now.game)
        if new in kept:  # a page sends it again if the answer was lost
            return now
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
    made = len(game.history)
    return [
        msgspec.structs.replace(
            each.note, at=min(each.note.at, made), undone=_is_undone(game, each)
        )
        for each in sorted(wanted, key=lambda each: each.note.at)
    ]
