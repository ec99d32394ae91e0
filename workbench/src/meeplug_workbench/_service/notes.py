"""Playtest notes, each pinned to a move. They are among the save's extras."""

import contextlib
import hashlib
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

import meeplug
from meeplug import Game

from .._interruptions import last_action
from .faults import Fault, FaultError
from .games import Id
from .links import SPECTATOR
from .operations import operation
from .read_operations import At, Seat
from .seating import Caller
from .store import Session, Store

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


class _History(Struct):
    actions: tuple[str, ...]


class _Save(Struct):
    """What notes need of a save, which can be read with no rules."""

    history: _History
    extras: dict[str, Any] = {}


def _checksum(actions: tuple[str, ...]) -> str:
    return hashlib.sha256("\n".join(actions).encode()).hexdigest()[:32]


def _is_undone(kept: _Kept, history: tuple[str, ...], game: Game | None) -> bool:
    at = kept.note.at
    if kept.actions or at > len(history):
        return at > len(history) or kept.actions != _checksum(history[:at])
    with contextlib.suppress(meeplug.QuestionError):
        return game is not None and game.at(at).digest != kept.digest
    return False  # it was played under other rules, and cannot be undone under these


def _kept_in(extras: dict[str, Any]) -> list[_Kept]:
    try:
        return msgspec.convert(extras.get(_KEY, []), list[_Kept])
    except msgspec.ValidationError as error:
        raise meeplug.SaveError(f"the game's notes are damaged: {error}") from None


def _found(store: Store, id: str) -> tuple[list[_Kept], tuple[str, ...], Game | None]:
    """A game's notes, its history, and the game itself unless today's rules cannot open it.

    The very edit that a note asks for, such as to drop a card, may be why they cannot.
    """
    try:
        game = store.get(id).game
    except meeplug.SaveError:
        if store.storage is not None and store.storage.version(id) is not None:
            with contextlib.suppress(msgspec.DecodeError, RecursionError):
                save = msgspec.json.decode(store.storage.text(id), type=_Save)
                return _kept_in(save.extras), save.history.actions, None
        raise
    return _kept_in(game.extras), game.history, game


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
    game = session.game if at is None else session.game.at(min(at, len(session.game.history)))
    after = next((line.text for line in reversed(game.log()) if not line.heading), "")
    # An interruption would take the place of the windows that have just been passed.
    played = game.history[: last_action(game)]
    new = _Kept(Note(by, len(played), game.round, after, text.strip()), _checksum(played))

    def pinned(now: Session) -> Session:
        kept = _kept_in(now.game.extras)
        if new in kept:  # a page sends it again if the answer was lost
            return now
        if sum(each.note.by == by for each in kept) >= MAX_NOTES:
            raise FaultError(Fault.INVALID_REQUEST, f"you have made {MAX_NOTES} notes, the limit")
        now.game.extras[_KEY] = msgspec.to_builtins([*kept, new])
        return now

    caller.store.amend(id, pinned)


@operation("game.unpin", for_guests=True)
def unpin(
    caller: Caller, id: Id, note: Annotated[Note, Meta(description="One of `game.notes`.")]
) -> None:
    """Delete a note. A guest can delete only their own."""

    def is_meant(each: Note) -> bool:
        return msgspec.structs.replace(each, at=note.at, undone=note.undone) == note

    def unpinned(now: Session) -> Session:
        kept = _kept_in(now.game.extras)
        if len(left := [each for each in kept if not is_meant(each.note)]) < len(kept):
            now.game.extras[_KEY] = msgspec.to_builtins(left)
        return now

    if caller.guest and note.by != (caller.guest.seat or SPECTATOR):
        raise FaultError(Fault.NOT_ALLOWED, "that note is not yours")
    caller.store.amend(id, unpinned)


@operation("game.notes", for_guests=True)
def notes(caller: Caller, id: Id) -> list[Note]:
    """The notes, in the order of the game. They may tell of a hand, so a guest gets only theirs."""
    kept, history, game = _found(caller.store, id)
    own = caller.guest and (caller.guest.seat or SPECTATOR)
    wanted = [each for each in kept if not own or each.note.by == own]
    return [
        msgspec.structs.replace(
            each.note, at=min(each.note.at, len(history)), undone=_is_undone(each, history, game)
        )
        for each in sorted(wanted, key=lambda each: each.note.at)
    ]
