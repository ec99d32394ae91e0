"""A pack's effects act wherever they are written, and whichever figure was placed first."""

import pytest

import meeplug

CHARM = """
[add.chaos-card.charm]
owner = "khorne"
cost = 0
effects = [{ effect = "do", then = [{ effect = "control-figure" }] }]
"""
MOURNER = """
[[patch.figure.leper.effects]]
effect = "when"
event = "figure-removed"
by = "any"
figures = "other"
then = [{ effect = "gain-vp", amount = 1 }]
"""


def test_control_that_is_taken_within_another_effect_lasts(table):
    laid = table("old-world", expansions=[meeplug.Pack(CHARM)])
    laid.set({"seats.khorne.hand": ["charm"], "areas.kislev.figures.leper": 1})
    laid.run("summoning", "khorne").do("play charm to kislev")
    laid.expect({"areas.kislev.domination": {"khorne": 1, "nurgle": 0}})


@pytest.mark.parametrize("order", [("leper", "acolyte"), ("acolyte", "leper")])
def test_the_dead_of_one_battle_see_each_other_go(table, order):
    laid = table("old-world", expansions=[meeplug.Pack(MOURNER)])
    laid.set({"areas.kislev.figures": dict.fromkeys((*order, "bloodletter"), 1)})
    laid.dice(4, 4).run("battle")
    while laid.game.decision:
        laid.game.apply(laid.game.decision.actions[0])
    laid.expect({"areas.kislev.figures": {"leper": 0, "acolyte": 0}, "seats.nurgle.vp": 1})
