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


def screens_at_a_terminal(words, typed):
    """What is printed between one clearing of the screen and the next."""
    if not hasattr(os, "openpty"):
        pytest.skip("it needs a terminal")
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "meeplug_workbench", *words.split()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=terminal) as child:
        os.close(terminal)  # so that reading ends when the command does
        child.stdin.write("\n".join([*typed, "quit\n"]).encode())
        child.stdin.close()
        shown = b""
        with contextlib.suppress(OSError):  # how Linux tells of that end
            while more := os.read(screen, 65536):
                shown += more
    os.close(screen)
    return shown.decode().split("\033[2J")


def test_a_hand_does_not_stay_on_a_shared_screen_when_its_owner_quits(cli):
    words = "play hedgerow --seats=ash,bramble --human=ash --human=bramble"
    before, after = screens_at_a_terminal(words, [])
    assert "Your hand" in before
    assert "Stopped in" in after


TWO = "play vampire-hunters --with vampire-lord --seats greta,vampire-lord --seed 1 --human greta"
TO_A_DOOR = ["choose porch", "move to graves", "open door to vestry"]


def test_a_hidden_figure_leaves_the_screen_with_its_player_and_the_next_misses_nothing(cli):
    words = f"{TWO} --human vampire-lord --hold door_opened"
    *_, lords, gretas = screens_at_a_terminal(words, [*TO_A_DOOR, "do not interrupt"])
    assert "Lord (hidden)" in lords
    assert "Lord (hidden)" not in gretas
    assert "Greta opens the door" in gretas.partition("as Greta sees it")[0]


def test_undo_does_not_name_the_move_of_a_rival_who_has_secrets(cli):
    words = "play hedgerow --seats=ash,bramble --human=ash --human=bramble --seed 1"
    assert "Took back: Ash's last decision" in cli(words, typed=["1", "1", "undo"])


def test_a_held_window_that_was_passed_can_be_undone(cli):
    typed = [*TO_A_DOOR, "do not interrupt", "undo"]
    cli(f"{TWO} --human vampire-lord --hold door_opened --save g.json", typed=typed)
    assert saves.load("g.json").decision.moment == "door_opened"


def test_the_word_interrupt_lists_a_held_windows_actions(cli):
    words = f"{TWO} --human vampire-lord --hold door_opened"
    reply = cli(words, typed=[*TO_A_DOOR, "interrupt"]).split("vampire-lord> ")[-2]
    assert "do not interrupt" in reply


def test_an_interruption_by_mail_can_be_undone_in_its_sitting(cli):
    cli(f"{TWO} --as vampire-lord --save g.json", typed=TO_A_DOOR[:1])
    cli("resume g.json --as greta --save g.json", typed=[*TO_A_DOOR[1:], "end turn"])
    typed = ["interrupt with splintered-door", "Interrupt with Whispered Summons", "undo"]
    told = cli("resume g.json --as vampire-lord", typed=typed)
    assert "That is no interruption that you can make now." in told
    assert "Took back: interrupt with whispered-summons" in told
