"""The box, the seats and setup."""

from collections import Counter

import pytest

import meeplug
from meeplug import Add, Manifest, Pack, hookimpl
from meeplug_old_world import Dial, Follower, OldWorldToken

RAT = "horned-rat"
POWERS = ("khorne", "nurgle", "tzeentch", "slaanesh", RAT)


def load(*packs):
    return meeplug.load("old-world", [RAT, *packs])


def tokens_on_the_map(game):
    kinds = game.content(OldWorldToken)
    return +Counter({kind: sum(game.tokens(kind, area) for area in game.areas) for kind in kinds})


def test_he_has_fifteen_followers():
    followers = [f for f in load().content(Follower).values() if f.owner == RAT]
    assert [(f.id, f.rank, f.copies, f.cost, f.attack, f.defence) for f in followers] == [
        ("clan-rat", "cultist", 11, 1, 0, 1),
        ("rat-ogre", "warrior", 3, 2, 1, 2),
        ("vermin-lord", "daemon", 1, 3, 3, 3),
    ]


def test_the_box_adds_ten_skaven_tokens():
    assert meeplug.load("old-world").content(OldWorldToken)["skaven"].copies == 6
    assert load().content(OldWorldToken)["skaven"].copies == 16


def test_his_dial_shows_his_threat():
    steps = load().content(Dial)[RAT].steps
    assert [step.threat for step in steps[:-1]] == [0, 5, 9, 12, 16, 20, 24, 28]
    assert [step.victory for step in steps] == [False] * 8 + [True]


def test_a_full_table_has_five_players_and_seven_old_world_cards():
    game = load().new_game(seed=0, start=False)
    assert game.rules.players == range(3, 6)
    assert game.seats == POWERS
    assert len(game.pile("old-world-deck")) == 7


@pytest.mark.parametrize("others", [POWERS[:2], POWERS[:3], POWERS[2:4], POWERS[:4]])
def test_he_plays_at_any_count_and_sits_last(table, others):
    laid = table("old-world", [RAT, *others], [RAT])
    laid.set({f"seats.{seat}.power": 1 for seat in laid.game.seats}).run("summoning")
    laid.do(*["pass"] * len(others)).expect({"order": [*others, RAT], "to-act": RAT})


def test_a_random_deal_draws_evenly_from_all_five_powers():
    rules = load()
    deals = [rules.new_game(players=3, seed=seed, start=False).seats for seed in range(100)]
    dealt = Counter(seat for seats in deals for seat in seats)
    assert len(set(deals)) == 10  # every three of the five
    assert all(45 <= dealt[seat] <= 75 for seat in POWERS)


def test_two_starting_peasants_become_skaven_and_each_region_has_one_token():
    game = load().new_game(seed=3, start=False)
    assert tokens_on_the_map(game) == {"noble": 2, "warpstone": 3, "peasant": 2, "skaven": 2}
    for area in game.areas:
        assert sum(game.tokens(kind, area) for kind in game.content(OldWorldToken)) == 1


def test_only_the_peasants_that_a_pack_leaves_are_swapped():
    pack = Pack("[patch.token]\npeasant.starting = 1\nnoble.starting = 5")
    game = load(pack).new_game(seed=0, start=False)
    assert tokens_on_the_map(game) == {"noble": 5, "warpstone": 3, "skaven": 1}


def test_without_him_setup_is_that_of_the_base_game():
    alone, enabled = (
        rules.new_game(POWERS[:4], seed=5, start=False)
        for rules in (meeplug.load("old-world"), load())
    )
    assert enabled.view()["areas"] == alone.view()["areas"]
    assert enabled.pile("old-world-deck") == alone.pile("old-world-deck")


def test_effects_change_his_draws_and_power(table):
    class Bounty:
        manifest = Manifest(id="bounty", title="Bounty", game="old-world")

        @hookimpl
        def cards_to_draw():
            return Add(1)

        @hookimpl
        def power_points():
            return Add(2)

    laid = table("old-world", POWERS, [RAT, Bounty]).run("draw", RAT)
    laid.expect({"seats.horned-rat": {"hand-size": 3, "power": 8}})
