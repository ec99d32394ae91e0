"""How often `tune` hits its target, on made-up games: python benchmarks/tuning.py

A made-up power has 60 numbers, of which a few matter much. Its truth is known, and no game is
played. The result is a Markdown table.
"""

import argparse
import contextlib
import random
import sqlite3
import statistics
from statistics import NormalDist

from meeplug_workbench._lab.about import About, Edits, Goal, Number, Side
from meeplug_workbench._lab.journal import SCHEMA, Journal
from meeplug_workbench._lab.playing import Outcome
from meeplug_workbench._lab.stages import stages
from meeplug_workbench._lab.tuning import SIDES, Tuning, tuned
from meeplug_workbench._lab.watching import Details

SEATS, TARGET = ("red", "blue"), 0.2
SPREAD, LUCK = 14, 5  # of a margin, and of the margin that is needed to win
WORTHS = [-24, 9, -7, 5, 4, -4, 3, 3, -3, 2, -2, 2, *[1, -1] * 9, *[0] * 30]
NUMBERS = tuple(
    Number(f"card.c{n}.cost", f"C{n}", "cost {}", 3, 1, 1, 6) for n in range(len(WORTHS))
)
SIDE = Side("made-up", "Made up", "made-up", [], {}, dict.fromkeys(SEATS, ""), 2, {}, [], "", True)
WINNING = NormalDist(0, (SPREAD**2 + LUCK**2) ** 0.5)


def mean_margin(rate: float, edits: Edits) -> float:
    """With no edit, the power wins at this `rate`. Each further step is worth less."""
    worths = dict(zip((number.path for number in NUMBERS), WORTHS, strict=True))
    moved = (worths[path] * (value - 3) / abs(value - 3) ** 0.25 for path, value in edits)
    return WINNING.inv_cdf(rate) + sum(moved)


def run(rate: float, seed: int, games: int = 600) -> Tuning:
    """Run the stages of `tune`, with chance in place of the games."""
    chance, about = (
        random.Random(seed),
        About("tune", [SIDE] * len(SIDES), [], goal=Goal("red", TARGET, 4, NUMBERS)),
    )
    seeds = range(seed * games, (seed + 1) * games)
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        for statement in SCHEMA:
            database.execute(statement)
        journal = Journal(database, about, seeds)
        for stage in stages(journal, keep_going=False):
            for side, own, edits in stage:
                margin = chance.gauss(mean_margin(rate, edits), SPREAD)
                winner = SEATS[margin < chance.gauss(0, LUCK)]
                details = Details(margins={"red": margin, "blue": -margin})
                journal.record(side, Outcome(own, SEATS, (winner,), details=details, edits=edits))
        return tuned(journal)


def row(rate: float, runs: int) -> str:
    found = [run(rate, seed) for seed in range(runs)]
    ends = [WINNING.cdf(mean_margin(rate, tuple((e.path, e.new) for e in f.edits))) for f in found]
    truths = dict(zip((number.path for number in NUMBERS), WORTHS, strict=True))
    cells = [
        f"{rate:.0%}",
        f"{sum(not each.edits for each in found) / runs:.0%}",
        f"{sum(abs(end - TARGET) <= 0.05 for end in ends) / runs:.0%}",
        f"{statistics.fmean(len(each.edits) for each in found):.1f}",
        f"{statistics.fmean(each.games for each in found):.0f}",
        f"{sum(any(p.worth.excludes(truths[p.path]) for p in f.prices) for f in found) / runs:.0%}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    runs = parser.parse_args().runs
    print("| Wins before | Proposes nothing | Within 5 points | Edits | Games | Any price wrong |")
    print("|---|---|---|---|---|---|")
    for rate in (0.02, 0.08, 0.2, 0.3, 0.45, 0.7):
        print(row(rate, runs), flush=True)


if __name__ == "__main__":
    main()
