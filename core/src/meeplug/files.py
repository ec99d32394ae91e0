"""Writing a file so that it is never left cut short."""

import contextlib
import errno
import os
import random
import secrets
import shutil
import time
import zlib
from collections.abc import Callable
from pathlib import Path

__all__ = ["write_atomically"]

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)  # the most seconds before each new attempt


def write_atomically(
    path: str | os.PathLike[str],
    data: bytes,
    *,
    private: bool = False,
    before: Callable[[], object] = lambda: None,
) -> None:
    """Write `data` to `path`, which then holds either all of it or what it held before.

    A symbolic link is followed. The file keeps its permissions, unless `private` gives it to its
    owner alone. If the process is killed, the next write to `path` clears up after it.

    `before` is called just before the file is replaced, to look at it, move it or refuse by
    raising. If another process uses this function on the file in between, `before` is called again.

    Raises `OSError` if the file cannot be written.
    """
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise OSError(errno.EINVAL, "it is not a file")
    prefix = f".meeplug-{zlib.crc32(os.fsencode(target.name.lower())):08x}-"
    for pause in _PAUSES:
        draft = target.with_name(f"{prefix}{secrets.token_hex(6)}.tmp")
        try:
            draft.touch(0o600 if private else 0o666, exist_ok=False)
            # Another writer may delete our draft. And Windows cannot replace a file while a
            # program, such as a virus scanner, reads it.
            with contextlib.suppress(FileNotFoundError, PermissionError):
                _fill(draft, data, like=draft if private else target)
                # This serves as a lock that no killed process can hold: whoever has looked at the
                # file, and has not yet replaced it, loses their draft and must look again.
                for other in set(target.parent.glob(f"{prefix}*.tmp")) - {draft}:
                    _discard(other)
                before()
                draft.replace(target)
                return
        finally:
            _discard(draft)
        time.sleep(random.SystemRandom().uniform(0, pause))
    raise OSError(errno.EBUSY, "it is in use or protected")


def _fill(draft: Path, data: bytes, like: Path) -> None:
    with draft.open("r+b") as file:
        with contextlib.suppress(OSError):  # a private file stays private
            shutil.copymode(like, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _discard(draft: Path) -> None:
    with contextlib.suppress(OSError):
        draft.unlink()
