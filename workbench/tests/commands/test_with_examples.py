"""Play in the terminal, with the example plugins."""

import contextlib
import os
import re
import subprocess
import sys

import pytest

import meeplug
from meeplug import saves

LORD = "play vampire-hunters --with vampire-lord --bot random --seed 3 --human vampire-lord"


def test_an_interruption_is_taken_as_the_prompt_words_it(cli):
    screens = cli(LORD, typed=["1"] * 6).split("vampire-lord> ")
    at, text = next(
        (at, found[1])
        for at, screen in enumerate(screens)
        if (found := re.search(r"First, you could interrupt: ([^,\n]+)", screen))
    )
    cli(f"{LORD} --save g.json", typed=[*["1"] * at, text])
    assert text in saves.load("g.json").history


def test_the_rules_of_the_game_and_its_expansions_can_be_read(cli):
    _, told, _ = cli(LORD, typed=["rules"]).split("vampire-lord> ")
    assert "How to win" in told
    assert "He chooses his lair in secret." in told


def test_one_who_comes_back_is_told_all_since_their_last_move(cli):
    game = meeplug.load("hedgerow").new_game(["ash", "bramble"], seed=1)
    while game.round < 3:
        game.apply(game.decision.actions[0])
    game.players = dict.fromkeys(game.seats, "human")
    saves.dump(game, "g.json")
    told = cli("resume g.json --as ash")
    missed = [line.text for line in game.log() if line.round == 2 and "Bramble lays" in line.text]
    assert missed
    assert all(text in told for text in missed)
    assert "\nRound 1\n" not in told


def test_a_figure_of_a_shared_kind_is_shown_with_its_owner(cli):
    game = meeplug.load("hedgerow").new_game(["ash", "bramble"], seed=1)
    game.apply(game.decision.actions[0])
    game.apply("yes")
    saves.dump(game, "g.json")
    assert "Sheep (Ash)" in cli("show g.json")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="it needs a terminal")
def test_a_hand_does_not_stay_on_a_shared_screen_when_its_owner_quits(cli):
    screen, terminal = os.openpty()
    words = ["play", "hedgerow", "--seats=ash,bramble", "--human=ash", "--human=bramble"]
    command = [sys.executable, "-m", "meeplug_workbench", *words]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=terminal) as child:
        os.close(terminal)  # so that reading ends when the command does
        child.stdin.write(b"quit\n")
        child.stdin.close()
        shown = b""
        with contextlib.suppress(OSError):  # how Linux tells of that end
            while more := os.read(screen, 65536):
                shown += more
    os.close(screen)
    before, _, after = shown.partition(b"\033[2J")
    assert b"Your hand" in before
    assert b"Stopped in" in after
