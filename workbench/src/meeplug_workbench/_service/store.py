"""The open games, in memory or in a storage of saves.

A stored game is never changed. A request works on a copy and then swaps it in, unless another got
there first. So nothing is held while a bot thinks, and a failed request leaves no trace.
"""

import contextlib
import secrets
import threading
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve, frozen

from meeplug import Game, MeeplugError, SaveError
from meeplug.positions import Kept

from .._bots import find_bot
from .._interruptions import pass_for
from .faults import Fault, FaultError
from .links import Links
from .offers import Offers
from .storage import Storage

MAX_GAMES = 1000
PERSON = "human"  # in `Game.players`, for a seat that has no bot
LEFT = "left"  # among a save's extras: by seat, the history's length as a person left it to a bot
_REVISION = "revision"  # among a save's extras, with what it is the revision of
_UNDONE = "undone"  # likewise, so that Redo outlasts a restart and works from another process
_CANNOT_OPEN = (
    "This game cannot be opened now. Its rules may have changed since it was played. "
    "Its save is kept as it was, and you can download it."
)


@frozen
class Proposal:
    """A `seat` would take back so many `actions`, and is `waiting` for these others to agree.

    `lines` are the first of those that the log would lose.
    """

    seat: str
    actions: int
    waiting: tuple[str, ...]
    lines: tuple[str, ...]


@frozen
class Undone:
    """The `actions` that followed the first `kept` of the history, and the guest who undid them."""

    seat: str | None
    kept: int
    actions: tuple[str, ...]


@frozen
class Session:
    """A game under its `id`. `revision` grows with each change, an undo too.

    Only bots have acted since the revision `settled`, and nothing has been undone since `rewound`.
    If its rules differ from its save's, that was found at the revision `changed_at`.
    A `proposal` and a bot's `trouble` last until the next revision, and the `outcome` of a proposal
    until a person acts.
    `undone` has each undo that can be done again.
    """

    id: str
    game: Game
    revision: int = 0
    version: object = None  # of its save
    settled: int = 0
    rewound: int = 0
    proposal: Proposal | None = None
    trouble: str = ""
    saved_at: int | None = None  # in nanoseconds since 1970
    changed_at: int = 0
    outcome: str = ""
    undone: tuple[Undone, ...] = ()

    @property
    def bots(self) -> dict[str, str]:
        return {seat: name for seat, name in self.game.players.items() if name != PERSON}

    @property
    def people(self) -> list[str]:
        return [seat for seat in self.game.seats if seat not in self.bots]

    @property
    def to_act(self) -> str | None:
        return self.game.decision.seat if self.game.decision else None


def _decide_here(bot: str, game: Game) -> str:
    return find_bot(game.rules, bot).decide(game)


class Store:
    """With a `storage`, each change is saved there before it counts.

    With `shared_screen`, callers are players, not the host: see `seating`. Each of the `listeners`
    is told a game's id when that has changed.
    """

    def __init__(
        self,
        storage: Storage | None = None,
        *,
        shared_screen: bool = False,
        links: Links | None = None,
        offers: Offers | None = None,
        decide: Callable[[str, Game], str] = _decide_here,
    ) -> None:
        self.decide = decide  # a bot's action, by its name
        self.storage, self.shared_screen = storage, shared_screen
        self.links, self.offers = links, offers or Offers()
        self.listeners: list[Callable[[str], None]] = []
        self._open: dict[str, Session] = {}
        self._positions: dict[str, Kept] = {}
        self._lock = threading.RLock()

    def ids(self) -> list[str]:
        """The latest first."""
        if self.storage is not None:
            return self.storage.ids()
        with self._lock:
            return list(reversed(self._open))

    def add(self, game: Game) -> Session:
        with self._lock:
            if self.storage is None and len(self._open) >= MAX_GAMES:
                problem = f"{MAX_GAMES} games are open, the limit; end one with game.close"
                raise FaultError(Fault.TOO_MANY_GAMES, problem)
            game.extras.pop(_REVISION, None)
            game.extras.pop(_UNDONE, None)
            session = Session(f"{game.rules.game}-{secrets.token_hex(4)}", game)
            pass_for(game, session.people)
            return self._saved(session)

    def get(self, id: str, revision: int | None = None) -> Session:
        """The caller's own copy of a game, which must be at `revision` if that is given."""
        session = self._open.get(id)
        if self.storage and (session is None or session.version != self.storage.version(id)):
            with self._lock:  # it is being written, or another program has written it
                session = self._read(self.storage, id, self._open.get(id))
        if session is None:
            problem = f"unknown game id {id[:80]!r}; the game may have been deleted"
            raise FaultError(Fault.UNKNOWN_ID, problem)
        if revision not in (None, session.revision):
            problem = "the game has changed since that revision; look at it again"
            raise FaultError(Fault.STALE, problem, revision=session.revision)
        return evolve(session, game=session.game.copy())

    def _read(self, storage: Storage, id: str, old: Session | None) -> Session | None:
        """A page's revision outlives a restart, unless another program has played on since.

        Nor does it outlive a change of the rules, so no move is made in ignorance of one.
        """
        version = storage.version(id)
        if version is None:
            return None
        if old and old.version == version:
            return old
        try:
            game, saved_at = storage.read(id, self.offers)
        except MeeplugError as error:
            raise SaveError(f"{_CANNOT_OPEN}\n{error}") from None
        identity, undone = _identity(game), game.extras.pop(_UNDONE, [])
        match game.extras.pop(_REVISION, None):
            case [int(revision), *of] if (
                of == identity and not game.changes and (not old or revision >= old.revision)
            ):
                undone = tuple(Undone(seat, kept, tuple(rest)) for seat, kept, *rest in undone)
            case _:  # counting on from the save's time in microseconds, no earlier revision recurs
                revision, undone = saved_at // 1000, ()
        session = Session(id, game, revision, version, settled=revision, rewound=revision)
        changed_at = revision if game.changes else 0
        return self._kept(evolve(session, saved_at=saved_at, changed_at=changed_at, undone=undone))

    def commit(
        self, changed: Session, *, by_bot: bool = False, is_rewound: bool = False, **fields: Any
    ) -> Session:
        """Put a copy from `get`, changed since, in the place of the game, with these `fields`."""
        with self._lock, self._writing():
            now = self.get(changed.id, changed.revision)
            if by_bot and now.proposal:
                raise FaultError(Fault.STALE, "an undo has been proposed", revision=now.revision)
            changed.game.extras, revision = now.game.extras, now.revision + 1
            if left := now.game.extras.get(LEFT):  # an undo may have taken those moves back
                end = len(changed.game.history)
                changed.game.extras[LEFT] = {seat: min(n, end) for seat, n in left.items()}
            settled = now.settled if by_bot else revision
            is_rewound = is_rewound or changed.game.decisions <= now.game.decisions
            rewound = revision if is_rewound else now.rewound
            pass_for(changed.game, changed.people)
            if now.proposal:
                is_same = changed.game.players == now.game.players
                why = "the game went on" if is_same else "a seat changed hands"
                fields.setdefault("outcome", f"The request to undo lapsed, as {why}.")
            elif by_bot:  # or nobody would have time to read it
                fields["outcome"] = now.outcome
            session = Session(now.id, changed.game, revision, None, settled, rewound, **fields)
            session = self._saved(evolve(session, changed_at=now.changed_at))
        self.announce(session.id)
        return session

    def amend(self, id: str, change: Callable[[Session], Session]) -> Session:
        """Change what goes with a game, but not its position. Nobody's revision goes stale."""
        with self._lock, self._writing():
            extras = (now := self.get(id)).game.extras.copy()
            session = change(now)
            session = self._kept(session) if session.game.extras == extras else self._saved(session)
        self.announce(id)
        return session

    def remove(self, id: str) -> None:
        with self._lock, self._writing():
            if self.storage and self.storage.version(id) is not None:
                self.storage.delete(id)
            else:
                self.get(id)
            self._open.pop(id, None)
        if self.links:
            self.links.forget(id)
        self.announce(id)

    def keep(self, position: Kept) -> str:
        """Keep a host's position in memory. If there are too many, the longest unused goes."""
        with self._lock:
            self._positions[id := f"position-{secrets.token_hex(8)}"] = position
            if len(self._positions) > MAX_GAMES:
                del self._positions[next(iter(self._positions))]
        return id

    @contextlib.contextmanager
    def kept(self, id: str) -> Iterator[Kept]:
        """Lend a kept position to one request at a time."""
        with self._lock:
            if id not in self._positions:
                limit = f"only the last {MAX_GAMES} are kept, until a restart"
                raise FaultError(Fault.UNKNOWN_ID, f"unknown position {id[:80]!r}; {limit}")
            self._positions[id] = self._positions.pop(id)
            yield self._positions[id]

    def announce(self, id: str) -> None:
        for listener in self.listeners:
            listener(id)

    def _saved(self, session: Session) -> Session:
        if self.storage is not None:
            kept = session.game.copy()
            if session.undone:
                kept.extras[_UNDONE] = [[u.seat, u.kept, *u.actions] for u in session.undone]
            kept.extras[_REVISION] = [session.revision, *_identity(kept)]
            saved_at = self.storage.write(session.id, kept)
            session = evolve(session, version=self.storage.version(session.id), saved_at=saved_at)
        self._kept(evolve(session, game=session.game.copy()))
        return session

    def _kept(self, session: Session) -> Session:
        self._open.pop(session.id, None)  # so that it comes last
        self._open[session.id] = session
        if len(self._open) > MAX_GAMES:  # only with a storage, from which it can be opened again
            del self._open[next(iter(self._open))]
        return session

    def _writing(self) -> contextlib.AbstractContextManager[Any]:
        return self.storage.writing() if self.storage else contextlib.nullcontext()


def _identity(game: Game) -> list[object]:
    actions = "\n".join(game.history) + str(game.extras.get(_UNDONE, ""))
    return [zlib.crc32(actions.encode()), game.decisions, game.players]
