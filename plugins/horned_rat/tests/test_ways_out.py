"""A pack that changes a card which is not in the selection is told how to get it there."""

import pytest

import meeplug

SELF_BATTLE = """
[add.chaos-card.endless-war]
owner = "khorne"
copies = 20
cost = 0
effects = [{ effect = "when", event = "battle-started", by = "any", then = ["fight-battle"] }]
"""


def test_the_expansion_is_named():
    with pytest.raises(meeplug.PackError, match="enable 'horned-rat'"):
        meeplug.load("old-world", [meeplug.Pack("[patch.chaos-card.doomwheel]\ncost = 1")])


def test_the_option_is_named():
    pack = meeplug.Pack("[patch.chaos-card.blood-frenzy]\ncost = 1")
    with pytest.raises(meeplug.PackError, match="with the option cards=morrslieb"):
        meeplug.load("old-world", ["horned-rat", pack], {"cards": "morrslieb"})


def test_a_card_that_starts_its_own_battle_for_ever_is_cut_short():
    pack = meeplug.Pack(SELF_BATTLE, "mine.toml")
    game, chance = meeplug.load("old-world", [pack]).new_game(seed=1), meeplug.Random(1)
    while game.decision:
        game.apply(chance.choice(game.decision.actions))
    cuts = game.events(meeplug.hooks.loop_cut, whole_game=True)
    assert {event.what for event in cuts} == {"Endless War"}
