"""Plays for `releases.py`, with only what both releases have. A task gives seconds and units."""

import functools
import json
import random
import sys
import time
from typing import Any

import waiting

import meeplug
from meeplug import kit
from meeplug_workbench import bots as shipped_bots

SOURCE, SELECTION = sys.argv[1], json.loads(sys.argv[2])
RULES = meeplug.load(*SELECTION)
GAMES: list[meeplug.Game] = []


def playout(seed: int) -> tuple[float, int]:
    choose, started = random.Random(seed).choice, time.process_time()
    game = RULES.new_game(seed=seed)
    while game.decision:
        game.apply(choose(game.decision.actions))
    return time.process_time() - started, game.decisions


def bots(seed: int, name: str, seats: int) -> tuple[float, int]:
    """One game, of which only the decisions of so many seats are timed; the rest are greedy's."""
    game, spent = RULES.new_game(seed=seed), 0.0
    timed = (game.seats * 2)[seed % len(game.seats) :][:seats]
    while game.decision:
        is_timed, started = game.decision.seat in timed, time.process_time()
        game.apply(decide(name if is_timed else "greedy", game))
        spent += (time.process_time() - started) * is_timed
    return spent, 1


@functools.cache
def _environment(lean: bool) -> Any:
    from meeplug_workbench.pettingzoo import env

    return env(*SELECTION, gauges=not lean)


def steps(seed: int, lean: bool = False) -> tuple[float, int]:
    """One PettingZoo episode, with an observation for each step. Choosing is not timed."""
    table, choose, spent, count = _environment(lean), random.Random(seed).choice, 0.0, 0
    started = time.process_time()
    table.reset(seed=seed)
    for _ in table.agent_iter():
        seen, _, terminated, truncated, _ = table.last()
        spent += time.process_time() - started
        action = None if terminated or truncated else choose(seen["action_mask"].nonzero()[0])
        started, count = time.process_time(), count + 1
        table.step(action)
    return spent, count


def _standing() -> dict[str, Any]:
    game = GAMES[0]
    to_act, winners = game.decision and game.decision.seat, game.result and game.result.winners
    return {"seats": game.seats, "to_act": to_act, "winners": winners}


def start(seed: int) -> dict[str, Any]:
    GAMES[:] = [RULES.new_game(seed=seed)]
    return _standing()


def decide(name: str, game: meeplug.Game | None = None) -> str:
    return shipped_bots.get(name, RULES).decide(game or GAMES[0])


def apply(action: str) -> dict[str, Any]:
    GAMES[0].apply(action)
    return _standing()


if __name__ == "__main__":
    for module in (meeplug, kit, shipped_bots):
        assert str(module.__file__).startswith(SOURCE), module.__file__
    for line in sys.stdin:
        task, *given = json.loads(line)
        print(json.dumps((vars(waiting) | globals())[task](*given)), flush=True)
