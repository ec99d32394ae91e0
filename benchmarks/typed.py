"""The commands' rows for `waits.py`: each is typed under both releases, in turns."""

import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

# Later ones use what earlier ones have written. `{n}` is the size: 1 or 10.
COMMANDS = (
    "--version",
    "list",
    "new out-spring --game old-world",
    "schema old-world",
    "content old-world --with cards{n}.toml",
    "diff old-world --from none.toml --to cards{n}.toml",
    "play old-world --bot random --seed 1 --stop-after {n}0 --save game{n}.json",
    "resume game{n}.json --bot random --stop-after 1",
    "replay game{n}.json",
    "explain game{n}.json --log",
    "trace game{n}.json --answered",
    "advise game{n}.json",
    "position game{n}.json",
    "check scenarios{n}",
    "verify vampire-hunters --games {n}",
    "simulate old-world --bot random --jobs 1 --games {n}0 --journal out",
    "compare old-world --adding horned-rat --bot random --jobs 1 --games {n}0",
    "impact old-world --owner khorne --bot random --jobs 1 --games {n}0",
    "report run{n}.journal --report out.html",
    "rpc",
    "print old-world --with cards{n}.toml --plugin cards{n} --pdf out.pdf",
    "site old-world --with cards{n}.toml --out out",
)
# The last release has none of these.
NEW_COMMANDS = (
    "show game{n}.json --svg out.svg",
    "tune old-world --owner khorne --bot random --second-bot none --jobs 1 --games {sixties}"
    " --keep-going --out out.toml",
    "install named{n}.toml",
)
CARD = """
[add.chaos-card.card-{}]
owner = "khorne"
cost = 1
effects = [{{ effect = "gain-vp", amount = 1 }}]
"""
SCENARIO = Path(__file__).with_name("scenario.toml")
REQUEST = b'{"jsonrpc": "2.0", "id": 1, "method": "game.new", "params": {"game": "old-world"}}'
SIZES = (1, 10)
Row = tuple[str, Sequence[Sequence[float]]]  # for each size, seconds now and, if it ran, then


def run(python: Path, words: str, folder: Path) -> float:
    """The seconds that a command takes, by the clock."""
    for old in folder.glob("out*"):
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    command, started = [str(python.with_name("meeplug")), *words.split()], time.perf_counter()
    subprocess.run(command, cwd=folder, input=REQUEST, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def write_packs(folder: Path) -> None:
    """Write a pack of ten cards for each size."""
    for size in SIZES:
        (folder / f"cards{size}.toml").write_text("".join(map(CARD.format, range(10 * size))))


def _write_inputs(python: Path, folder: Path) -> None:
    write_packs(folder)
    (folder / "none.toml").write_text(CARD.format(0))
    for size in SIZES:
        cards = (folder / f"cards{size}.toml").read_text()
        (folder / f"named{size}.toml").write_text(f'pack.game = "old-world"\n{cards}')
        (scenarios := folder / f"scenarios{size}").mkdir()
        for number in range(10 * size):
            shutil.copy(SCENARIO, scenarios / f"{number}.toml")
        games = f"--games {size}0 --journal run{size}.journal"
        run(python, f"simulate old-world --bot random --jobs 1 {games}", folder)


def rows(pythons: Sequence[Path], runs: int) -> Iterator[Row]:
    """Each time is the median of some `runs`. Each release has a folder of its own."""
    with tempfile.TemporaryDirectory() as now, tempfile.TemporaryDirectory() as then:
        sides = list(zip(pythons, map(Path, (now, then)), strict=True))
        for python, folder in sides:
            _write_inputs(python, folder)
        for words in (*COMMANDS, *NEW_COMMANDS):
            found, able = [], sides[:1] if words in NEW_COMMANDS else sides
            for typed in dict.fromkeys(words.format(n=size, sixties=60 * size) for size in SIZES):
                times = [
                    [run(python, typed, folder) for python, folder in able] for _ in range(runs)
                ]
                found.append([statistics.median(each) for each in zip(*times, strict=True)])
            yield f"`meeplug {words.split()[0]}`", found
