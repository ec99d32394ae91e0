"""How strong the bots are in Old World: python benchmarks/bots.py [--jobs N]

Each power in turn gets the stronger bot. The result is a Markdown table.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import releases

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


def against_last_release(bot: str, games: int, jobs: int) -> str:
    def some(first: int) -> list[tuple[bool, float]]:
        seeds = range(first * games // jobs, (first + 1) * games // jobs)
        return releases.match((GAME[0], list(GAME[2:]), {}), bot, seeds)

    with ThreadPoolExecutor(jobs) as threads:
        results = [result for part in threads.map(some, range(jobs)) for result in part]
    won, even = rate(sum(won for won, _ in results), games), sum(s for _, s in results) / games
    return (
        f"One `{bot}` seat among four of {releases.NAME}'s wins {won.value:.1%} "
        f"of {games:,} games ({won.low:.1%} to {won.high:.1%}), where an even share is {even:.1%}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--greedy-games", type=int, default=100, help="for each power")
    parser.add_argument("--search-games", type=int, default=40, help="for each power")
    parser.add_argument("--release-games", type=int, default=500, help=f"against {releases.NAME}")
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
    if given.release_games:
        workers = int(given.jobs or os.cpu_count() or 1)
        print(f"\n{against_last_release('greedy', given.release_games, workers)}")


if __name__ == "__main__":
    main()
