"""A position that is written for a seat holds nothing that the seat's view hides."""

import json
from types import SimpleNamespace

import pytest

import meeplug
from meeplug import Manifest, Phase, ask, hookimpl, kit, positions, step

SEATS = ["khorne", "nurgle", "tzeentch"]


@step
def tally(game, seat, name):
    game.set_count(seat, name, 1)


@step
def peek(game):
    top = game.pile("deck", "khorne")[0]
    return ask.yes_no("khorne", f"Keep {top.name} on top?", tally("khorne", "kept"))


@step
def discard_one(game):
    return kit.discard_cards("khorne", 1)


@step
def idle(game):
    pass


def game_with(body, hand, seed=987654321):
    """A game that has come to `body`, where Khorne holds this hand."""
    manifest = Manifest(id="house", title="House", game="old-world")
    phases = hookimpl(lambda: Phase("house", body, before="old-world"))
    plugin = SimpleNamespace(manifest=manifest, phases=phases, body=body, tally=tally)
    stated = {"seats": SEATS, "seed": seed, "phase": "house", "piles": {"khorne": {"hand": hand}}}
    return positions.build(meeplug.load("old-world", [plugin]), stated | {"set": NURGLE})


NURGLE = {"seats.nurgle.hand": ["influenza"]}
ALIKE = ["blood-frenzy"] * 3
UNLIKE = ["blood-frenzy", "battle-cry", "reborn-in-blood"]


def written(game):
    return json.dumps(positions.write(game, viewer="nurgle"))


def test_another_seats_options_do_not_tell_how_many_of_its_cards_are_alike():
    alike, unlike = (game_with(discard_one, hand) for hand in (ALIKE, UNLIKE))
    assert (len(alike.decision.actions), len(unlike.decision.actions)) == (1, 3)
    assert written(alike) == written(unlike)
    again = positions.build(alike.rules, json.loads(written(alike)))
    held = {f"choose card {card.name}" for card in again.pile("hand", "khorne")}
    assert set(map(str, again.decision.actions)) == held


def test_another_seats_prompt_is_not_quoted():
    game = game_with(peek, ALIKE)
    assert "on top?" in game.decision.prompt
    assert "on top?" not in written(game)


def blocking(game):
    has_it = any(card.name == "battle-cry" for card in game.pile("hand", "khorne"))
    options = [(kit.Move.make("leper", "kislev", area, ""), None) for area in ("tilea", "norsca")]
    return ask.among("khorne", "Block?", options[: 1 + has_it], always=True)


@step
def block(game):
    return blocking(game)


@step
def block_in_secret(game):
    return ask.secretly([blocking(game), ask.number("tzeentch", "?", [1, 2], lambda n: None)])


@pytest.mark.parametrize("body", [block, block_in_secret])
def test_options_that_rest_on_a_hand_are_hidden_though_they_name_no_card(body):
    without, holding = (game_with(body, hand) for hand in (ALIKE, UNLIKE))
    assert without.decision.actions != holding.decision.actions
    assert written(without) == written(holding)


def test_a_sealed_prompt_with_open_options_keeps_them():
    guess = game_with(block_in_secret, ALIKE).redeal("nurgle", 1)
    guess.apply("skip")
    assert guess.decision.actions == ("choose number 1", "choose number 2")


def test_the_seed_is_not_written():
    game = game_with(idle, UNLIKE)
    assert "987654321" in json.dumps(positions.write(game))
    assert "987654321" not in written(game)
