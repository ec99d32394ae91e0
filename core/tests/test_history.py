"""Copies, pickles, undo and edits."""

import copy
import os
import pickle
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplug
from meeplug import QuestionError

TWINS = {
    "copy": lambda game, hill: game.copy(),
    "deepcopy": lambda game, hill: copy.deepcopy(game),
    "pickle": lambda game, hill: pickle.loads(pickle.dumps(game)),
    "save": lambda game, hill: meeplug.loads(meeplug.dumps(game), plugins=[hill]),
    "replay": lambda game, hill: game.at(game.decisions),
}
seeded = settings(max_examples=15, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize("how", TWINS)
@seeded
@given(seed=st.integers(0, 2**64 - 1), decisions=st.integers(0, 25))
def test_a_twin_made_at_any_decision_plays_the_same_game(hill, load, play_on, how, seed, decisions):
    game = play_on(load("[patch.trick.pickpocket]\ncost = 0").new_game(seed=seed), decisions)
    before, twin = game.digest, TWINS[how](game, hill)
    assert (twin.digest, twin.decision) == (before, game.decision)
    play_on(twin)
    assert game.digest == before
    play_on(game)
    assert (twin.digest, twin.log(), twin.history) == (game.digest, game.log(), game.history)


@seeded
@given(seed=st.integers(0, 999))
def test_figures_tokens_and_cards_are_conserved(load, play_on, seed):
    game = load(rounds=6).new_game(seed=seed)
    while game.decision is not None:
        play_on(game, 1)
        cards = [card for area in game.areas for card in game.cards(area)]
        cards += [
            c for p in ("hand", "deck", "discard") for s in game.seats for c in game.pile(p, s)
        ]
        assert len(cards) == len({card.id for card in cards}) == 21
        on_map = Counter(figure.kind for figure in game.figures())
        assert {game.stock(f"{s}-scout") + on_map[f"{s}-scout"] for s in game.seats} == {3}
        assert game.token_stock("flag") + game.tokens("flag", "hill") == 4


def test_a_copy_has_its_own_slot_and_players(hill, start):
    game = start()
    twin = game.copy()
    twin.slot(hill.Weather).rolls.append(6)
    twin.players["red"] = "someone"
    assert (game.slot(hill.Weather).rolls, game.players) == ([], {})
    assert twin.digest != game.digest


def test_undo_goes_back_through_a_long_game(load, play_on):
    game = load(rounds=50).new_game(seed=2)
    seen = [(game.digest, game.log())]
    for _ in range(2):
        seen.append((play_on(game, 100).digest, game.log()))
    game = pickle.loads(pickle.dumps(game))
    for wanted in reversed(seen[:-1]):
        game.undo(100)
        assert (game.digest, game.log()) == wanted


@pytest.mark.parametrize("actions", [-1, 2])
def test_history_has_ends(start, play_on, actions):
    game = play_on(start(), 1)
    with pytest.raises(QuestionError, match="history has 1 action"):
        game.undo(actions)
    with pytest.raises(QuestionError, match="history has 1 action"):
        game.at(actions)


def test_an_edit_lists_the_decision_afresh_and_starts_a_new_history(start):
    game = start()
    game.apply("rest")
    with game.editing():
        game.place("red-scout", "marsh")
    edited = game.digest
    game.apply("march red-scout from marsh to wood")
    game.undo()
    assert (game.digest, game.history, game.decisions) == (edited, (), 1)


def test_an_error_undoes_an_edit(start):
    game = start()
    before = game.digest
    with pytest.raises(ValueError, match="unknown area"), game.editing():
        game.add_tokens("flag", game.place("hound", "camp").id)
    assert game.digest == before


def test_one_seed_gives_one_digest_in_every_process(hill, load):
    code = (
        "import sys, meeplug\n"
        "game = meeplug.load(sys.argv[1]).new_game(seed=5)\n"
        "while game.decision: game.apply(game.decision.actions[game.decisions % 3 - 2])\n"
        "print(game.digest)"
    )
    command = [sys.executable, "-c", code, hill.__file__]
    digests = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})
        for hash_seed in "12"
    }
    assert len(digests) == 1
