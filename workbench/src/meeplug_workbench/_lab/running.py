"""Playing a job's games on a pool, until all are in the journal or the user interrupts."""

import contextlib
import itertools
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from attrs import evolve

from . import blanks
from .jobs import Job, Stage, Task
from .journal import Journal
from .playing import Outcome
from .worker_pool import Executor


def run(
    job: Job,
    journal: Journal,
    stages: Iterable[Stage],
    pool: Executor,
    told: Callable[[Outcome], None],
) -> bool:
    """Play what each stage lacks before the next is planned, and tell each game.

    Returns whether it was interrupted.
    """
    with _interruption() as interrupted:
        for setup, outcome in _played(job, journal.samples(), pool, interrupted):
            journal.confirm(setup, outcome)
        for stage in stages:
            for setup, outcome in _played(job, filter(journal.lacks, stage), pool, interrupted):
                journal.record(setup, outcome)
                told(outcome)
            if interrupted.is_set():
                return True
        return False


def _played(
    job: Job, tasks: Iterator[Task], pool: Executor, interrupted: threading.Event
) -> Iterator[tuple[int, Outcome]]:
    flying: dict[Future[Outcome], Task] = {}
    while True:
        stopping = interrupted.is_set()  # read first, so that all games before it are in `done`
        # A few games ahead, so that no worker waits and memory does not grow with the job.
        room = 0 if stopping else max(0, 3 * pool.width() - len(flying))
        for task in itertools.islice(tasks, room):
            flying[pool.submit(evolve(job.setups[task.setup], edits=task.edits), task.seed)] = task
        if not flying:
            return
        done, _ = wait(flying, timeout=0 if stopping else 0.2, return_when=FIRST_COMPLETED)
        # Results first: an error from one worker must not cost another's finished game.
        for future in sorted(done, key=lambda future: future.exception() is not None):
            setup, seed, edits = flying.pop(future)
            blanked = blanks.chosen(job.setups[setup].blanks, seed)
            yield setup, evolve(future.result(), blanked=blanked, edits=edits)
        if stopping:
            return


@contextlib.contextmanager
def _interruption() -> Iterator[threading.Event]:
    """Turn Ctrl-C and `kill` into a flag, so that neither lands between a game and its record."""
    flag = threading.Event()
    signals = (signal.SIGINT, signal.SIGTERM)
    if threading.current_thread() is not threading.main_thread():
        yield flag
        return
    usual = [signal.signal(number, lambda *_: flag.set()) for number in signals]
    try:
        yield flag
    finally:
        for number, handler in zip(signals, usual, strict=True):
            signal.signal(number, handler)
