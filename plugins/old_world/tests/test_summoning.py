import pytest

from meeplug import Pack
from meeplug_old_world import hooks

SEATS = ["khorne", "nurgle", "tzeentch"]


@pytest.fixture
def t(table):
    return table("old-world", SEATS)


def test_turns_go_in_power_order_and_skip_those_without_power(t):
    t.set({"seats": {"khorne.power": 2, "nurgle.power": 0, "tzeentch.power": 3}})
    t.set({"seats.nurgle.hand": ["plague-aura"]}).run("summoning")
    t.do("summon bloodsworn to norsca").expect({"to-act": "tzeentch"})
    t.do("pass").expect({"to-act": "khorne", "seats.tzeentch.power": 0})
    t.do("summon bloodsworn to norsca").expect({"to-act": ""})


def test_a_summon_costs_its_figure_and_needs_stock(t):
    t.set({"seats.khorne.power": 5}).run("summoning", "khorne")
    t.do("summon bloodthirster to empire").expect({"seats.khorne.power": 2})
    t.refuse("summon bloodthirster to empire", "stock")
    t.refuse("summon bloodthirster from empire to kislev", "costs 3")
    t.refuse("summon leper to empire", "not a figure of Khorne")
    (event,) = t.game.events(hooks.figure_summoned)
    assert (event.figure.kind, event.origin, event.area) == ("bloodthirster", None, "empire")


def test_reach_is_everywhere_at_first_and_then_follows_figures_alone(t):
    t.set({"areas.badlands": {"corruption.khorne": 3, "cards": ["battle-cry"]}})
    t.run("summoning", "khorne")
    assert hooks.reach(t.game, "khorne") == tuple(t.game.areas)
    t.do("summon bloodsworn to norsca").refuse("summon bloodsworn to badlands", "Reach")
    t.refuse("summon bloodsworn to kislev", "Reach").do("summon bloodsworn to troll-country")
    assert hooks.footholds(t.game, "khorne") == ("norsca", "troll-country")
    assert hooks.reach(t.game, "khorne") == ("norsca", "troll-country", "kislev")


@pytest.mark.parametrize("anywhere", [False, True])
def test_a_lone_figure_moves_one_region_unless_the_option_frees_it(table, anywhere):
    t = table("old-world", SEATS, options={"lone-figure-anywhere": anywhere})
    t.set({"areas.norsca.figures.leper": 1}).run("summoning", "nurgle")
    t.allow("summon leper from norsca to troll-country").refuse("summon leper to tilea", "Reach")
    assert ("summon leper from norsca to tilea" in t.game.decision.actions) == anywhere
    assert hooks.may_leave(t.game, t.game.figures()[0])
    t.do("summon leper to norsca").refuse("summon leper from norsca to tilea", "Reach")


@pytest.mark.parametrize("anywhere", [False, True])
def test_a_dials_free_summon_needs_reach_unless_the_option_frees_it(table, anywhere):
    pack = Pack(
        '[patch.dial.nurgle]\nsteps.2.reward = [{effect = "summon-free", rank = "warrior"}]'
    )
    t = table("old-world", SEATS, expansions=[pack], options={"free-summons-anywhere": anywhere})
    t.set({"areas.norsca.figures.leper": 1, "seats.nurgle": {"counters": 1, "power": 0}})
    t.set({"seats.khorne.counters": 1}).run("end.dials").refuse("summon leper to norsca")
    assert ("summon plaguebearer to tilea" in t.game.decision.actions) == anywhere
    if not anywhere:
        t.refuse("summon plaguebearer to tilea", "out of Nurgle's reach")
    t.do("summon plaguebearer to troll-country")
    t.expect({"areas.troll-country.figures.plaguebearer": 1, "seats.nurgle.power": 0})


def test_a_card_needs_a_free_slot_but_no_presence(t):
    t.set({"seats.khorne.hand": ["battle-cry", "battle-cry", "blood-frenzy"]})
    t.set({"areas.norsca.figures.bloodsworn": 1}).run("summoning", "khorne")
    t.do("play battle-cry to tilea", "play battle-cry to tilea")
    t.expect({"areas.tilea.cards": ["battle-cry", "battle-cry"], "seats.khorne.power": 5})
    assert hooks.card_slots(t.game, "tilea", "khorne") == 2
    t.refuse("play blood-frenzy to tilea", "slot").refuse("play battle-cry to norsca", "hand")


def test_a_ruin_takes_figures_but_no_cards(t):
    t.set({"seats.khorne.hand": ["battle-cry"], "areas.tilea.ruined": True})
    t.run("summoning", "khorne").allow("summon bloodsworn to tilea")
    t.refuse("play battle-cry to tilea", "ruined")
