"""Bots choose alike whatever the last bits of an evaluation, and Ctrl-C does not reach them."""

import subprocess
import sys

import pytest

import meeplug
from meeplug_workbench import bots
from meeplug_workbench._bots.advice import advise
from meeplug_workbench._bots.pool import BotPool

# The same worth, but for an error such as another Python's `sum` or another machine's `exp` makes.
ROUNDING = """
    @hookimpl
    def evaluate(game, seat):
        place = repr([(figure.kind, figure.area) for figure in game.figures()])
        error = Random.derived({}, place, len(game.pile("hand", seat))).below(5) - 2
        return Add(100 * (1 + error * 2.0**-52) + 0.25 * game.count(seat, "vp"))
"""


@pytest.mark.parametrize("name", ["greedy", "search:8"])
def test_no_choice_or_advice_turns_on_the_last_bits_of_a_plugins_evaluation(hill, plugin, name):
    def played(machine):
        plugin(f"rounding{machine}", ROUNDING.format(machine))
        rules, taken = meeplug.load(hill, [f"rounding{machine}.py"]), []
        for seed in range(2):
            game = rules.new_game(seed=seed)
            taken.append([(each.text, each.behind) for each in advise(game).actions])
            while game.decision:
                taken.append(str(bots.get(name).decide(game)))
                game.apply(taken[-1])
        return taken

    assert played(1) == played(2)


def test_on_windows_a_bot_thinks_in_a_process_group_of_its_own(hill, monkeypatch):
    game, flags = meeplug.load(hill).new_game(seed=1), []

    def start(*_, creationflags=0, **options):
        flags.append(creationflags)
        raise OSError

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess.Popen, "__init__", start)
    assert BotPool().decide("search:2", game) in game.decision.actions
    assert flags == [0x200]
