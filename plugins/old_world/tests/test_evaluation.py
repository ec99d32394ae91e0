"""What bots are told that a position is worth."""

import meeplug
from meeplug import hooks, positions

RULES = meeplug.load("old-world")


def worth(seat, **position):
    seats = ["khorne", "nurgle", "tzeentch"]
    game = positions.build(RULES, {"seats": seats, "round": 1, "phase": "summoning", **position})
    return hooks.evaluate(game, seat)


def cost_of_meeting_khorne(dial):
    def with_leper_in(area):
        figures = [{"kind": "bloodletter", "area": "kislev"}, {"kind": "leper", "area": area}]
        return worth("nurgle", figures=figures, counters={"khorne": {"dial": dial}})

    return with_leper_in("tilea") - with_leper_in("kislev")


def test_prey_for_a_killer_costs_more_as_its_dial_turns():
    assert cost_of_meeting_khorne(5) > cost_of_meeting_khorne(0) + 0.5


def test_cards_are_worth_keeping_only_to_a_power_that_does_not_fill_its_hand():
    def with_hand(seat, size):
        return worth(seat, piles={seat: {"hand": size}})

    assert with_hand("tzeentch", 1) == with_hand("tzeentch", 4)
    assert with_hand("nurgle", 1) < with_hand("nurgle", 4)
