import pytest

from meeplug import AtMost, Set
from meeplug_vampire_hunters.hooks import (
    attack_made,
    creature_slain,
    creature_woke,
    harpoon_fired,
    hunter_turned,
)

NIGHT = {"night": True}


def test_everyone_attacks_in_their_own_area_and_stephan_next_door_too(den):
    table = den(a="magenta stephan vampire", b="ghoul", c="brute", turn="magenta")
    table.allow("attack vampire in a").refuse("attack ghoul in b", "out of reach")
    table.refuse("attack stephan in a", "Only creatures").refuse("attack ghoul in a", "no Ghoul")
    table.run("hunters.turn", "stephan").allow("attack vampire in a", "attack ghoul in b")
    table.refuse("attack brute in c", "out of reach")


def test_nobody_shoots_or_harpoons_through_a_shut_door(den):
    table = den(a="stephan", b="ghoul", values={"areas.a.shut.b": True}, turn="stephan")
    table.refuse("attack ghoul in b", "reach").refuse("harpoon ghoul in b", "reach")


def test_hits_are_wounds_and_enough_of_them_slay(den):
    table = den(a="osric brute", values=NIGHT, turn="osric")
    table.dice(3, 6).do("attack brute in a").expect({"areas.a.wounds.brute": 2})
    table.dice(1, 2).do("attack brute in a").expect({"areas.a.wounds.brute": 2})
    table.dice(5, 6).do("attack brute in a")
    table.expect({"areas.a.figures.brute": 0, "seats.osric.kills": 1})
    assert [event.amount for event in table.game.events(attack_made)] == [2, 0, 3]
    assert [(e.seat, e.cause) for e in table.game.events(creature_slain)] == [("osric", "attack")]


def test_a_sleeper_is_attacked_with_a_die_more_and_only_a_wound_wakes_it(den):
    table = den(a="osric brute", turn="osric")
    table.dice(1, 1, 1).do("attack brute in a").expect({"areas.a.asleep.brute": 1})
    table.dice(1, 1, 4).do("attack brute in a").expect({"areas.a.asleep.brute": 0})
    assert [event.cause for event in table.game.events(creature_woke)] == ["wound"]


def test_creatures_that_differ_are_told_apart(den):
    values = NIGHT | {"areas.a.wounds.brute": 4}
    table = den(a="osric brute brute brute", values=values, turn="osric")
    assert table.game.hint("attack brute in a") == "awake, 1 Health left, 2 dice, 1 AP"
    assert table.game.hint("attack brute in a #2") == "awake, 5 Health left, 2 dice, 1 AP"
    table.refuse("attack brute in a #3", "differs").dice(1, 4).do("attack brute in a #2")
    assert [figure.wounds for figure in table.game.figures("a")] == [0, 4, 1, 0]


def test_legal_targets_needs_no_turn(den):
    table = den(a="stephan vampire", b="ghoul", c="brute")
    targets = table.game.explain("legal_targets", figure="stephan").value
    assert [figure.kind for figure in targets] == ["vampire", "ghoul"]


@pytest.mark.parametrize(
    ("hook", "action"),
    [("legal_targets", "attack ghoul in a"), ("harpoon_targets", "harpoon ghoul in a")],
)
def test_a_rule_that_drops_a_target_is_named(den, house_rule, hook, action):
    truce = house_rule(**{hook: lambda: AtMost([], rule="Truce")})
    den(a="magenta ghoul", extras=[truce], turn="magenta").refuse(action, "Truce")


def test_reach_dice_and_health_can_be_adjusted(den, house_rule):
    rule = house_rule(reach=lambda: Set(4), attack_dice=lambda: Set(1), health=lambda: Set(1))
    table = den(a="osric", e="brute", values=NIGHT, extras=[rule], turn="osric")
    table.dice(4).do("attack brute in e").expect({"areas.e.figures.brute": 0})


def test_creatures_spawn_asleep_by_day_and_awake_at_night(den):
    table = den(a="vampire magenta").expect({"areas.a.asleep": {"vampire": 1, "magenta": 0}})
    table.set({"night": True, "areas.b.figures.ghoul": 1})
    table.expect({"areas.a.asleep.vampire": 0, "areas.b.asleep.ghoul": 0})
    table.set({"night": False}).expect({"areas.a.asleep.vampire": 1, "areas.b.asleep.ghoul": 1})


@pytest.mark.parametrize("last", [["end turn"], ["move to d", "move to c"]])
def test_a_hunter_who_ends_a_turn_beside_sleepers_wakes_them(den, last):
    table = den(a="magenta ghoul", b="ghoul", c="ghoul", turn="magenta").do("move to c")
    table.expect({"areas.c.asleep.ghoul": 1}).do(*last)
    table.expect({f"areas.{area}.asleep.ghoul": int(area != "c") for area in "abc"})


def test_a_plugin_keeps_a_kind_from_sleeping(den, house_rule):
    watchful = house_rule(sleeps=lambda kind: Set(False) if kind == "ghoul" else None)
    den(a="ghoul brute", extras=[watchful]).expect({"areas.a.asleep": {"ghoul": 0, "brute": 1}})


def test_the_extractor_destroys_a_creature_once_a_round_for_the_party(den):
    table = den(a="magenta stephan ghoul", b="brute", c="vampire", turn="magenta")
    table.allow("harpoon ghoul in a").refuse("harpoon vampire in c", "reach")
    table.do("harpoon brute in b").expect({"areas.b.figures.brute": 0, "seats.magenta.kills": 1})
    assert [event.figure.kind for event in table.game.events(harpoon_fired)] == ["brute"]
    table.run("hunters.turn", "stephan").refuse("harpoon ghoul in a", "this Round")
    table.run("round-end").run("hunters.turn", "stephan").allow("harpoon ghoul in a")


def test_the_extractor_is_for_the_day(den):
    den(a="magenta ghoul", values=NIGHT, turn="magenta").refuse("harpoon ghoul in a", "by Day")


def test_the_extractor_only_wounds_an_elder(den):
    table = den(a="magenta countess", turn="magenta").do("harpoon countess in a")
    table.expect({"areas.a.wounds.countess": 2, "areas.a.asleep.countess": 0})


def test_a_hunter_who_dies_turns_and_the_last_one_loses_the_hunt(den):
    values = {"day-deck": ["shuffling-feet"], "areas.a.awake.ghoul": 1}
    values |= {"seats.magenta.wounds": 5, "seats.stephan.wounds": 5}
    table = den(a="magenta ghoul", b="stephan", values=values)
    table.dice(4).run("hunters.activation", "magenta")
    table.expect({"areas.a.figures": {"magenta": 0, "turned-hunter": 1}, "over": False})
    table.expect({"areas.a.asleep.turned-hunter": 0, "seats.magenta.equipment": []})
    assert [event.seat for event in table.game.events(hunter_turned)] == ["magenta"]
    table.dice(4).run("hunters.activation", "magenta").expect({"over": True, "winners": []})
    assert table.game.result.reason == "every Hunter has turned"


def test_a_small_party_has_more_health(table):
    games = [table("vampire-hunters", seats, setup=True).game for seats in (["magenta"], None)]
    alone, together = (game.explain("health", figure="magenta") for game in games)
    assert alone.value > together.value == 6
    assert alone.decisive.rule == "Small party"
