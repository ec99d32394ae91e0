"""The one rule for files that commands write: nothing that is there already is ever lost.

An earlier output of the same sort is moved aside, under a numbered name. Any other file is refused.
"""

from __future__ import annotations

import contextlib
import filecmp
import itertools
import os
import re
import secrets
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from attrs import frozen

from meeplug import MeeplugError

from .._saves import is_save
from ._output import say


class OutputError(MeeplugError):
    """A file cannot be written, or must not be."""


@frozen
class Sort:
    name: str
    recognises: Callable[[Path], bool]


def _begins(pattern: bytes) -> Callable[[Path], bool]:
    def recognises(path: Path) -> bool:
        with path.open("rb") as file:
            return re.match(pattern, file.read(400), re.DOTALL) is not None

    return recognises


SAVE = Sort("save", is_save)
SHEET = Sort("sheet of games", _begins(rb"(side,)?seed,seats,winners,"))
REPORT = Sort("report", _begins(rb"<!doctype html>.*default-src 'none'; style-src 'unsafe-inline'"))
PACK = Sort("pack", lambda path: False)  # it is exported to be edited, so it is the user's own
TEMPLATE = Sort("template", PACK.recognises)
PDF = Sort("PDF", _begins(rb"%PDF-"))
IMAGE = Sort("image", _begins(rb"\x89PNG"))
DECKS = Sort("saved object", _begins(rb'\{\s*"SaveName"'))


def check(path: str | Path, sort: Sort) -> None:
    """Refuse now a path that could only fail after the work is done."""
    real = Path(os.path.realpath(path))
    try:
        if real.is_file() and real.stat().st_size and not sort.recognises(real):
            problem = (
                "it exists already"
                if sort in (PACK, TEMPLATE)
                else f"it exists and is no {sort.name}"
            )
            raise OutputError(f"{path}: {problem}; choose another path, or delete it")
        if not os.path.exists(path) and not os.access(f"{real.parent}/.", os.W_OK):
            raise _unwritable(path, sort, "its folder is missing or read-only")
    except OSError as error:
        raise _unwritable(path, sort, error.strerror) from None


def set_aside(path: str | Path, sort: Sort) -> None:
    """Make way for a new file, and say where the old one is."""
    check(path, sort)
    real = Path(os.path.realpath(path))
    if real.is_file() and real.stat().st_size:
        names = (real.with_name(f"{real.stem}.{n}{real.suffix}") for n in itertools.count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        try:
            real.rename(kept)
        except OSError as error:
            raise _unwritable(path, sort, error.strerror) from None
        shown = kept if os.path.islink(path) else Path(path).with_name(kept.name)
        say(f"The {sort.name} that was in {path} is kept in {shown}.", err=True)


def write(path: str | Path, sort: Sort, fill: Callable[[TextIO], object]) -> None:
    def filled(draft: Path) -> None:
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            fill(file)

    _write(path, sort, filled)


def write_bytes(path: str | Path, sort: Sort, data: bytes) -> None:
    _write(path, sort, lambda draft: draft.write_bytes(data))


def _write(path: str | Path, sort: Sort, fill: Callable[[Path], object]) -> None:
    """Write a file whole, or not at all."""
    check(path, sort)
    real = Path(os.path.realpath(path))
    is_stream = os.path.exists(path) and not os.path.isfile(path)  # such as /dev/stdout
    draft = Path(path) if is_stream else real.with_name(f".meeplug-{secrets.token_hex(6)}.tmp")
    try:
        fill(draft)
        if not is_stream and not (real.is_file() and filecmp.cmp(draft, real, shallow=False)):
            set_aside(path, sort)
            draft.replace(real)
    except OSError as error:
        raise _unwritable(path, sort, error.strerror) from None
    finally:
        with contextlib.suppress(OSError):
            if not is_stream:
                draft.unlink()


def _unwritable(path: str | Path, sort: Sort, cause: str | None) -> OutputError:
    return OutputError(f"{path}: cannot write the {sort.name}: {cause}; choose another path")


def typed(path: str | Path) -> str:
    """A path as it is typed in this system's shell."""
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
