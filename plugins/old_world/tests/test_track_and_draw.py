import pytest

from meeplug_old_world import hooks


@pytest.fixture
def t(table):
    return table("old-world", ["khorne", "nurgle", "tzeentch"])


def reveal(t, card, track):
    t.set({"track": track, "old-world-deck": [card]}).run("old-world")
    assert [event.card.name for event in t.game.events(hooks.card_revealed)] == [card]
    return t


def test_a_discard_card_leaves_the_track_alone(t):
    track = ["skavengers", "witch-hunters"]
    reveal(t, "plunged-into-chaos", track).expect({"track": track, "old-world-deck": []})


def test_a_track_card_shifts_slot_one_and_pushes_out_slot_two(t):
    reveal(t, "skavengers", ["witch-hunters", "road-wardens"])
    t.expect({"track": ["skavengers", "witch-hunters"]})


def test_a_comet_clears_events_and_comets_and_slot_two_then_stays(t):
    t.set({"areas.kislev.tokens.event": 2})
    reveal(t, "greenskins-invade", ["norse-reavers", "witch-hunters"])
    t.expect({"track": ["greenskins-invade", "witch-hunters"], "areas.kislev.tokens.event": 0})


def test_tokens_stay_when_their_card_leaves(t):
    t.set({"areas.kislev.tokens.event": 1})
    reveal(t, "skavengers", ["witch-hunters", "norse-reavers"])
    t.expect({"areas.kislev.tokens.event": 1})


def test_the_lowest_threat_makes_the_choices(t):
    reveal(t.set({"seats.nurgle.dial": 1}), "meteor-showers", []).expect({"to-act": "tzeentch"})


def test_the_draw_phase_draws_two_and_resets_power(t):
    t.set({"seats": {"khorne.power": 0, "nurgle.power": 9}}).run("draw")
    t.expect({"seats.khorne": {"hand-size": 2, "power": 7}, "seats.nurgle.power": 6})
    assert (hooks.cards_to_draw(t.game, "nurgle"), hooks.power_points(t.game, "khorne")) == (2, 7)


@pytest.mark.parametrize(("answer", "discards"), [("skip", 0), ("choose card dazzle", 1)])
def test_tzeentch_may_discard_one_and_fills_his_hand(t, answer, discards):
    t.set({"seats.tzeentch.hand": ["dazzle", "teleport"]}).run("draw").do(answer)
    t.expect({"seats.tzeentch.hand-size": hooks.hand_fill(t.game, "tzeentch"), "to-act": ""})
    assert len(t.game.pile("hand", "tzeentch")) == 5
    assert len(t.game.pile("discard", "tzeentch")) == discards


def test_an_empty_deck_is_rebuilt_from_its_discards(t):
    with t.game.editing():
        for card in t.game.pile("deck", "khorne")[1:]:
            t.game.put(card, "discard", "khorne")
    t.run("draw", "khorne").expect({"seats.khorne.hand-size": 2})
    assert (len(t.game.pile("deck", "khorne")), t.game.pile("discard", "khorne")) == (22, ())
