"""Telling saves from other files, and one version of a file from the next."""

from __future__ import annotations

import os
import re
from pathlib import Path

_MARK = re.compile(rb'"meeplug"\s*:\s*"save"')
_MOST_READ = 32_000_000
Version = tuple[int, int, int]


def is_save(path: Path) -> bool:
    """Whether it is, or once was, a save. An editor may have changed its encoding or its order."""
    with path.open("rb") as file:
        start = file.read(400).replace(b"\0", b"")
        if _MARK.search(start) or b"{" not in start:
            return _MARK.search(start) is not None
        return _MARK.search(start + file.read(_MOST_READ).replace(b"\0", b"")) is not None


def version_of(path: str | Path) -> Version | None:
    """Its time, inode and size, which change whenever it is written; None if it is missing."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_ino, found.st_size
