"""Random playouts and copies, ours and Catanatron's, timed in turns in one process."""

import itertools
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import catanatron

import meeplug

Playout = Callable[[int], int]  # from a seed, to the number of decisions with several options
_PEER_TURN_LIMIT = 1000  # where Catanatron's own `Game.play` gives up
_ONE_CARD = '''
from attrs import frozen
from meeplug import Add, Effect, Manifest, hookimpl

manifest = Manifest(id="extra-{n}", title="Extra {n}", game="old-world", data=["extra-{n}.toml"])

@frozen(kw_only=True)
class Taint{n}(Effect):
    """Counts for one more corruption here."""

    @hookimpl
    def corruption_contribution(self, source, game, area, seat):
        return Add(1) if (area, seat) == (source.area, source.owner) else None
'''
_ITS_DATA = """
[add.chaos-card.extra-{n}]
owner = "{owner}"
cost = 1
effects = ["taint{n}"]
"""


def one_card_plugins(folder: Path, count: int) -> list[Path]:
    """Expansions that each add a card with an effect of their own, for each power in turn."""
    owners = itertools.cycle(meeplug.load("old-world", ["horned-rat"]).seats)
    for n in range(count):
        (folder / f"extra-{n}.py").write_text(_ONE_CARD.format(n=n))
        (folder / f"extra-{n}.toml").write_text(_ITS_DATA.format(n=n, owner=next(owners)))
    return sorted(folder.glob("*.py"))


def our_playout(rules: meeplug.Rules) -> Playout:
    def play(seed: int) -> int:
        game, choose, choices = rules.new_game(seed=seed), random.Random(seed).choice, 0
        while (decision := game.decision) is not None:
            choices += len(decision.actions) > 1
            game.apply(choose(decision.actions))
        return choices

    return play


def _peer_game(seed: int) -> Any:
    # It takes a seed of 0 to mean none.
    return catanatron.Game([catanatron.RandomPlayer(c) for c in catanatron.Color], seed=seed + 1)


def _goes_on(game: Any) -> bool:
    return game.winning_color() is None and game.state.num_turns < _PEER_TURN_LIMIT


def peer_playout(seed: int) -> int:
    game, choices = _peer_game(seed), 0
    while _goes_on(game):
        choices += len(game.state.playable_actions) > 1
        game.play_tick()
    return choices


def decision_rates(playouts: Sequence[Playout], seconds: float) -> list[float]:
    """Decisions a CPU second. Whichever has had the least time plays next, so all meet the same
    machine. Each first warms up on games that are not counted."""
    for playout, seed in itertools.product(playouts, range(10**6, 10**6 + 5)):
        playout(seed)
    spent, games, choices = [0.0] * len(playouts), [0] * len(playouts), [0] * len(playouts)
    while min(spent) < seconds:
        turn, started = spent.index(min(spent)), time.process_time()
        choices[turn] += playouts[turn](games[turn])
        spent[turn] += time.process_time() - started
        games[turn] += 1
    return [count / taken for count, taken in zip(choices, spent, strict=True)]


def our_position(rules: meeplug.Rules, seed: int, part: float) -> meeplug.Game:
    """A random game, that `part` of the way through."""
    game, choose = rules.new_game(seed=seed), random.Random(seed).choice
    while game.decision is not None:
        game.apply(choose(game.decision.actions))
    return game.at(int(part * game.decisions))


def without_history(game: meeplug.Game) -> meeplug.Game:
    twin = game.copy()
    with twin.editing():  # an edit starts the history anew
        return twin


def peer_position(seed: int) -> Any:
    """A random game, half of the way through."""
    game, copies = _peer_game(seed), []
    while _goes_on(game):
        copies.append(game.copy())
        game.play_tick()
    return copies[len(copies) // 2]


def copy_times(groups: Sequence[Sequence[Any]]) -> list[float]:
    """The mean CPU microseconds for a copy, in each group of positions."""
    spent, turns, copies = [0.0] * len(groups), 20, 50
    for _, (number, games) in itertools.product(range(turns), enumerate(groups)):
        started = time.process_time()
        for game in games:
            for _ in range(copies):
                game.copy()
        spent[number] += (time.process_time() - started) / len(games)
    return [1e6 * taken / (turns * copies) for taken in spent]
