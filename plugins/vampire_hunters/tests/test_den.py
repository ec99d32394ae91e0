"""Doors, Encounters, windows and the clock, on the chapel's own map."""

import pytest

from meeplug import Set
from meeplug_vampire_hunters import creatures_in, spawn_creature
from meeplug_vampire_hunters.hooks import (
    door_opened,
    miniature_missing,
    night_fell,
    room_explored,
    round_ending,
    window_opened,
)


def kinds(table):
    return " ".join(sorted(creature.kind for creature in creatures_in(table.game)))


def test_a_shut_door_bars_the_way_until_it_is_opened(den):
    table = den(porch="magenta", map=None, turn="magenta").refuse("move to font", "shut")
    table.refuse("open door to lychgate", "No shut door")
    assert table.game.hint("open door to font") == "level 1 Encounter, 1 AP"
    table.do("open door to font").allow("move to font").refuse("open door to font")
    assert [(e.origin, e.area) for e in table.game.events(door_opened)] == [("porch", "font")]


def test_a_room_draws_the_topmost_encounter_of_its_level_once(den):
    deck = {"encounter-deck": ["brood", "two-coffins", "bone-pickers"]}
    table = den(porch="magenta", map=None, values=deck, turn="magenta").do("open door to font")
    table.expect({"encounter-deck": ["brood", "bone-pickers"], "areas.pews.unexplored": False})
    table.expect({"areas.font.asleep.vampire": 1, "areas.pews.asleep.vampire": 1})
    table.set({"areas.wardrobe.figures.magenta": 1}).do("open door to pews")
    assert [(e.area, e.amount) for e in table.game.events(room_explored)] == [("font", 1)]


def test_a_level_that_has_run_out_is_shuffled_back(den):
    table = den(porch="magenta", map=None, values={"encounter-deck": ["two-coffins"]})
    table.run("hunters.turn", "magenta").do("open door to font")
    table.set({"areas.stairs.figures.magenta": 1}).do("open door to organ")
    table.expect({"areas.organ.figures.vampire": 2})


ENCOUNTERS = {
    "two-coffins": ("vampire vampire", {}),
    "bone-pickers": ("ghoul ghoul ghoul", {"caches": 1}),
    "rigged-floor": ("vampire", {"wounds": 1}),
    "brood": ("vampire vampire vampire", {}),
    "light-sleeper": ("ghoul stalker", {"awake": 2}),
    "larder": ("brute ghoul", {"caches": 1}),
    "honour-guard": ("brute vampire vampire", {}),
    "ambush": ("ghoul stalker stalker", {"awake": 3}),
    "spiked-threshold": ("stalker vampire vampire", {"wounds": 2}),
}


@pytest.mark.parametrize("card", ENCOUNTERS)
def test_each_encounter_card(den, card):
    level_one = f"[patch.encounter-card.{card}]\nlevel = 1"
    table = den({"encounter-deck": [card]}, porch="osric", map=None, extras=[level_one])
    table.run("hunters.turn", "osric").do("open door to font", "move to font")
    found = {
        "caches": table.get("areas.font.tokens.cache"),
        "awake": sum(not creature.marks for creature in creatures_in(table.game)),
        "wounds": table.get("seats.osric.wounds"),
    }
    assert (kinds(table), {key: n for key, n in found.items() if n}) == ENCOUNTERS[card]


def test_a_trap_catches_only_the_first_to_pass(den):
    table = den({"encounter-deck": ["rigged-floor"]}, porch="osric", map=None, turn="osric")
    table.do("open door to font", "move to pews", "move to porch")
    table.expect({"seats.osric.wounds": 1})
    assert not table.game.cards("font")


def test_a_missing_miniature_is_not_placed_and_the_log_says_so(den, story):
    table = den(a="brute brute brute").run(spawn_creature("brute", "b"))
    assert story(table) == ["No Brute miniature is left for B, so nothing is placed."]


def test_a_plugin_names_a_substitute(den, house_rule):
    table = den(a="countess", extras=[house_rule(substitute=lambda: "ghoul")])
    table.run(spawn_creature("countess", "b")).expect({"areas.b.figures.ghoul": 1})
    assert [(e.what, e.cause) for e in table.game.events(miniature_missing)] == [
        ("countess", "ghoul")
    ]


def test_a_window_lights_its_room_and_burns_what_is_there(den):
    table = den(pews="magenta ghoul", font="vampire", porch="ghoul", map=None, turn="magenta")
    table.do("open window").refuse("open window", "no boarded window")
    table.expect({"areas.font": {"daylight": True, "wounds.vampire": 1, "asleep.vampire": 0}})
    table.expect({"areas.pews.figures.ghoul": 0, "areas.porch.figures.ghoul": 1})
    assert [event.area for event in table.game.events(window_opened)] == ["pews"]


def test_a_window_stays_shut_at_night(den):
    den({"night": True}, pews="magenta", map=None, turn="magenta").refuse("open window", "Night")


def test_daylight_destroys_ordinary_creatures_as_the_round_ends(den):
    table = den({"areas.a.daylight": True}, a="brute countess magenta", b="ghoul").run("round-end")
    assert kinds(table) == "countess ghoul"
    table.expect({"areas.a.wounds": {"countess": 2, "magenta": 0}, "clock": 1})


def test_a_plugin_spares_a_creature_from_daylight(den, house_rule):
    shade = house_rule(fears_daylight=lambda: Set(False))
    table = den({"areas.a.daylight": True}, a="ghoul", extras=[shade]).run("round-end")
    assert kinds(table) == "ghoul"


def test_abilities_fire_before_daylight_and_the_clock(den, house_rule):
    late = house_rule(
        round_ending=lambda game: spawn_creature("ghoul", "ab"[game.count(None, "clock")])
    )
    table = den({"areas.a.daylight": True}, extras=[late]).run("round-end")
    assert kinds(table) == ""
    assert len(table.game.events(round_ending)) == 1
    assert kinds(table.run("round-end")) == "ghoul"


def test_nightfall_wakes_the_den_and_every_unexplored_room(den):
    values = {"clock": 2, "areas.porch.daylight": True}
    table = den(values, lychgate="magenta vampire", map=None).run("round-end")
    table.expect({"night": False, "areas.lychgate.asleep.vampire": 1}).run("round-end")
    table.expect({"night": True, "areas.porch": {"daylight": False, "shut.font": False}})
    game = table.game
    assert len(game.events(night_fell)) == 1
    assert len(game.events(room_explored)) == 6
    assert len(creatures_in(game)) > 6
    assert not any(creature.marks for creature in creatures_in(game))


@pytest.mark.parametrize(
    ("kind", "day", "night"),
    [
        ("vampire", (2, 1, 2), (2, 2, 3)),
        ("ghoul", (1, 2, 1), (1, 2, 2)),
        ("stalker", (3, 2, 2), (3, 3, 3)),
        ("brute", (5, 1, 3), (5, 1, 4)),
        ("turned-hunter", (3, 2, 2), (3, 2, 3)),
        ("countess", (14, 1, 3), (14, 2, 4)),
    ],
)
def test_creatures_are_stronger_at_night(den, kind, day, night):
    table = den(a=f"magenta {kind}")

    def profile():
        ask = table.game.explain
        dice = ask("attack_dice", figure=kind, target="magenta")
        return ask("health", figure=kind).value, ask("speed", figure=kind).value, dice.value

    assert profile() == day
    table.set({"night": True})
    assert profile() == night
