"""A worker process: it reads pickled tasks on standard input, and answers each on standard output.

Games run here, away from the journal, so that a plugin which crashes or hangs costs one game.
"""

from __future__ import annotations

import os
import pickle

from meeplug import Rules

from .._bots import children
from .builds import build_of, differences, source_of
from .errors import LabError
from .jobs import Setup
from .playing import Outcome, play
from .watchdog import Watchdog

IDLE_SECONDS = 300  # after which a worker that nobody stopped goes by itself


def _checked(setup: Setup) -> Rules:
    try:
        rules = setup.load()
    except Exception as error:
        raise LabError(f"it cannot load the plugins: {error}") from None
    if unlike := differences(setup.build, build_of(rules)):
        raise LabError(unlike)
    return rules


def serve() -> None:
    tasks, answers = children.pipes()

    def reply(answer: Outcome | LabError | str | None) -> None:
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except BrokenPipeError:  # the run is over; an orderly exit would flush the pipe again
            os._exit(0)

    watchdog = Watchdog(reply)
    watchdog.allow(IDLE_SECONDS, {})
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
            rules = loaded[setup.pickled_rules]
            watchdog.allow(timeout, {plugin: source_of(rules, plugin) for plugin in rules.plugins})
            answer = play(setup, rules, seed, watchdog.feed)
            watchdog.allow(IDLE_SECONDS, {})
        reply(answer)
