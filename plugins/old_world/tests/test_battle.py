import pytest

from meeplug_old_world import hooks

SEATS = ["khorne", "nurgle", "tzeentch"]


@pytest.fixture
def t(table):
    return table("old-world", SEATS)


def kislev(t, *dice, **figures):
    return t.set({"areas.kislev.figures": figures}).dice(*dice).run("battle")


def test_a_battle_needs_dice_and_a_target(t):
    t.set({"areas.norsca.figures.bloodletter": 2, "areas.tilea.tokens.peasant": 1})
    kislev(t, leper=2, acolyte=2)
    assert t.game.events(hooks.battle_started) == []
    assert hooks.battles(t.game, "kislev") == 1


def test_dice_come_from_attack_and_each_six_adds_one(t):
    t.set({"areas.kislev.figures": {"bloodletter": 1, "leper": 5}})
    bloodletter = t.game.figures("kislev")[0]
    assert hooks.attack(t.game, bloodletter) == hooks.figure_dice(t.game, bloodletter) == 2
    assert not hooks.rolls_early(t.game, bloodletter)
    assert hooks.early_dice(t.game, "kislev", "khorne") == 0
    assert hooks.battle_dice(t.game, "kislev", "khorne") == 2
    kislev(t, 6, 3, 6, 4, leper=5).expect({"areas.kislev.figures.leper": 2})
    assert [(e.what, e.amount) for e in t.game.events(hooks.dice_rolled)] == [("6 3 6 4", 3)]
    assert len(t.game.events(hooks.hits_assigned)) == 1


def test_hits_short_of_defence_leave_no_wound(t):
    kislev(t, 4, 1, 1, bloodletter=1, horror=1)
    horror = t.game.figures("kislev")[1]
    assert (hooks.defence(t.game, horror), horror.wounds) == (2, 0)
    assert hooks.killable(t.game, horror)


def test_players_never_pool_hits(t):
    kislev(t, 4, 1, 4, 1, bloodletter=1, plaguebearer=1, horror=1)
    t.expect({"areas.kislev.figures": {"horror": 1, "plaguebearer": 0, "bloodletter": 0}})


def test_the_killed_still_roll_and_leave_together(t):
    kislev(t, 4, 1, 5, bloodletter=1, plaguebearer=1)
    t.expect({"areas.kislev.figures": {"bloodletter": 0, "plaguebearer": 0}})
    assert [event.seat for event in t.game.events(hooks.figure_killed)] == ["khorne", "nurgle"]
    assert len(t.game.events(hooks.battle_ended)) == 1
    assert t.game.stock("bloodletter") == 6


def test_hits_may_be_split_and_must_be_used(t):
    kislev(t, 4, 4, bloodletter=1, leper=2, acolyte=2)
    assert t.game.decision.actions == ("kill leper", "kill acolyte")
    t.do("kill leper", "kill acolyte").expect({"areas.kislev.figures": {"leper": 1, "acolyte": 1}})


def test_the_option_lets_hits_be_wasted(table):
    t = table("old-world", SEATS, options={"may-waste-hits": True})
    kislev(t, 4, 4, bloodletter=1, leper=2).do("kill leper", "pass")
    t.expect({"areas.kislev.figures.leper": 1})


def test_the_killer_keeps_a_peasant_and_earns_no_counter(t):
    kislev(t.set({"areas.kislev.tokens.peasant": 3}), 4, 1, bloodletter=1)
    t.expect({"tokens.peasant": 2, "seats.khorne": {"tokens.peasant": 1, "counters": 0}})
    assert [event.what for event in t.game.events(hooks.token_killed)] == ["peasant"]
    assert t.game.token_stock("peasant") == 17


def test_battles_go_on_in_a_ruin(t):
    kislev(t.set({"areas.kislev.ruined": True}), 4, 1, bloodletter=1, leper=1)
    t.expect({"areas.kislev.figures.leper": 0, "seats.khorne.counters": 1})


def test_a_refused_kill_names_the_rule_that_protects_the_figure(t):
    t.set({"areas.kislev": {"cards": ["rain-of-pus"], "tokens.peasant": 1}})
    kislev(t, 4, 1, bloodletter=1, leper=1, acolyte=1)
    t.refuse("kill leper", "Rain of Pus").refuse("kill bloodletter", "your own")
    t.refuse("kill horror", "alive").refuse("pass", "kill acolyte")
    assert {refusal.plugin for refusal in t.game.why_not("kill leper")} == {"old-world"}


def test_a_die_hits_on_four_or_more(t):
    assert hooks.hit_roll(t.game, "kislev", "khorne") == 4
    assert hooks.hits(t.game, "kislev", "khorne", (1, 3, 4, 5, 6)) == 3
