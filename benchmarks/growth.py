"""How the calls that read or write a whole game grow with its length. Prints a Markdown table."""

import gc
import time
from collections.abc import Callable
from typing import Any

import meeplug
from meeplug import Game, Instead, Manifest, Random, hookimpl

LENGTHS = (2_000, 20_000)


class Endless:
    """Old World without its ending."""

    manifest = Manifest(id="endless", title="Endless", game="old-world")

    @hookimpl
    def replace_phase(self, phase: str) -> Instead | None:
        return Instead() if phase in ("end.check", "corruption", "old-world") else None


def played(rules: meeplug.Rules, decisions: int) -> Game:
    game, chance = rules.new_game(seed=1), Random(1)
    while game.decisions < decisions:
        assert game.decision is not None, game.result
        game.apply(chance.choice(game.decision.actions))
    return game


def seconds(call: Callable[..., object], *args: Any, **named: Any) -> float:
    gc.collect()
    start = time.process_time()
    call(*args, **named)
    return time.process_time() - start


def measured(plugin: Endless, decisions: int) -> dict[str, float]:
    rules = meeplug.load("old-world", [plugin])
    game = played(rules, decisions)
    return {
        "Playing it": seconds(played, rules, decisions),
        "`history`": seconds(lambda: game.history),
        "The first `log()`": seconds(game.log),
        "The first `dumps`": seconds(meeplug.dumps, played(rules, decisions)),
        "`dumps` again": seconds(meeplug.dumps, game),
        "`loads`": seconds(meeplug.loads, meeplug.dumps(game), plugins=[plugin]),
    }


def fastest(plugin: Endless) -> dict[str, list[float]]:
    """For each call, the best of three times at each length."""
    runs = [[measured(plugin, length) for length in LENGTHS] for _ in range(3)]
    return {name: [min(run[n][name] for run in runs) for n in (0, 1)] for name in runs[0][0]}


def main() -> None:
    plugin = Endless()
    measured(plugin, 200)  # imports, and fills the caches
    usual = fastest(plugin)
    gc.disable()  # a short game ends before Python's first full collection
    uncollected = fastest(plugin)
    print(f"| Call | {LENGTHS[0]:,} decisions | {LENGTHS[1]:,} | Ratio | With `gc` off |")
    print("|---|---|---|---|---|")
    for name, (short, long) in usual.items():
        ratios = f"{long / short:.1f} | {uncollected[name][1] / uncollected[name][0]:.1f}"
        print(f"| {name} | {short * 1e3:,.1f} ms | {long * 1e3:,.1f} ms | {ratios} |")


if __name__ == "__main__":
    main()
