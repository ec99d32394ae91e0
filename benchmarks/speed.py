"""Speed and memory in one run, beside Catanatron and the last release: python benchmarks/speed.py

The result is a Markdown table. docs/performance.md gives the method.
"""

import argparse
import importlib.metadata
import itertools
import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

import commands
import engines
import releases

import meeplug

Row = tuple[str, str, str, str]
HEADS = ("Measure", "Ours", "Against", "Ratio")
_MORRSLIEB = {"cards": "morrslieb", "old-world-deck": "mixed"}
SELECTIONS: dict[str, releases.Selection] = {
    "Old World with the Rat, base cards": ("old-world", ["horned-rat"], {}),
    "Old World with the Rat, Morrslieb cards": ("old-world", ["horned-rat"], _MORRSLIEB),
    "A Hunt with Swarms": ("vampire-hunters", ["vh-swarms"], {}),
}


def playout_rows(seconds: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        extras = engines.one_card_plugins(Path(folder), 20)
        ours = {name: meeplug.load(*selection) for name, selection in SELECTIONS.items()}
        crowded = meeplug.load("old-world", ["horned-rat", *extras])
    playouts = [engines.peer_playout, *map(engines.our_playout, [*ours.values(), crowded])]
    peer, *rates, with_extras = engines.decision_rates(playouts, seconds)
    for name, rate in zip(ours, rates, strict=True):
        figures = (f"{rate:,.0f}", f"Catanatron {peer:,.0f}", f"{rate / peer:.2f}")
        yield f"{name}: decisions a second", *figures
    cost = rates[0] / with_extras
    figures = (
        f"{1e6 / with_extras:.1f} µs",
        f"without them {1e6 / rates[0]:.1f} µs",
        f"{cost:.2f}",
    )
    yield "A decision with 20 more plugins of one card each", *figures


def release_rows(seconds: float) -> Iterator[Row]:
    for name, selection in SELECTIONS.items():
        now, then = (1e6 * each for each in releases.times(selection, seconds, "playout"))
        yield (
            f"{name}: a decision",
            f"{now:.1f} µs",
            f"{releases.NAME} {then:.1f} µs",
            f"{now / then:.2f}",
        )


def bot_rows(seconds: float) -> Iterator[Row]:
    selection = next(iter(SELECTIONS.values()))
    for name, bot, seats in (
        ("A game of five `greedy` seats", "greedy", 5),
        ("One `search` seat's share of a game", "search", 1),
    ):
        now, then = releases.times(selection, 2 * seconds, "bots", bot, seats)
        yield name, f"{now:.2f} s", f"{releases.NAME} {then:.2f} s", f"{now / then:.2f}"


def agent_rows(seconds: float) -> Iterator[Row]:
    for (name, selection), lean in itertools.product(SELECTIONS.items(), (False, True)):
        now, then = (1 / each for each in releases.times(selection, seconds, "steps", lean))
        figures = (f"{now:,.0f}", f"{releases.NAME} {then:,.0f}", f"{now / then:.2f}")
        yield f"{name}: PettingZoo steps a second{', with `gauges=False`' * lean}", *figures


def copy_rows() -> Iterator[Row]:
    rules = meeplug.load("old-world", ["horned-rat"])
    seeds = range(10)
    # Copies, as those without history are: a dict that was just copied is quicker to copy again.
    late = [engines.our_position(rules, seed, 0.95).copy() for seed in seeds]
    peer, ours, with_history, without = engines.copy_times(
        [
            [engines.peer_position(seed) for seed in seeds],
            [engines.our_position(rules, seed, 0.5) for seed in seeds],
            late,
            list(map(engines.without_history, late)),
        ]
    )
    figures = (f"{ours:.1f} µs", f"Catanatron {peer:.1f} µs", f"{ours / peer:.2f}")
    yield "`game.copy()` in mid-game", *figures
    growth = with_history / without
    figures = (f"{with_history:.1f} µs", f"with no history {without:.1f} µs", f"{growth:.2f}")
    actions = sum(len(game.history) for game in late) // len(late)
    yield f"`game.copy()` after {actions} actions", *figures


def command_rows(games: int) -> Iterator[Row]:
    one, two = commands.simulate_seconds(games)
    figures = (f"{two:.1f} s", f"one worker {one:.1f} s", f"{one / two:.2f}")
    name = f"`simulate`, {games} greedy games on two workers (clock time)"
    yield name, *figures
    few, many = commands.peak_megabytes(5 * games), commands.peak_megabytes(50 * games)
    for process, small, large in zip(("the command", "a worker"), few, many, strict=True):
        figures = (f"{large:.0f} MB", f"{5 * games:,} games {small:.0f} MB", f"{large / small:.2f}")
        name = f"Peak memory of {process}, {50 * games:,} random games"
        yield name, *figures
    listing, bare = commands.start_seconds()
    figures = (f"{listing:.2f} s", f"bare Python {bare:.2f} s", f"{listing / bare:.1f}")
    yield "`meeplug list` (clock time)", *figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=6, help="of CPU for each kind of playout")
    parser.add_argument("--games", type=int, default=40, help="for the commands; 0 skips them")
    given = parser.parse_args()
    peer = importlib.metadata.version("catanatron")
    print(
        f"Python {platform.python_version()}, Catanatron {peer}, "
        f"{os.cpu_count()} cores ({platform.system()} {platform.machine()}).\n"
    )
    print(f"| {' | '.join(HEADS)} |\n{'|---' * len(HEADS)}|")
    for rows in (
        playout_rows(given.seconds),
        release_rows(given.seconds),
        bot_rows(given.seconds),
        agent_rows(given.seconds / 2),
        copy_rows(),
        command_rows(given.games) if given.games else (),
    ):
        for cells in rows:
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
