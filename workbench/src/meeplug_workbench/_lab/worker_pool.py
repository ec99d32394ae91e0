"""Worker processes for the threads that wait on them, here or inside a Dask worker."""

import contextlib
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from attrs import frozen
from pebble import ProcessExpired

from .._processes import Processes
from . import worker
from .errors import LabError
from .jobs import Setup
from .playing import Outcome


@frozen
class Executor:
    """Somewhere to play. `width` says how many games can run at once, now."""

    submit: Callable[[Setup, int], Future[Outcome]]
    width: Callable[[], int]


class _WorkerLostError(Exception):
    pass


class WorkerPool:
    """Plays games in `count` processes. If one is lost, the other games go on."""

    def __init__(self, count: int, timeout: float) -> None:
        self._processes, self._timeout = Processes(count), timeout
        self._reports = tempfile.TemporaryDirectory()  # where a worker says why it has given up

    def check(self, setup: Setup) -> None:
        """Raise a `LabError` unless a worker has the setup's build."""
        try:
            self._ask(setup, None)
        except _WorkerLostError as loss:
            raise LabError(f"it cannot load the plugins: {loss}") from None

    def play(self, setup: Setup, seed: int) -> Outcome:
        """One game. It gets a second try: its worker may be lost by no fault of its own."""
        try:
            with contextlib.suppress(_WorkerLostError):
                return self._ask(setup, seed)
            return self._ask(setup, seed)
        except _WorkerLostError as loss:
            return Outcome(seed, error=str(loss))

    def close(self) -> None:
        """End every process, and with it any game in progress."""
        self._processes.close()
        self._reports.cleanup()

    def _ask(self, setup: Setup, seed: int | None) -> Outcome:
        started, folder = time.monotonic(), self._reports.name
        try:
            return self._processes.run(worker.play_game, setup, seed, self._timeout, folder)
        except ProcessExpired as loss:
            if loss.exitcode != 1 or time.monotonic() - started <= self._timeout:
                raise _WorkerLostError(
                    f"the worker process died with status {loss.exitcode}"
                ) from None
            report = Path(folder, str(loss.pid))
            place = report.read_text("utf-8") if report.exists() else ""
            too_slow = f"one decision took over {self._timeout:g} s (see --timeout)"
            raise _WorkerLostError(too_slow + place) from None
        except BrokenProcessPool as error:
            raise _WorkerLostError(f"the worker processes failed: {error}") from None


@contextlib.contextmanager
def local_pool(jobs: int, timeout: float) -> Iterator[Executor]:
    workers, threads = WorkerPool(jobs, timeout), ThreadPoolExecutor(jobs)

    def play(setup: Setup, seed: int) -> Outcome:
        try:
            return workers.play(setup, seed)
        except LabError as error:
            raise LabError(f"a new worker is refused: {error}") from None

    try:
        yield Executor(lambda setup, seed: threads.submit(play, setup, seed), lambda: jobs)
    finally:
        workers.close()
        threads.shutdown(cancel_futures=True)
