"""Random playouts under this checkout and under release 1, timed in turns in two processes."""

from __future__ import annotations

import contextlib
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASE_1 = "c22c009"
Selection = tuple[str, list[str], dict[str, str]]
# It uses only what release 1 has, and reports the CPU time of each game that it is asked for.
_PLAYER = """
import json, random, sys, time, meeplug
assert meeplug.__file__.startswith(sys.argv[1]), meeplug.__file__
rules = meeplug.load(*json.loads(sys.argv[2]))
for seed in map(int, sys.stdin):
    choose = random.Random(seed).choice
    started = time.process_time()
    game = rules.new_game(seed=seed)
    while game.decision:
        game.apply(choose(game.decision.actions))
    print(json.dumps([time.process_time() - started, game.decisions]), flush=True)
"""


@contextlib.contextmanager
def release_1() -> Iterator[Path]:
    """Its source, from this clone's history."""
    archive = subprocess.check_output(["git", "archive", RELEASE_1, "core", "plugins"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder)


@contextlib.contextmanager
def _player(source: Path, selection: Selection) -> Iterator[Callable[[int], list[float]]]:
    folders = [source / "core" / "src", *source.glob("plugins/*/src")]
    with subprocess.Popen(
        [sys.executable, "-c", _PLAYER, str(source), json.dumps(selection)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as child:

        def play(seed: int) -> list[float]:
            assert child.stdin is not None
            assert child.stdout is not None
            print(seed, file=child.stdin, flush=True)
            return list(json.loads(child.stdout.readline()))

        yield play


def decision_times(selection: Selection, seconds: float) -> tuple[float, float]:
    """CPU microseconds for a decision, now and in release 1, on the same seeds after a warm-up."""
    with release_1() as old, _player(ROOT, selection) as now, _player(old, selection) as then:
        spent, decisions, seed = [0.0, 0.0], [0.0, 0.0], 0
        for warm_up in range(10**6, 10**6 + 10):
            now(warm_up)
            then(warm_up)
        while min(spent) < seconds:
            for side in (0, 1) if seed % 2 else (1, 0):
                taken, made = (now, then)[side](seed)
                spent[side] += taken
                decisions[side] += made
            seed += 1
    return 1e6 * spent[0] / decisions[0], 1e6 * spent[1] / decisions[1]
