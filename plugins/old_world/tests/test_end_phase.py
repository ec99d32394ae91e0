import pytest

from meeplug_old_world import hooks


@pytest.fixture
def t(table):
    return table("old-world", ["khorne", "nurgle", "tzeentch"])


def test_cards_on_the_map_go_to_their_owners_discards(t):
    t.set({"areas.tilea.cards": ["dazzle", "influenza"]})
    assert hooks.card_fate(t.game, t.game.cards("tilea")[0]) == "discard"
    t.run("end.clear-cards").expect({"areas.tilea.cards": []})
    assert [card.name for card in t.game.pile("discard", "nurgle")] == ["influenza"]


def test_each_hero_takes_a_figure_of_the_highest_threat_still_there(t):
    figures = {"bloodsworn": 1, "acolyte": 1, "horror": 1, "leper": 1}
    t.set({"areas.tilea": {"figures": figures, "tokens.hero": 2}}).run("end.heroes")
    t.expect({"areas.tilea.figures.bloodsworn": 0, "to-act": "tzeentch"})
    t.do("remove horror from tilea").expect({"areas.tilea.figures": {"acolyte": 1, "leper": 1}})
    assert (hooks.threat(t.game, "khorne"), hooks.threat_tiebreak(t.game, "khorne")) == (3, 0)
    assert t.game.events(hooks.figure_killed) == []


@pytest.mark.parametrize(
    ("counters", "steps"), [((1, 0, 0), (2, 0, 0)), ((3, 1, 0), (2, 1, 0)), ((2, 2, 1), (1, 1, 1))]
)
def test_a_counter_turns_a_dial_and_the_most_turns_it_twice(t, counters, steps):
    seats = t.game.seats
    t.set({f"seats.{seat}.counters": count for seat, count in zip(seats, counters, strict=True)})
    assert tuple(hooks.dial_steps(t.game, seat) for seat in seats) == steps
    t.run("end.dials").expect({"seats.khorne": {"vp": 4, "counters": 0}})
    assert tuple(t.game.count(seat, "dial") for seat in seats) == steps
    assert len(t.game.events(hooks.dial_advanced)) == sum(steps)


def test_a_dial_stops_at_victory(t):
    t.set({"seats.khorne": {"dial": 8, "counters": 2}}).run("end.dials")
    t.expect({"seats.khorne": {"dial": 9, "threat": 32}})


RUINS = {f"areas.{a}.ruined": True for a in ["norsca", "kislev", "empire", "tilea", "badlands"]}
KHORNE_DIAL, NURGLE_DIAL = {"seats.khorne.dial": 9}, {"seats.nurgle.dial": 10}


@pytest.mark.parametrize(
    ("position", "vp", "ending", "winners"),
    [
        (KHORNE_DIAL, (0, 60, 0), "dial", ["khorne"]),
        (KHORNE_DIAL | NURGLE_DIAL, (3, 4, 0), "dial", ["nurgle"]),
        (KHORNE_DIAL | NURGLE_DIAL, (4, 4, 0), "dial", ["khorne", "nurgle"]),
        (RUINS, (50, 51, 0), "vp", ["nurgle"]),
        ({"seats.tzeentch.dial": 1}, (50, 0, 50), "vp", ["tzeentch"]),
        (RUINS | {"old-world-deck": []}, (9, 20, 0), "ruin", ["nurgle"]),
        (RUINS, (0, 20, 20), "ruin", ["tzeentch"]),
        ({"old-world-deck": []}, (49, 0, 0), "deck", []),
    ],
)
def test_the_four_endings_in_their_order(t, position, vp, ending, winners):
    t.set(position | {f"seats.{s}.vp": n for s, n in zip(t.game.seats, vp, strict=True)})
    first = min(hooks.endings(t.game), key=lambda each: each.order)
    assert (first.id, list(hooks.winners(t.game, first.id, first.contenders))) == (ending, winners)
    t.run("end.check").expect({"over": True, "winners": winners})


def test_the_game_goes_on_short_of_every_ending(t):
    t.set({"seats.khorne": {"vp": hooks.vp_to_win(t.game, "khorne") - 1, "dial": 8}})
    t.set(dict(list(RUINS.items())[:4])).run("end.check")
    t.expect({"over": False, "seats.khorne.vp": 49})
