"""The one rule for files that commands write: nothing that is there already is ever lost.

An earlier output of the same sort is moved aside, under a numbered name. Any other file is refused.
"""

import contextlib
import io
import itertools
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from attrs import frozen

from meeplug import MeeplugError
from meeplug.files import write_atomically

from .._extras import typed as typed
from .._saves import is_save
from ._output import say


class OutputError(MeeplugError):
    """A file cannot be written, or must not be."""


@frozen
class Sort:
    name: str
    recognises: Callable[[Path], bool]


def begins(pattern: bytes) -> Callable[[Path], bool]:
    def recognises(path: Path) -> bool:
        with path.open("rb") as file:
            return re.match(pattern, file.read(400), re.DOTALL) is not None

    return recognises


SAVE = Sort("save", is_save)
SHEET = Sort("sheet of games", begins(rb"(side,)?seed,seats,winners,"))
REPORT = Sort("report", begins(rb"<!doctype html>.*default-src 'none'; style-src 'unsafe-inline'"))
PACK = Sort("pack", lambda path: False)  # it is exported to be edited, so it is the user's own
TEMPLATE = Sort("template", PACK.recognises)
PDF = Sort("PDF", begins(rb"%PDF-"))
IMAGE = Sort("image", begins(rb"\x89PNG"))
BOARD = Sort(
    "picture of a board", begins(rb'<svg [^>]*font-family="sans-serif"><pattern id="surround"')
)
DECKS = Sort("saved object", begins(rb'\{\s*"SaveName"'))


def check(path: str | Path, sort: Sort) -> None:
    """Refuse now a path that could only fail after the work is done."""
    real = Path(os.path.realpath(path))
    try:
        if real.is_file() and real.stat().st_size and not sort.recognises(real):
            is_for_editing = sort in (PACK, TEMPLATE)
            problem = "it exists already" if is_for_editing else f"it exists and is no {sort.name}"
            raise OutputError(f"{path}: {problem}; choose another path, or delete it")
        if not os.path.exists(path) and not os.access(f"{real.parent}/.", os.W_OK):
            raise _unwritable(path, sort, "its folder is missing or read-only")
    except FileNotFoundError:
        pass  # another command has just moved it aside
    except OSError as error:
        raise _unwritable(path, sort, error.strerror) from None


def write(path: str | Path, sort: Sort, fill: Callable[[TextIO], object]) -> None:
    fill(text := io.StringIO(newline=""))
    write_bytes(path, sort, text.getvalue().encode(errors="replace"))


def write_bytes(path: str | Path, sort: Sort, data: bytes) -> None:
    """Write to a file as `replace` does, or to a stream such as /dev/stdout."""
    if os.path.isfile(path) or not os.path.exists(path):
        replace(path, sort, data)
        return
    try:
        Path(path).write_bytes(data)
    except BrokenPipeError:
        pass  # its reader has all that it wanted
    except OSError as error:
        raise _unwritable(path, sort, error.strerror) from None


def replace(path: str | Path, sort: Sort, data: bytes, previous: bytes = b"") -> None:
    """Write a file whole, or not at all. What it holds is kept, unless that is `previous`."""

    def make_way() -> None:
        check(path, sort)
        if os.path.isfile(path) and Path(path).read_bytes() not in (b"", previous, data):
            _set_aside(Path(path), sort)

    check(path, sort)
    try:
        write_atomically(path, data, before=make_way)
    except OSError as error:
        raise _unwritable(path, sort, error.strerror) from None


def _set_aside(path: Path, sort: Sort) -> None:
    real = path.resolve()
    for number in itertools.count(1):
        kept = real.with_name(f"{real.stem}.{number}{real.suffix}")
        with contextlib.suppress(FileExistsError):
            kept.touch(exist_ok=False)  # so that another command cannot take the same name
            break
    try:
        real.replace(kept)
    except OSError:
        kept.unlink()
        raise
    shown = kept if path.is_symlink() else path.with_name(kept.name)
    say(f"The {sort.name} that was in {path} is kept in {shown}.", err=True)


def _unwritable(path: str | Path, sort: Sort, cause: str | None) -> OutputError:
    return OutputError(f"{path}: cannot write the {sort.name}: {cause}; choose another path")
