"""The commands, on a game and a campaign of which the workbench knows nothing."""

import json

import pytest
from click.testing import CliRunner

import meeplug
from meeplug import saves
from meeplug_workbench.cli import main

SELECTIONS = [["market-town"], ["vampire-hunters", "--with", "long-night"]]


@pytest.mark.parametrize("selection", SELECTIONS, ids=lambda words: words[-1])
def test_the_commands_work_unchanged(command, selection):
    few = ["--bot", "random"]
    for words, printed in [
        (["play", *selection, *few, "--seed", 1, "--save", "game.json"], "Winner"),
        (["replay", "game.json"], "the game is the same"),
        (["resume", "game.json"], "Winner"),
        (["trace", "game.json"], "ask"),
        (
            ["explain", "game.json", "teammates", "--at", 1, f"seat={_first(selection)}"],
            "starts as",
        ),
        (["content", *selection], "stand-in"),
    ]:
        result = command(*words)
        assert (result.exit_code, printed in result.output) == (0, True), result.output


def _first(selection):
    return "miller" if selection == ["market-town"] else "magenta"


def test_a_sealed_bid_is_typed_as_its_amount(command):
    words = ["play", "market-town", "--human", "miller", "--bot", "random", "--save", "bid.json"]
    result = CliRunner().invoke(main, words, input="151\n50\nquit\n")
    assert result.output.count("Type a number from 0 to 150") == 2
    assert saves.load("bid.json").history[0] == "choose number 50"


@pytest.mark.parametrize("stop", [5, 20, 35])
def test_the_order_of_a_saves_keys_means_nothing(stop):
    game = meeplug.load("market-town").new_game(seed=1)
    for _ in range(stop):
        game.apply(meeplug.Random.derived(game.decisions).choice(game.decision.actions))
    again = saves.loads(json.dumps(json.loads(saves.dumps(game)), sort_keys=True))
    while game.decision:
        assert again.decision.actions == game.decision.actions
        action = meeplug.Random.derived(game.decisions).choice(game.decision.actions)
        for each in (game, again):
            each.apply(str(action))
    assert again.digest == game.digest
