"""Measuring the `meeplug` command from outside."""

import contextlib
import statistics
import subprocess
import sys
import time

import psutil

MEEPLUG = (sys.executable, "-m", "meeplug_workbench")
SIMULATE = (*MEEPLUG, "simulate", "old-world", "--with", "horned-rat", "--json")


def _seconds(*command: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def simulate_seconds(games: int) -> tuple[float, float]:
    """With one worker and with two. The order 1, 2, 2, 1 cancels a drift in the machine's speed."""
    a, b, c, d = (_seconds(*SIMULATE, "--games", str(games), "--jobs", jobs) for jobs in "1221")
    return (a + d) / 2, (b + c) / 2


def peak_megabytes(games: int) -> tuple[float, float]:
    """The most resident memory seen in the command's own process, and in its worker."""
    command = [*SIMULATE, "--games", str(games), "--bot", "random", "--jobs", "1"]
    own = worker = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                own = max(own, run.memory_info().rss)
                worker = max([worker, *(child.memory_info().rss for child in run.children())])
            time.sleep(0.02)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, command)
    return own / 1e6, worker / 1e6


def start_seconds() -> tuple[float, float]:
    """The median time of `meeplug list`, and of a Python that does nothing."""
    times = [(_seconds(*MEEPLUG, "list"), _seconds(sys.executable, "-c", "")) for _ in range(9)]
    listing, bare = map(statistics.median, zip(*times, strict=True))
    return listing, bare
