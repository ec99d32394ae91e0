"""The files that plugins read by themselves, which decide a game as much as their code does."""

import functools
import hashlib
import importlib.util
import os
import sys
import traceback
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import meeplug

_LIBRARIES = (sys.prefix, sys.base_prefix, *meeplug.__path__)
_real = functools.cache(lambda path: Path(path).resolve())


class Input(NamedTuple):
    """A file that was read. One that lies with a `plugin` has its `path` from there."""

    plugin: str
    path: str
    digest: str

    def file(self, sources: Mapping[str, Path]) -> Path:
        return Path(os.path.normpath(sources.get(self.plugin, Path()) / self.path))


class InputRecorder:
    """Notes each file that this process reads from now on, and whose code asked for it."""

    def __init__(self) -> None:
        self._read = defaultdict[str, dict[str, str]](dict)  # digests, by caller and path
        self._written: set[str] = set()  # logs and caches, which are a plugin's own doing
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(arguments[0], int):
            return
        path, flags = os.fsdecode(arguments[0]), arguments[2]
        callers = {frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1))}
        if flags & (os.O_WRONLY | os.O_RDWR):
            self._written.add(path)
        elif __file__ not in callers:  # or else it is `digest` that reads
            if path.endswith(f".{sys.implementation.cache_tag}.pyc") and "__pycache__" in path:
                path = importlib.util.source_from_cache(path)
            found = digest(Path(path))
            for caller in callers:
                self._read[caller][path] = found

    def inputs(self, plugin: str, source: Path) -> Iterator[Input]:
        """What the plugin in this file or folder has read so far, but for Python and libraries."""
        for caller in [caller for caller in self._read if _is_within(caller, source)]:
            for path, found in list(self._read[caller].items()):
                if path not in self._written and (place := _place(path, plugin, source)):
                    yield Input(*place, found)


@functools.cache
def _is_within(path: str, folder: str | Path) -> bool:
    return os.path.isabs(path) and _real(path).is_relative_to(_real(folder))


@functools.cache
def _place(path: str, plugin: str, source: Path) -> tuple[str, str] | None:
    if not _is_within(path, source) and any(_is_within(path, each) for each in _LIBRARIES):
        return None
    if _is_within(path, source.parent):
        return plugin, os.path.relpath(_real(path), source)
    return "", path


def digest(file: Path) -> str:
    """Empty if there is no such file, or if it has no size, as a device has none."""
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest() if file.stat().st_size else ""
    except OSError:
        return ""
