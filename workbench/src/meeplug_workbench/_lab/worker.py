"""What a worker process does.

Games run here, away from the journal, so that a plugin which crashes or hangs costs one game.
"""

import functools
import os
from pathlib import Path

from attrs import evolve

from meeplug import Rules

from .builds import build_of, differences, sources_of
from .errors import LabError
from .inputs import InputRecorder
from .jobs import Setup
from .playing import Outcome, play
from .watchdog import Watchdog

LOAD_SECONDS = 300
_IDLE = 1e6  # seconds; the pool itself ends a worker that has nothing to do
_loaded: dict[bytes, Rules] = {}


def _checked(setup: Setup) -> Rules:
    try:
        rules = setup.load()
    except Exception as error:
        raise LabError(f"it cannot load the plugins: {error}") from None
    if unlike := differences(setup.build, build_of(rules)):
        raise LabError(unlike)
    return rules


@functools.cache
def _watchers(reports: str) -> tuple[Watchdog, InputRecorder]:
    file = Path(reports, str(os.getpid()))
    return Watchdog(lambda place: file.write_text(place, "utf-8")), InputRecorder()


def play_game(setup: Setup, seed: int | None, timeout: float, reports: str) -> Outcome:
    """Play one game; or with no `seed`, only check that the setup loads here.

    If a decision takes over `timeout`, the process ends, with a file in the folder `reports`.
    """
    watchdog, recorder = _watchers(reports)
    try:
        watchdog.allow(LOAD_SECONDS, {})
        if (rules := _loaded.get(setup.pickled_rules)) is None:
            rules = _loaded[setup.pickled_rules] = _checked(setup)
        if seed is None:
            return Outcome(0)
        watchdog.allow(timeout, sources := sources_of(rules, setup.bots.values()))
        outcome = play(setup, rules, seed, watchdog.feed)
    finally:
        watchdog.allow(_IDLE, {})
    inputs = {each for plugin in sources for each in recorder.inputs(plugin, sources[plugin])}
    return evolve(outcome, inputs=tuple(sorted(inputs)))
