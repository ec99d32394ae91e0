"""This checkout beside the last release, each in a process of its own, which take turns."""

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
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
NAME, COMMIT = "release 0.2", "71f996a"
Selection = tuple[str, list[str], dict[str, str]]
Player = Callable[..., Any]


@contextlib.contextmanager
def last_release() -> Iterator[Path]:
    """Its source, from this clone's history."""
    command = ["git", "archive", COMMIT]
    archive = subprocess.check_output(command, cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder)


@contextlib.contextmanager
def installed(source: Path) -> Iterator[Path]:
    """The Python of a new environment, with that source's games and nothing else, as a user has."""
    packages = [*source.glob("core"), *source.glob("toolkit"), *source.glob("plugins/*")]
    packages.append(source / "workbench[print]")  # release 0.2 needs that extra
    uv = [sys.executable, "-m", "uv", "--quiet"]
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
        flags = ["--python", str(python), "--no-sources", "--reinstall", "--compile-bytecode"]
        subprocess.run([*uv, "pip", "install", *flags, *map(str, packages)], check=True)
        yield python


@contextlib.contextmanager
def player(source: Path, selection: Selection) -> Iterator[Player]:
    """Calls the functions of `player.py`, under the meeplug in that folder."""
    folders = [*source.glob("*/src"), *source.glob("plugins/*/src")]
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("player.py"), source, json.dumps(selection)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as child:

        def call(*request: Any) -> Any:
            assert child.stdin is not None
            assert child.stdout is not None
            print(json.dumps(request), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        yield call


def times(
    selection: Selection, seconds: float, task: str, *given: Any, most: int = 10**6
) -> tuple[float, float]:
    """CPU seconds for each unit of a task, now and in the last release, on up to `most` seeds."""
    with last_release() as old, player(ROOT, selection) as now, player(old, selection) as then:
        spent, units, seed = [0.0, 0.0], [0.0, 0.0], 0
        for side in (now, then):  # to warm up
            seed, warm = 10**6, 0.0
            while warm < min(seconds, 0.4) and seed < 10**6 + most // 4:
                warm, seed = warm + side(task, seed, *given)[0], seed + 1
        seed = 0
        while min(spent) < seconds and seed < most:
            for turn in (0, 1) if seed % 2 else (1, 0):
                taken, done = (now, then)[turn](task, seed, *given)
                spent[turn] += taken
                units[turn] += done
            seed += 1
    return spent[0] / units[0], spent[1] / units[1]


def match(selection: Selection, bot: str, seeds: range) -> list[tuple[bool, float]]:
    """One seat, each in turn, has today's bot and the others the last release's.

    Gives for each game whether it won, and what an even share of that game's wins would be.
    """
    results = []
    with last_release() as old, player(ROOT, selection) as now, player(old, selection) as then:
        for seed in seeds:
            state, _ = now("start", seed), then("start", seed)
            own = state["seats"][seed % len(state["seats"])]
            while state["to_act"]:
                action = (now if state["to_act"] == own else then)("decide", bot)
                state, other = now("apply", action), then("apply", action)
                assert state == other, f"the releases play seed {seed} differently"
            results.append((own in state["winners"], len(state["winners"]) / len(state["seats"])))
    return results
