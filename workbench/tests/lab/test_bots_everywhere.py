"""Bots choose alike whatever the last bits of an evaluation, and Ctrl-C does not reach them."""

import os
import signal
from concurrent.futures.process import BrokenProcessPool

import pytest
from pebble import ProcessExpired

import meeplug
from meeplug_workbench import bots
from meeplug_workbench._bots.advice import advise
from meeplug_workbench._bots.pool import BotPool
from meeplug_workbench._processes import Processes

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


def test_a_bot_thinks_elsewhere_as_it_would_here(hill):
    game = meeplug.load(hill).new_game(seed=1)
    assert BotPool().decide("search:2", game) == bots.find_bot(game.rules, "search:2").decide(game)


def test_a_worker_outlives_ctrl_c_and_its_pool_outlives_a_crash():
    processes = Processes(1)
    try:
        first = processes.run(os.getpid)
        assert first != os.getpid()
        processes.run(signal.raise_signal, signal.SIGINT)
        assert processes.run(os.getpid) == first
        with pytest.raises((ProcessExpired, BrokenProcessPool)):
            processes.run(os._exit, 3)
        assert processes.run(os.getpid) != first
    finally:
        processes.close()
