"""Worker processes for the threads that wait on them, here or inside a Dask worker."""

from __future__ import annotations

import contextlib
import os
import pickle
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

from attrs import frozen

from meeplug import MeeplugError

from .._bots import children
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
    """Starts a process whenever none is idle. Unlike a `ProcessPoolExecutor`, it knows which game
    a lost process was playing, and the other games go on."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._too_slow = f"one decision took over {timeout:g} s (see --timeout)"
        self._lock = threading.RLock()
        self._started: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []
        self._closed = False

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
        with self._lock:
            self._closed = True
            for process in self._started:
                process.kill()
            idle, self._idle = self._idle, []
        for process in idle:
            self._reap(process)

    def _ask(self, setup: Setup, seed: int | None) -> Outcome:
        process, started = self._take(), time.monotonic()
        assert process.stdin and process.stdout  # noqa: PT018 - for mypy
        try:
            pickle.dump((setup, seed, self._timeout), process.stdin)
            process.stdin.flush()
            answer: Outcome | MeeplugError | str = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self._reap(process)
            if self._closed:
                raise CancelledError from None
            if status == 1 and time.monotonic() - started > self._timeout:
                loss = self._too_slow
            else:
                loss = f"the worker process died with status {status}"
            raise _WorkerLostError(loss) from None
        if isinstance(answer, str):  # the watchdog's last words
            self._reap(process)
            raise _WorkerLostError(self._too_slow + answer)
        self._release(process)
        if isinstance(answer, MeeplugError):
            raise answer
        return answer

    def _take(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise CancelledError
            while self._idle:
                if (process := self._idle.pop()).poll() is None:
                    return process
                self._reap(process)  # it tired of waiting, as it does in a suspended run
            try:
                process = children.start(f"{__package__}.worker")
            except OSError as error:
                raise LabError(f"it cannot be started: {error.strerror}") from None
            self._started.add(process)
            return process

    def _release(self, process: subprocess.Popen[bytes]) -> None:
        with self._lock:
            if not self._closed:
                self._idle.append(process)
                return
        self._reap(process)

    def _reap(self, process: subprocess.Popen[bytes]) -> int:
        with contextlib.suppress(OSError), process:  # closes its pipes
            pass
        with self._lock:
            self._started.discard(process)
        return process.wait()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def local_pool(jobs: int, timeout: float) -> Iterator[Executor]:
    workers, threads = WorkerPool(timeout), ThreadPoolExecutor(jobs)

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
