"""The library's and the service's tasks for `waits.py`, with only what both releases have.

Each takes a seed and a size, which is 1 or 10, and gives seconds and units.
"""

import functools
import json
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import meeplug
from meeplug import positions
from meeplug_workbench import _service

DECISIONS = 200  # in a game of size 1
ENDLESS = """
from meeplug import Instead, Manifest, hookimpl
manifest = Manifest(id="endless", title="Endless", game="old-world")
@hookimpl
def replace_phase(phase):
    return Instead() if phase in ("end.check", "old-world") else None
"""
FOLDER = tempfile.TemporaryDirectory()
(PLUGIN := Path(FOLDER.name, "endless.py")).write_text(ENDLESS)
ASKED = {"area": "kislev", "seat": "horned-rat"}
Timing = tuple[float, int]


@functools.cache
def _rules() -> meeplug.Rules:
    return meeplug.load("old-world", ["horned-rat", PLUGIN])


def played(seed: int, size: int) -> meeplug.Game:
    """An Old World that does not end, after so many random decisions."""
    game, choose = _rules().new_game(seed=seed), random.Random(seed).choice
    while game.decision and game.decisions < DECISIONS * size:
        game.apply(choose(game.decision.actions))
    return game


def _timed(call: Callable[[], object], times: int = 1) -> Timing:
    started = time.process_time()
    for _ in range(times):
        call()
    return time.process_time() - started, times


def _board(seed: int, size: int) -> dict[str, Any]:
    """A host's own position, with 20 figures and 20 stacks of tokens for each size."""
    rules, choose = _rules(), random.Random(seed).choice
    areas, kinds = list(rules.areas), list(rules.content("figure"))
    figures = [{"id": n, "kind": choose(kinds), "area": choose(areas)} for n in range(20 * size)]
    tokens = [
        {"kind": "corruption", "area": choose(areas), "owner": choose(rules.seats)} for _ in figures
    ]
    return {"figures": figures, "tokens": tokens}


def _ask(position: dict[str, Any]) -> Timing:
    return _timed(lambda: positions.ask(_rules(), position, "corruption_contribution", **ASKED), 10)


def ask_board(seed: int, size: int) -> Timing:
    return _ask(_board(seed, size))


def ask_written(seed: int, size: int) -> Timing:
    return _ask(positions.write(played(seed, size)))


def _ask_again(position: dict[str, Any]) -> Timing:
    """Move a figure, and ask. Release 0.2 could only be given the whole position again."""
    if not hasattr(positions, "Kept"):
        return _ask(position)
    kept = positions.Kept(_rules(), position)
    change = {"figures": [{"id": "scout", "kind": "clan-rat", "area": "kislev"}]}

    def again() -> None:
        kept.change(change)
        kept.ask("corruption_contribution", **ASKED)

    return _timed(again, 100)


def kept_board(seed: int, size: int) -> Timing:
    return _ask_again(_board(seed, size))


def kept_written(seed: int, size: int) -> Timing:
    """With its phase left out, as otherwise each change would list the decision again."""
    position = positions.write(played(seed, size))
    return _ask_again(
        {k: v for k, v in position.items() if k not in ("phase", "pending", "to-act", "acted")}
    )


def first_log(seed: int, size: int) -> Timing:
    return _timed(played(seed, size).log)


def view(seed: int, size: int) -> Timing:
    return _timed(functools.partial(played(seed, size).view, "khorne"), 20)


def first_dumps(seed: int, size: int) -> Timing:
    return _timed(functools.partial(meeplug.dumps, played(seed, size)))


def undo(seed: int, size: int) -> Timing:
    return _timed(played(seed, size).undo)


def redeal(seed: int, size: int) -> Timing:
    return _timed(functools.partial(played(seed, size).redeal, "khorne", seed), 10)


def pettingzoo_step(seed: int, size: int) -> Timing:
    """Each step of a game, with its observation."""
    from meeplug_workbench.pettingzoo import env

    table, history = env("old-world", ["horned-rat", PLUGIN]), played(seed, size).history

    def play() -> None:
        for action in history:
            table.last()
            table.step(action)

    table.reset(seed=seed)
    return _timed(play)[0], len(history)


def openspiel_step(seed: int, size: int) -> Timing:
    """Each step of a game, with its legal actions and observation. It takes no plugin by path."""
    import pyspiel

    import meeplug_workbench.openspiel  # noqa: F401 - registers the game

    game = pyspiel.load_game("meeplug", {"base": "old-world", "expansions": "horned-rat"})
    state, choose, steps = game.new_initial_state(), random.Random(seed).choice, 20 * size
    while state.is_chance_node():
        state.apply_action(choose(state.legal_actions()))

    def step() -> None:
        if not state.is_terminal():
            state.observation_tensor()
            state.apply_action(choose(state.legal_actions()))

    return _timed(step, steps)


def load_save(seed: int, size: int) -> Timing:
    text = meeplug.dumps(played(seed, size))
    return _timed(lambda: meeplug.loads(text, plugins=[PLUGIN]))


def move(seed: int, size: int) -> Timing:
    """The last 20 moves of a game, through the service, each saved to disk. In clock time."""
    history = (game := played(seed, size)).history
    game.undo(21)
    with tempfile.TemporaryDirectory() as folder:
        offers = _service.Offers([str(PLUGIN)])
        store = _service.Store(_service.Folder(Path(folder)), offers=offers)
        id = json.loads(_service.call(store, "game.load", {"save": meeplug.dumps(game)}))["id"]
        times = []
        for action in history[-21:]:
            _service.call(store, "game.apply", {"id": id, "action": action})
            times.append(time.perf_counter())
    return times[-1] - times[0], 20
