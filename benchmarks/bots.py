"""How strong the bots are in Old World: python benchmarks/bots.py [--jobs N]

Each power in turn gets the stronger bot. The result is a Markdown table.
"""

from __future__ import annotations

import argparse
import json
import resource
import subprocess
import sys
from typing import Any

import meeplug
from meeplug_workbench._lab.intervals import rate

GAME = ("old-world", "--with", "horned-rat")


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def simulate(*words: str) -> Any:
    command = [sys.executable, "-m", "meeplug_workbench", "simulate", *GAME, "--json", *words]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def row(bot: str, others: str, powers: tuple[str, ...], games: int, jobs: list[str]) -> str:
    wins, even, started = [], 0.0, cpu_seconds()
    for number, power in enumerate(powers):
        seeds = ("--games", str(games), "--seed", str(number * games))
        found = simulate(*seeds, "--bot", others, "--bot", f"{power}={bot}", *jobs)
        wins.append(found["wins"][power])
        even += found["even_share"] / len(powers)
    played = games * len(powers)
    won = rate(sum(wins), played)
    cells = (
        f"`{bot}`",
        f"`{others}`",
        f"{played:,}",
        *(f"{count / games:.0%}" for count in wins),
        f"**{won.value:.1%}** ({won.low:.1%} to {won.high:.1%})",
        f"{even:.1%}",
        f"{(cpu_seconds() - started) / played:.2f} s",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--greedy-games", type=int, default=100, help="for each power")
    parser.add_argument("--search-games", type=int, default=40, help="for each power")
    parser.add_argument("--jobs", help="worker processes; by default one for each core")
    given = parser.parse_args()
    rules = meeplug.load(GAME[0], GAME[2:])
    jobs = ["--jobs", given.jobs] if given.jobs else []
    heads = ("One seat", "The others", "Games", *map(rules.title, rules.seats))
    heads += ("Wins (95% interval)", "Even share", "CPU a game")
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for bot, others, games in (
        ("greedy", "random", given.greedy_games),
        ("search", "greedy", given.search_games),
    ):
        if games:
            print(row(bot, others, rules.seats, games, jobs), flush=True)


if __name__ == "__main__":
    main()
