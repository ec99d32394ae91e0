"""Ending a worker that hangs, and saying in whose code."""

import faulthandler
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FrameType

_LOOKS = 10  # at the main thread, in the time that is allowed


class Watchdog:
    """Unless it is fed in time, it gives `report` the place of the hang, and ends the process.

    If C code hangs and no thread can run, `faulthandler` ends it a little later, with no report.
    """

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report = report
        self._sink = os.open(os.devnull, os.O_WRONLY)
        self._sources: Mapping[str, Path] = {}
        self._seconds, self._fed, self._rearm = 60.0, time.monotonic(), 0.0
        self._changed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float, sources: Mapping[str, Path]) -> None:
        """`sources` has each plugin's file or folder, by id."""
        self._fed, self._rearm = time.monotonic(), 0.0
        self._seconds, self._sources = seconds, sources
        self._changed.set()
        self.feed()

    def feed(self) -> None:
        self._fed = time.monotonic()
        if self._fed > self._rearm:  # setting it starts a thread, too dear for every decision
            self._rearm = self._fed + self._seconds / 10
            faulthandler.dump_traceback_later(1.2 * self._seconds + 1, file=self._sink, exit=True)

    def _watch(self) -> None:
        earlier: list[FrameType] = []
        while True:
            self._changed.wait(self._seconds / _LOOKS)
            self._changed.clear()
            waited = time.monotonic() - self._fed
            if waited > self._seconds:
                if self._sources:
                    self._report(self._place([frame for frame in _frames() if frame in earlier]))
                os._exit(1)
            if waited < self._seconds / 2:
                earlier = _frames()

    def _place(self, stuck: list[FrameType]) -> str:
        """The innermost function of a plugin that has been running for half of the time."""
        for frame in stuck:
            file = Path(frame.f_code.co_filename).resolve()
            for plugin, source in self._sources.items():
                if file.is_relative_to(source) and frame.f_code.co_name.isidentifier():
                    name = frame.f_code.co_name
                    return f": plugin '{plugin}' is stuck in {name}, in {file.name}"
        return ""


def _frames() -> list[FrameType]:
    innermost = sys._current_frames().get(threading.main_thread().ident or 0)
    return [frame for frame, _ in traceback.walk_stack(innermost)]
