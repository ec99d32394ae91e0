"""A worker process: it reads pickled tasks on standard input, and answers each on standard output.

Games run here, away from the journal, so that a plugin which crashes or hangs costs one game.
"""

from __future__ import annotations

import os
import pickle

from attrs import evolve

from meeplug import MeeplugError, Rules

from .._bots import children
from .builds import build_of, differences, sources_of
from .errors import LabError
from .inputs import InputRecorder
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

    def reply(answer: Outcome | MeeplugError | str | None) -> None:
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except BrokenPipeError:  # the run is over; an orderly exit would flush the pipe again
            os._exit(0)

    watchdog, recorder = Watchdog(reply), InputRecorder()
    loaded: dict[bytes, Rules] = {}

    def played(setup: Setup, seed: int | None, timeout: float) -> Outcome | None:
        if setup.pickled_rules not in loaded:
            loaded[setup.pickled_rules] = _checked(setup)
        if seed is None:
            return None
        rules = loaded[setup.pickled_rules]
        sources = sources_of(rules)
        watchdog.allow(timeout, sources)
        outcome = play(setup, rules, seed, watchdog.feed)
        inputs = {each for plugin in sources for each in recorder.inputs(plugin, sources[plugin])}
        return evolve(outcome, inputs=tuple(sorted(inputs)))

    watchdog.allow(IDLE_SECONDS, {})
    while tasks.peek(1):
        try:
            answer: Outcome | MeeplugError | None = played(*pickle.load(tasks))
        except MeeplugError as error:
            answer = error
        watchdog.allow(IDLE_SECONDS, {})
        reply(answer)
