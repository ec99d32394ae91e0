"""Running functions in other processes, where one that crashes harms no other."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any

import pebble

IDLE_SECONDS = 300  # after which processes that nobody has closed are ended, until they are needed


class Processes:
    """A pebble pool of `count` processes, which starts when it is needed. Threads may share it."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._lock = threading.Lock()
        self._pool: pebble.ProcessPool | None = None
        self._running: set[Future[Any]] = set()
        self._timer = threading.Timer(IDLE_SECONDS, self._stop_if_idle)
        self._is_closed = False

    def run[T](self, function: Callable[..., T], *args: Any) -> T:
        """Call a function in one of the processes, and wait for its result.

        Raises:
            pebble.ProcessExpired: If that process dies.
            BrokenProcessPool: If the processes cannot be started, or one dies while it is idle.
            CancelledError: If the pool is closed.
        """
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._pool is None or not self._pool.active:
                self._stop()
                self._pool = _new_pool(self._count)
            self._running.add(future := self._pool.schedule(function, args))
        try:
            return future.result()
        finally:
            with self._lock:
                self._running.discard(future)
                self._timer.cancel()
                if not self._running and not self._is_closed:
                    self._timer = threading.Timer(IDLE_SECONDS, self._stop_if_idle)
                    self._timer.daemon = True
                    self._timer.start()

    def close(self) -> None:
        """End every process, and with it any call in progress."""
        with self._lock:
            self._is_closed = True
            self._timer.cancel()
            for future in self._running:
                future.cancel()
            self._stop()

    def _stop_if_idle(self) -> None:
        with self._lock:
            if not self._running:
                self._stop()

    def _stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def _new_pool(count: int) -> pebble.ProcessPool:
    # A Dask worker is a daemon, which may have no children. Ours end with it all the same.
    multiprocessing.current_process().daemon = False
    # Or else an author's `select.py`, in the current folder, would hide Python's own from them.
    os.environ["PYTHONSAFEPATH"] = "1"
    context: Any = multiprocessing.get_context("spawn")
    return pebble.ProcessPool(count, initializer=_prepare, context=context)


def _prepare() -> None:
    os.dup2(2, 1)  # whatever a plugin prints goes to standard error
    if hasattr(os, "setsid"):  # what a terminal sends to the command is for the command to handle
        os.setsid()

    def end_with_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
