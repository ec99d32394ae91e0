"""Bots play the same games in Pyodide, whose Python and C library are not this machine's."""

import meeplug
from meeplug_workbench import bots

GAMES = [
    ("vampire-hunters", 9, "greedy", 200),
    ("vampire-hunters", 2, "search:8", 30),
    ("old-world", 1, "greedy", 100),
]


def native_digest(game, seed, bot, most):
    played = meeplug.load(game).new_game(seed=seed)
    while played.decision and played.decisions < most:
        played.apply(bots.get(bot).decide(played))
    return played.digest


def test_bots_take_the_same_decisions_in_pyodide(project):
    assert project.script("bots.mjs", games=GAMES) == [native_digest(*game) for game in GAMES]
