"""A folder of saves, which may hold other files and be used by other servers."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterator
from pathlib import Path

import meeplug

from .._saves import Version, is_save, version_of

_LOCK_SECONDS = 10
_NAME = re.compile(r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*")
_OUR_ID = re.compile(
    r"[a-z0-9-]+-[0-9a-f]{8}"
)  # as a store names a save, which may since be damaged


@contextlib.contextmanager
def sole_writer(folder: Path | None) -> Iterator[None]:
    """No other server may write between our check and our change."""
    if folder is None:
        yield
        return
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


def save_in(folder: Path | None, id: str) -> Version | None:
    """None unless the folder has a save of that name. Its other files are not ours to touch."""
    if folder is None or not _NAME.fullmatch(id):
        return None
    version = version_of(path := folder / f"{id}.json")
    return version if version and (_OUR_ID.fullmatch(id) or _is_save(path, version)) else None


@functools.lru_cache(maxsize=4096)
def _is_save(path: Path, version: Version) -> bool:
    try:
        return is_save(path)
    except OSError:
        return False
