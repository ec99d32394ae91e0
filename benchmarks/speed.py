"""Every speed target in one run, with Catanatron as the peer: python benchmarks/speed.py

The result is a Markdown table. docs/performance.md gives the method.
"""

from __future__ import annotations

import argparse
import importlib.metadata
import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

import commands
import engines

import meeplug

Row = tuple[str, str, str, str, str, bool]
HEADS = ("Measure", "Ours", "Against", "Ratio", "Target", "Met")


def playout_rows(seconds: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        extras = engines.one_card_plugins(Path(folder), 20)
        ours = {
            "Old World with the Rat, base cards": meeplug.load("old-world", ["horned-rat"]),
            "Old World with the Rat, Morrslieb cards": meeplug.load(
                "old-world", ["horned-rat"], {"cards": "morrslieb", "old-world-deck": "mixed"}
            ),
            "A Hunt with Swarms": meeplug.load("vampire-hunters", ["vh-swarms"]),
        }
        crowded = meeplug.load("old-world", ["horned-rat", *extras])
    playouts = [engines.peer_playout, *map(engines.our_playout, [*ours.values(), crowded])]
    peer, *rates, with_extras = engines.decision_rates(playouts, seconds)
    for name, rate in zip(ours, rates, strict=True):
        figures = (f"{rate:,.0f}", f"Catanatron {peer:,.0f}", f"{rate / peer:.2f}")
        yield f"{name}: decisions a second", *figures, "2 or more", rate >= 2 * peer
    cost = rates[0] / with_extras
    figures = (
        f"{1e6 / with_extras:.1f} µs",
        f"without them {1e6 / rates[0]:.1f} µs",
        f"{cost:.2f}",
    )
    yield "A decision with 20 more plugins of one card each", *figures, "under 1.10", cost < 1.1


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
    yield "`game.copy()` in mid-game", *figures, "0.5 or less", ours <= peer / 2
    growth = with_history / without
    figures = (f"{with_history:.1f} µs", f"with no history {without:.1f} µs", f"{growth:.2f}")
    actions = sum(len(game.history) for game in late) // len(late)
    yield f"`game.copy()` after {actions} actions", *figures, "flat (under 1.10)", growth < 1.1


def command_rows(games: int) -> Iterator[Row]:
    one, two = commands.simulate_seconds(games)
    figures = (f"{two:.1f} s", f"one worker {one:.1f} s", f"{one / two:.2f}")
    name = f"`simulate`, {games} greedy games on two workers (clock time)"
    yield name, *figures, "1.7 or more", one >= 1.7 * two
    few, many = commands.peak_megabytes(5 * games), commands.peak_megabytes(50 * games)
    for process, small, large in zip(("the command", "a worker"), few, many, strict=True):
        figures = (f"{large:.0f} MB", f"{5 * games:,} games {small:.0f} MB", f"{large / small:.2f}")
        name = f"Peak memory of {process}, {50 * games:,} random games"
        yield name, *figures, "flat (under 1.10), under 200 MB", large < min(1.1 * small, 200)
    listing, bare = commands.start_seconds()
    figures = (f"{listing:.2f} s", f"bare Python {bare:.2f} s", f"{listing / bare:.1f}")
    yield "`meeplug list` (clock time)", *figures, "under 0.4 s", listing < 0.4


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
        copy_rows(),
        command_rows(given.games) if given.games else (),
    ):
        for *cells, met in rows:
            print(f"| {' | '.join(map(str, cells))} | {'yes' if met else '**no**'} |", flush=True)


if __name__ == "__main__":
    main()
