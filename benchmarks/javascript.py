"""The rows for `waits.py` that run in WebAssembly: the npm package, and a site in Chromium."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import static_site
import typed

SCRIPT = Path(__file__).with_name("engine.mjs")


def _install_package(source: Path, python: Path, folder: Path) -> None:
    env = os.environ | {"MEEPLUG_PYTHON": str(python)}
    pack = ["npm", "pack", "--silent", "--pack-destination", str(folder)]
    tarball = subprocess.check_output(pack, cwd=source / "js", env=env, text=True).strip()
    (folder / "package.json").write_text("{}")
    subprocess.run(["npm", "install", "--silent", f"./{tarball}"], cwd=folder, check=True)
    shutil.copy(SCRIPT, folder)


def _engine_times(folder: Path) -> list[float]:
    """Seconds for the start, and for a move of each size of game."""
    command = ["node", SCRIPT.name, *(str(10 * size) for size in typed.SIZES)]
    return list(json.loads(subprocess.check_output(command, cwd=folder)))


def package_rows(sources: Sequence[Path], pythons: Sequence[Path], runs: int) -> list[typed.Row]:
    """The package is made from each source, and installed in an empty folder."""
    with tempfile.TemporaryDirectory() as now, tempfile.TemporaryDirectory() as then:
        folders = [Path(now), Path(then)]
        for side in zip(sources, pythons, folders, strict=True):
            _install_package(*side)
        turns = [list(map(_engine_times, folders)) for _ in range(runs)]
    new, old = (
        map(statistics.median, zip(*side, strict=True)) for side in zip(*turns, strict=True)
    )
    start, *moves = zip(new, old, strict=True)
    return [("The npm package's start", [start]), ("A move through the npm package", moves)]


def site_rows(pythons: Sequence[Path], runs: int) -> Iterator[typed.Row]:
    """From the address to the set-up form, of a site with a small or a large pack."""

    def start(python: Path, size: int) -> float:
        with tempfile.TemporaryDirectory() as name:
            typed.write_packs(folder := Path(name))
            typed.run(python, f"site old-world --with cards{size}.toml --out out", folder)
            with static_site.opened(folder / "out", runs) as (_, seconds):
                return seconds

    now, then = pythons
    yield "A site's start", [(start(now, size), start(then, size)) for size in typed.SIZES]
