"""Whole games."""

import pytest

import meeplug
from meeplug import hooks
from meeplug.testing import verify

HUNTS = ("chapel", "manor", "catacombs")


@pytest.mark.parametrize("games", [36, pytest.param(500, marks=pytest.mark.long)])
def test_random_hunts_end(random_play, games):
    for seed in range(games):
        rules = meeplug.load("vampire-hunters", options={"hunt": HUNTS[seed % 3]})
        game = rules.new_game(players=seed % 4 + 1, seed=seed)
        assert sum(1 for _ in random_play(game, seed)) > 3
        assert game.result.winners in ((), game.seats)


@pytest.mark.parametrize("hunt", HUNTS)
def test_pieces_are_conserved_and_copies_and_saves_play_on_alike(hunt):
    report = verify("vampire-hunters", options={"hunt": hunt}, games=4)
    assert report.ok, report


@pytest.mark.parametrize(
    ("position", "best"),
    [
        ({"lychgate": "osric"}, {"move to porch", "move to graves"}),
        ({"porch": "osric"}, {"open door to font"}),
        ({"porch": "osric brute"}, {"harpoon brute in porch"}),
        ({"pews": "osric ghoul ghoul", "font": "vampire"}, {"open window"}),
    ],
)
def test_the_evaluation_prefers_the_sensible_action(den, position, best):
    explored = ("pews", "wardrobe", "altar") if "pews" in position else ()
    values = {f"areas.{area}.unexplored": False for area in explored}
    game = den(
        values | {"encounter-deck": ["two-coffins"]}, map=None, turn="osric", **position
    ).game

    def worth(action):
        trial = game.copy()
        trial.apply(action)
        return hooks.evaluate(trial, "osric")

    assert max(game.decision.actions, key=worth) in best
