"""Playing on a Dask cluster. Each of its threads drives one worker process, as ours do."""

import contextlib
import logging
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from meeplug import SelectionError

from .._extras import extra_command
from .errors import LabError
from .jobs import Job, Setup
from .playing import Outcome
from .worker_pool import Executor, WorkerPool

CONNECT_SECONDS = 5
WAIT_SECONDS = 60  # for a worker, when the cluster has none
_ADVICE = "install the same versions on every worker"
_pools: dict[str, WorkerPool] = {}  # on each Dask worker, by run


def _pool(run: str, timeout: float, threads: int) -> WorkerPool:
    if run not in _pools:
        _pools.setdefault(run, WorkerPool(threads, timeout))
    return _pools[run]


def _check(run: str, timeout: float, setups: tuple[Setup, ...], dask_worker: Any) -> None:
    for setup in setups:
        _pool(run, timeout, dask_worker.state.nthreads).check(setup)


def _play(run: str, timeout: float, setup: Setup, seed: int) -> Outcome:
    from distributed import get_worker

    return _pool(run, timeout, get_worker().state.nthreads).play(setup, seed)


def _close(run: str) -> None:
    _pool(run, 0, 1).close()


class _Cluster:
    def __init__(self, client: Any, address: str, timeout: float) -> None:
        self._client, self._address, self._timeout = client, address, timeout
        self._run = uuid.uuid4().hex
        self._threads = 0
        self._counted = self._last_seen = time.monotonic()

    def check(self, job: Job) -> None:
        """Refuse the workers that are there now. One that joins later checks itself."""
        answers = self._client.run(_check, self._run, self._timeout, job.setups, on_error="return")
        for worker, answer in sorted(answers.items()):
            if isinstance(answer, Exception):
                raise LabError(f"the worker {worker} is refused: {answer}; {_ADVICE}")

    def submit(self, setup: Setup, seed: int) -> Future[Outcome]:
        result = Future[Outcome]()
        task = self._client.submit(_play, self._run, self._timeout, setup, seed, pure=False)
        task.add_done_callback(lambda task: self._settle(task, seed, result))
        return result

    def _settle(self, task: Any, seed: int, result: Future[Outcome]) -> None:
        from distributed import KilledWorker

        try:
            result.set_result(task.result())
        except KilledWorker:
            result.set_result(Outcome(seed, error="each Dask worker that played it was lost"))
        except LabError as error:
            result.set_exception(LabError(f"a new worker is refused: {error}; {_ADVICE}"))
        except SelectionError as error:
            result.set_exception(error)
        except BaseException as error:  # a cancelled task, too
            result.set_exception(self.failure(error))

    def width(self) -> int:
        now = time.monotonic()
        if not self._threads or now > self._counted + 1:
            if self._client.status != "running":
                raise self.failure("the connection was lost")
            self._threads, self._counted = sum(self._client.nthreads().values()), now
        if self._threads:
            self._last_seen = now
        elif now > self._last_seen + WAIT_SECONDS:
            raise LabError(f"{self._address} has had no worker for {WAIT_SECONDS} s; start one")
        return max(self._threads, 1)

    def close(self) -> None:
        if self._client.status == "running":
            self._client.run(_close, self._run, on_error="ignore")

    def failure(self, cause: object) -> LabError:
        return LabError(
            f"the cluster at {self._address} failed: {cause}; "
            "check that it is running, with the workbench installed on the scheduler and workers"
        )


@contextlib.contextmanager
def cluster_pool(address: str, job: Job, timeout: float) -> Iterator[Executor]:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise LabError(f"--scheduler needs Dask; run: {extra_command('dask')}") from None
    # Dask, Tornado and asyncio each log tracebacks for a lost scheduler, even as the process exits.
    logging.disable(logging.ERROR)
    try:
        # Checked first: a `Client` that is given a malformed address cannot even be closed.
        if not 0 < get_address_host_port(address)[1] < 2**16:
            raise ValueError("there is no such port")
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise LabError(
            f"no Dask scheduler answers at {address!r} ({error}); "
            "give the address that `dask scheduler` prints, such as tcp://HOST:8786"
        ) from None
    cluster = _Cluster(client, address, timeout)
    with client:
        try:
            cluster.check(job)
            yield Executor(cluster.submit, cluster.width)
        except OSError as error:
            raise cluster.failure(error) from None
        finally:
            with contextlib.suppress(OSError):
                cluster.close()
