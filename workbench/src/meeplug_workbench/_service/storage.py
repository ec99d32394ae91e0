"""Where the open games are kept: in a folder of saves, or in a mapping of the host's."""

import contextlib
import functools
import re
import tempfile
import time
from collections.abc import Iterator, MutableMapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

from attrs import frozen

import meeplug
from meeplug import Game, saves

from .._saves import Version, is_save, is_save_text, text_of, version_of
from .offers import Offers

_LOCK_SECONDS = 10
_NAME = re.compile(r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*")
_SAVED_AT = "saved-at"  # among a save's extras, in microseconds
_TIME, _END = rf'"{_SAVED_AT}":(\d+)', 50  # which is within so many characters of its end


class Storage(Protocol):
    """Saves by id, which other programs may write too. Times are in nanoseconds since 1970."""

    def ids(self) -> list[str]:
        """The latest first."""

    def version(self, id: str) -> object:
        """What differs whenever the save does; None if there is none, or it is no save."""

    def read(self, id: str, offers: Offers) -> tuple[Game, int]: ...

    def text(self, id: str) -> str:
        """A save as it is stored, whether or not it can be opened."""

    def write(self, id: str, game: Game) -> int: ...

    def delete(self, id: str) -> None: ...

    def writing(self) -> AbstractContextManager[Any]:
        """Keeps other programs from writing between our check and our change."""


@contextlib.contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """No other server may write between our check and our change."""
    import filelock

    lock = filelock.FileLock(folder / ".meeplug.lock", timeout=_LOCK_SECONDS)
    try:
        folder.stat()  # which the lock would make anew, empty, if it had been moved
        lock.acquire(poll_interval=0.005)
    except OSError as error:  # its `Timeout` is one
        problem = error.strerror or f"another program has held it for {_LOCK_SECONDS} s"
        raise meeplug.SaveError(f"{folder}: cannot write there: {problem}") from None
    try:
        yield
    finally:
        lock.release()


@frozen
class Folder:
    """Its other files are not ours to touch."""

    path: Path

    @classmethod
    def made(cls, path: Path) -> Folder:
        """Make the folder if need be, and refuse now one that cannot be written."""
        try:
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError as error:
            problem = f"{path}: cannot keep games there: {error.strerror}"
            raise meeplug.SaveError(f"{problem}; choose another folder with --saves") from None
        return cls(path)

    def ids(self) -> list[str]:
        files = {path.stem: self.version(path.stem) for path in self.path.glob("*.json")}
        return sorted(filter(files.get, files), key=lambda id: files[id] or (), reverse=True)

    def version(self, id: str) -> Version | None:
        version = version_of(self._file(id)) if _NAME.fullmatch(id) else None
        if version is None and version_of(self.path) is None:  # so nobody has deleted the game
            raise meeplug.SaveError(f"{self.path}: the folder of saves has gone; put it back")
        with contextlib.suppress(OSError):
            return version if version and _is_save(self._file(id), version) else None
        return None

    def read(self, id: str, offers: Offers) -> tuple[Game, int]:
        return offers.opened(saves.load, self._file(id)), self._time(id)

    def text(self, id: str) -> str:
        with _reported():
            return text_of(self._file(id).read_bytes())

    def write(self, id: str, game: Game) -> int:
        saves.dump(game, self._file(id))
        return self._time(id)

    def delete(self, id: str) -> None:
        with _reported():
            self._file(id).unlink()

    def writing(self) -> AbstractContextManager[Any]:
        return sole_writer(self.path)

    def _file(self, id: str) -> Path:
        return self.path / f"{id}.json"

    def _time(self, id: str) -> int:
        return (version_of(self._file(id)) or (0,))[0]


@frozen
class Texts:
    """Any mapping from ids to the texts of saves. Its other entries are not ours to touch."""

    texts: MutableMapping[str, str]
    lock: AbstractContextManager[Any] | None = None

    def ids(self) -> list[str]:
        """A store of bytes, such as `dbm`, gives its keys as those."""
        with _reported():
            ids = [id.decode() if isinstance(id, bytes) else id for id in list(self.texts.keys())]
        found = {id: re.search(_TIME, self.text(id)[-_END:]) for id in ids if self.version(id)}
        return sorted(found, key=lambda id: int(m[1]) if (m := found[id]) else 0, reverse=True)

    def version(self, id: str) -> int | None:
        return hash(text) if is_save_text(text := self.text(id)) else None

    def read(self, id: str, offers: Offers) -> tuple[Game, int]:
        game = offers.opened(saves.loads, self.text(id))
        saved_at = game.extras.pop(_SAVED_AT, None)
        return game, saved_at * 1000 if type(saved_at) is int else time.time_ns()

    def text(self, id: str) -> str:
        with _reported():
            value = self.texts.get(id)
        return text_of(value) if isinstance(value, str | bytes) else ""

    def write(self, id: str, game: Game) -> int:
        game.extras.pop(_SAVED_AT, None)  # so that it comes last
        game.extras[_SAVED_AT] = now = time.time_ns() // 1000
        text = saves.dumps(game)
        with _reported():
            self.texts[id] = text
        return now * 1000

    def delete(self, id: str) -> None:
        with _reported():
            del self.texts[id]

    def writing(self) -> AbstractContextManager[Any]:
        return self.lock or contextlib.nullcontext()


@contextlib.contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise meeplug.SaveError(f"the storage has failed: {error!r}") from error


@functools.lru_cache(maxsize=4096)
def _is_save(path: Path, version: Version) -> bool:
    return path.is_file() and is_save(path)
