"""The open games, in memory or in a folder of saves.

A stored game is never changed. A request works on a copy and then swaps it in, unless another got
there first. So nothing is held while a bot thinks, and a failed request leaves no trace.
"""

from __future__ import annotations

import contextlib
import functools
import re
import secrets
import threading
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve, frozen

import meeplug
from meeplug import Game, saves

from .._saves import Version, is_save, version_of
from .faults import Fault, FaultError

MAX_GAMES = 1000
PERSON = "human"  # in `Game.players`, for a seat that has no bot
_LOCK_SECONDS = 10
_ID = re.compile(r"[a-z0-9-]+")
_OUR_ID = re.compile(r"[a-z0-9-]+-[0-9a-f]{8}")  # as `add` names a save, which may since be damaged


@frozen
class Session:
    """A game under its `id`. `revision` grows with each change, an undo too."""

    id: str
    game: Game
    revision: int = 0
    file: Version | None = None  # of its save on disk

    @property
    def bots(self) -> dict[str, str]:
        return {seat: name for seat, name in self.game.players.items() if name != PERSON}

    @property
    def to_act(self) -> str | None:
        return self.game.decision.seat if self.game.decision else None


class Store:
    """With a `folder`, each change is saved there before it counts.

    With `shared_screen`, callers are players, not the host: see `seating`.
    """

    def __init__(self, folder: Path | None = None, *, shared_screen: bool = False) -> None:
        self.folder, self.shared_screen = folder, shared_screen
        self._open: dict[str, Session] = {}
        self._lock = threading.RLock()

    def ids(self) -> list[str]:
        """The latest first."""
        with self._lock:
            if self.folder is None:
                return list(reversed(self._open))
            names = [path.stem for path in self.folder.glob("*.json") if self._file(path.stem)]
            return sorted(names, key=lambda name: self._file(name) or (0, 0, 0), reverse=True)

    def add(self, game: Game) -> Session:
        with self._lock:
            if self.folder is None and len(self._open) >= MAX_GAMES:
                problem = f"{MAX_GAMES} games are open, the limit; end one with game.close"
                raise FaultError(Fault.TOO_MANY_GAMES, problem)
            return self._saved(Session(f"{game.rules.game}-{secrets.token_hex(4)}", game))

    def get(self, id: str, revision: int | None = None) -> Session:
        """The caller's own copy of a game, which must be at `revision` if that is given."""
        with self._lock:
            session, file = self._open.get(id), self._file(id)
            if file and (session is None or session.file != file):
                # Counting on from the file's time in microseconds, no earlier revision recurs.
                session = self._kept(Session(id, saves.load(self._path(id)), file[0] // 1000, file))
        if session is None:
            raise FaultError(Fault.UNKNOWN_ID, meeplug.unknown("game id", id, self.ids()))
        if revision not in (None, session.revision):
            problem = "the game has changed since that revision; look at it again"
            raise FaultError(Fault.STALE, problem, revision=session.revision)
        return evolve(session, game=session.game.copy())

    def commit(self, changed: Session) -> Session:
        """Put a copy from `get`, changed since, in the place of the game."""
        with self._lock, self._sole_writer():
            self.get(changed.id, changed.revision)
            return self._saved(evolve(changed, revision=changed.revision + 1))

    def remove(self, id: str) -> None:
        with self._lock, self._sole_writer():
            if self._file(id):
                self._path(id).unlink()
            else:
                self.get(id)
            self._open.pop(id, None)

    @contextlib.contextmanager
    def _sole_writer(self) -> Iterator[None]:
        """Other servers may use the folder too. None may write between our check and our change."""
        if self.folder is None:
            yield
            return
        import filelock

        lock = filelock.FileLock(self.folder / ".meeplug.lock", timeout=_LOCK_SECONDS)
        try:
            self.folder.stat()  # which the lock would make anew, empty, if it had been moved
            lock.acquire(poll_interval=0.005)
        except OSError as error:  # its `Timeout` is one
            problem = error.strerror or f"another program has held it for {_LOCK_SECONDS} s"
            raise meeplug.SaveError(f"{self.folder}: cannot write there: {problem}") from None
        try:
            yield
        finally:
            lock.release()

    def _saved(self, session: Session) -> Session:
        if self.folder is not None:
            saves.dump(session.game, self._path(session.id))
        self._kept(evolve(session, game=session.game.copy(), file=self._file(session.id)))
        return session

    def _kept(self, session: Session) -> Session:
        self._open.pop(session.id, None)
        self._open[session.id] = session
        if len(self._open) > MAX_GAMES:  # only with a folder, from which it can be opened again
            del self._open[next(iter(self._open))]
        return session

    def _path(self, id: str) -> Path:
        assert self.folder is not None
        return self.folder / f"{id}.json"

    def _file(self, id: str) -> Version | None:
        """None unless the folder has a save of that name. Its other files are not ours to touch."""
        if self.folder is None or not _ID.fullmatch(id):
            return None
        version = version_of(self._path(id))
        is_ours = version and (_OUR_ID.fullmatch(id) or _is_save(self._path(id), version))
        return version if is_ours else None


@functools.lru_cache(maxsize=4096)
def _is_save(path: Path, version: Version) -> bool:
    try:
        return is_save(path)
    except OSError:
        return False
