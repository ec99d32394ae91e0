"""A worker process: it reads pickled tasks on standard input, and answers each on standard output.

Games run here, away from the journal, so that a plugin which crashes or hangs costs one game.
"""

from __future__ import annotations

import faulthandler
import os
import pickle
import time

from meeplug import Rules

from .builds import build_of, differences
from .errors import LabError
from .jobs import Setup
from .playing import Outcome, play

IDLE_SECONDS = 300  # after which a worker that nobody stopped goes by itself


class _Watchdog:
    """Ends this process unless it is fed. `faulthandler` can do that even while C code hangs."""

    def __init__(self) -> None:
        self._sink = os.open(os.devnull, os.O_WRONLY)
        self.allow(IDLE_SECONDS)

    def allow(self, seconds: float) -> None:
        # Setting the timer starts a thread, which is too dear to do at every decision.
        self._seconds, self._slack = seconds, seconds / 10
        self._due = time.monotonic() + self._slack
        faulthandler.dump_traceback_later(seconds + self._slack, file=self._sink, exit=True)

    def feed(self) -> None:
        if time.monotonic() > self._due:
            self.allow(self._seconds)


def _checked(setup: Setup) -> Rules:
    try:
        rules = setup.load()
    except Exception as error:
        raise LabError(f"it cannot load the plugins: {error}") from None
    if unlike := differences(setup.build, build_of(rules)):
        raise LabError(unlike)
    return rules


def serve() -> None:
    tasks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # whatever a plugin prints goes to standard error
    watchdog = _Watchdog()
    loaded: dict[bytes, Rules] = {}
    while tasks.peek(1):
        setup, seed, timeout = pickle.load(tasks)
        answer: Outcome | LabError | None = None
        try:
            if setup.pickled_rules not in loaded:
                loaded[setup.pickled_rules] = _checked(setup)
        except LabError as error:
            answer = error
        if answer is None and seed is not None:
            watchdog.allow(timeout)
            answer = play(setup, loaded[setup.pickled_rules], seed, watchdog.feed)
            watchdog.allow(IDLE_SECONDS)
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    try:
        serve()
    except BrokenPipeError:  # the run is over; an orderly exit would try to flush the pipe again
        os._exit(0)
