"""All that users wait for, beside the last release, in one run: python benchmarks/waits.py

Each is timed on a small input, and on one ten times as large. The result is a Markdown table.
"""

from __future__ import annotations

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import releases

SELECTION: releases.Selection = ("old-world", ["horned-rat"], {})
CALLS = {
    "ask_board": "A question about a host's board, of 40 pieces or 400",
    "ask_written": "A question about a written position, with its piles and events",
    "kept_board": "A change and a question, on a kept board",
    "kept_written": "A change and a question, on a kept written position",
    "move": "A move through the service, saved to disk",
    "first_log": "The first `log()`",
    "view": "`view`",
    "load_save": "`loads`",
}
# `{n}` is the size, and the pack has ten cards for each.
COMMANDS = (
    "--version",
    "list",
    "content old-world --with cards{n}.toml",
    "play old-world --bot random --seed 1 --stop-after {n}0",
    "simulate old-world --bot random --jobs 1 --games {n}0",
    "verify vampire-hunters --games {n}",
    "print old-world --with cards{n}.toml --plugin cards{n} --pdf OUT.pdf",
)
Row = tuple[str, list[tuple[float, float]]]  # seconds now and then, for each size


def calls(seconds: float) -> Iterator[Row]:
    for task, name in CALLS.items():
        yield name, [releases.times(SELECTION, seconds, task, size, most=12) for size in (1, 10)]


def _run(source: Path, words: str, folder: Path) -> float:
    paths = [*source.glob("*/src"), *source.glob("plugins/*/src")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    command = [sys.executable, "-m", "meeplug_workbench", *words.split()]
    (folder / "OUT.pdf").unlink(missing_ok=True)
    started = time.perf_counter()
    subprocess.run(command, env=env, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def commands(runs: int) -> Iterator[Row]:
    """In clock time. The first run of each, which compiles its modules, is left out."""
    with releases.last_release() as old, tempfile.TemporaryDirectory() as name:
        folder, card = Path(name), '[add.chaos-card.card-{}]\nowner = "khorne"\ncost = 1\n'
        for size in (1, 10):
            (folder / f"cards{size}.toml").write_text("".join(map(card.format, range(10 * size))))
        for words in COMMANDS:
            found = []
            for typed in dict.fromkeys(words.format(n=size) for size in (1, 10)):
                turns = itertools.islice(itertools.cycle([releases.ROOT, old]), 2 * runs + 2)
                times = [_run(source, typed, folder) for source in turns][2:]
                found.append((statistics.median(times[::2]), statistics.median(times[1::2])))
            yield f"`meeplug {words.split()[0]}`", found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each call and size")
    parser.add_argument("--runs", type=int, default=3, help="of each command and size")
    given = parser.parse_args()
    faster = f"Times as fast as {releases.NAME}"
    print(f"| Wait | Small | {faster} | Large | {faster} | Growth |\n{'|---' * 6}|")
    for name, sizes in itertools.chain(calls(given.seconds), commands(given.runs)):
        cells = [
            cell for now, then in sizes for cell in (f"{now * 1e3:,.2f} ms", f"{then / now:.1f}")
        ]
        rest = [f"{sizes[1][0] / sizes[0][0]:.1f}"] if sizes[1:] else ["", "", ""]
        print(f"| {' | '.join([name, *cells, *rest])} |", flush=True)


if __name__ == "__main__":
    main()
