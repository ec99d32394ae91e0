"""Telling saves from other files, and one version of a file from the next."""

import json
import os
from pathlib import Path

_START = '{"meeplug":"save"'
_MOST_READ = 32_000_000
Version = tuple[int, int, int]


def text_of(data: str | bytes) -> str:
    """JSON's text, as far as it can be read."""
    return data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")


def is_save_text(text: str) -> bool:
    """Whether it is a save, with its keys in any order, or the start of one that is damaged."""
    if (start := "".join(text[:200].split())) and _START.startswith(start[: len(_START)]):
        return True
    try:
        data = json.loads(text)
    except ValueError, RecursionError:
        return False
    return isinstance(data, dict) and data.get("meeplug") == "save"


def is_save(path: Path) -> bool:
    """Only what a file holds makes it ours, and never its name."""
    with path.open("rb") as file:
        start = file.read(len(_START))  # enough for one that we have written, however long it is
        return start == _START.encode() or is_save_text(text_of(start + file.read(_MOST_READ)))


def version_of(path: str | Path) -> Version | None:
    """Its time, inode and size, which change whenever it is written; None if it is missing."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_ino, found.st_size
