"""Whole games."""

import random

import pytest

import meeplug
from meeplug.testing import verify

HUNTS = ("chapel", "manor", "catacombs")


def options(hunt, cards):
    return {"hunt": hunt, "swarm-encounters": cards, "swarm-activations": cards}


@pytest.mark.parametrize("games", [36, pytest.param(500, marks=pytest.mark.long)])
def test_random_hunts_with_swarms_end(games):
    for seed in range(games):
        rules = meeplug.load("vampire-hunters", ["vh-swarms"], options(HUNTS[seed % 3], seed % 7))
        game, chooser = rules.new_game(players=seed % 4 + 1, seed=seed), random.Random(seed)
        while game.decision is not None:
            game.apply(chooser.choice(game.decision.actions))
        assert game.result.winners in ((), game.seats)


@pytest.mark.parametrize("hunt", HUNTS)
def test_pieces_are_conserved_and_copies_and_saves_play_on_alike(hunt):
    report = verify("vampire-hunters", ["vh-swarms"], options(hunt, 6), games=4)
    assert report.ok, report
