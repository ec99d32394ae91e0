import pytest

from meeplug import hooks as core
from meeplug_old_world import hooks


@pytest.fixture
def t(table):
    return table("old-world", ["khorne", "nurgle", "tzeentch", "slaanesh"])


@pytest.mark.parametrize(
    ("kislev", "vp"),
    [
        ({"figures.leper": 3}, 0),
        ({"figures.leper": 4}, 3),
        ({"figures": {"leper": 4, "acolyte": 4}}, 0),
        ({"figures": {"leper": 5, "acolyte": 4}}, 3),
        ({"figures.leper": 2, "cards": ["final-rotting"]}, 3),
        ({"cards": ["final-rotting", "final-rotting"]}, 3),
        ({"figures.leper": 3, "tokens.skaven": 1}, 3),
        ({"figures.leper": 4, "tokens.noble": 2}, 5),
        ({"figures.leper": 6, "ruined": True}, 0),
    ],
)
def test_the_sole_highest_value_above_resistance_dominates(t, kislev, vp):
    t.set({"areas.kislev": kislev}).run("corruption.dominate")
    t.expect({"seats": {"nurgle.vp": vp, "tzeentch.vp": 0}})
    assert [event.amount for event in t.game.events(hooks.region_dominated)] == [vp] * bool(vp)


def test_resistance_stops_at_zero_and_leaves_the_conquest_value(t):
    t.set({"areas.tilea": {"tokens.skaven": 5, "figures.great-unclean-one": 1}})
    assert (hooks.resistance(t.game, "tilea"), hooks.conquest_value(t.game, "tilea")) == (0, 2)
    assert hooks.domination(t.game, "tilea", "nurgle") == 1
    assert hooks.domination_worth(t.game, t.game.figures()[0]) == 1


def test_each_cultist_adds_one_corruption(t):
    t.set({"areas.tilea.figures": {"leper": 2, "plaguebearer": 1, "bloodsworn": 1}})
    assert [hooks.figure_corruption(t.game, f) for f in t.game.figures()] == [1, 1, 0, 1]
    assert hooks.corruption_to_place(t.game, "tilea", "nurgle") == 2
    t.run("corruption.place").expect({"areas.tilea.corruption": {"nurgle": 2, "khorne": 1}})
    assert [event.amount for event in t.game.events(hooks.region_corrupted)] == [1, 2]
    assert len(t.game.events(hooks.ruin_approaching)) == 9


@pytest.mark.parametrize(
    ("seat", "area", "position", "counters"),
    [
        ("nurgle", "kislev", {"figures.leper": 2}, 1),
        ("nurgle", "kislev", {"figures.leper": 4}, 1),
        ("nurgle", "kislev", {"figures.leper": 1}, 0),
        ("nurgle", "tilea", {"figures.leper": 2}, 0),
        ("nurgle", "kislev", {"figures.leper": 2, "corruption.khorne": 11}, 1),
        ("tzeentch", "tilea", {"figures.acolyte": 2, "tokens.warpstone": 2}, 1),
        ("tzeentch", "tilea", {"figures.acolyte": 2, "tokens.warpstone": 1}, 0),
        (
            "tzeentch",
            "tilea",
            {"figures.acolyte": 2, "tokens.warpstone": 1, "cards": "plague-aura"},
            1,
        ),
        ("slaanesh", "tilea", {"figures.seductress": 2, "tokens.noble": 1}, 1),
        ("slaanesh", "tilea", {"figures.seductress": 2, "tokens.hero": 1}, 1),
        ("slaanesh", "tilea", {"figures.seductress": 2, "tokens.peasant": 1}, 0),
    ],
)
def test_corruption_earns_dial_counters(t, seat, area, position, counters):
    t.set({f"areas.{area}": position}).run("corruption.place")
    t.expect({f"seats.{seat}.counters": counters})


def test_magic_is_anyones_symbols_and_warpstone(t):
    t.set({"areas.tilea": {"cards": ["plague-aura", "influenza"], "tokens.warpstone": 2}})
    assert hooks.magic(t.game, "tilea") == 3


def test_twelve_with_warpstone_ruins_and_pays_those_who_added_this_round(t):
    t.set({"areas.tilea": {"corruption.khorne": 8, "tokens.warpstone": 2, "figures.leper": 1}})
    t.set({"seats.slaanesh.hand": ["perverse-infiltration"]})
    t.run("summoning", "slaanesh").do("play perverse-infiltration to tilea")
    assert (hooks.ruin_total(t.game, "tilea"), hooks.ruin_threshold(t.game, "tilea")) == (11, 12)
    t.run("corruption.place").expect({"areas.tilea.ruined": True})
    t.expect({"seats": {"khorne.vp": 0, "nurgle.vp": 3, "slaanesh.vp": 3}})
    assert hooks.ruiners(t.game, "tilea") == ("nurgle", "slaanesh")
    assert not hooks.takes_token(t.game, "tilea", "corruption")
    t.run("corruption.place").expect({"areas.tilea.corruption.nurgle": 1})


def test_ruination_cards_go_in_region_order_until_none_is_left(t):
    areas = list(t.game.areas)[:6]
    t.set({f"areas.{area}": {"corruption.khorne": 11, "figures.leper": 1} for area in areas})
    t.run("corruption.place").expect({"seats.nurgle.vp": 3 + 4 + 4 + 5 + 5})
    assert [event.area for event in t.game.events(hooks.region_ruined)] == areas[:5]
    assert hooks.ruiner_vp(t.game, "troll-country", "nurgle") == 4
    t.run("end.score-ruins").expect({"seats.khorne.vp": 6 + 7 + 9 + 12 + 10})


@pytest.mark.parametrize(
    ("corruption", "vp"),
    [
        ((7, 4, 1, 0), (9, 4, 0, 0)),
        ((12, 0, 0, 0), (9, 0, 0, 0)),
        ((5, 5, 2, 0), (6, 6, 0, 0)),
        ((4, 4, 4, 0), (4, 4, 4, 0)),
        ((6, 2, 2, 2), (9, 1, 1, 1)),
    ],
)
def test_a_ruin_is_scored_once_by_rank(t, corruption, vp):
    seats = t.game.seats
    t.set({"areas.estalia.corruption": dict(zip(seats, corruption, strict=True))})
    t.set({"areas.estalia.figures.horror": 1}).run("corruption.place")
    assert core.corruption_contribution(t.game, "estalia", "khorne") == corruption[0]
    assert hooks.ruin_prizes(t.game, "estalia") == (9, 4)
    t.run("end.score-ruins").run("end.score-ruins")
    assert tuple(t.game.count(seat, "vp") for seat in seats) == vp
    t.expect({"areas.estalia": {"corruption.khorne": 0, "figures.horror": 1}})
    assert len(t.game.events(hooks.ruin_scored)) == 1
