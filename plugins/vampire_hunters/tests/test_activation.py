import pytest

from meeplug import Set, hooks
from meeplug_vampire_hunters import hunters_in
from meeplug_vampire_hunters.hooks import attack_made, creature_woke

FEET = {"day-deck": ["shuffling-feet"]}
STURDY = "[patch.figure.osric]\nhealth = 99"


def reply(table):
    return table.run("hunters.activation", "osric")


def test_the_nearest_awake_creatures_move_and_attack(den):
    awake = {f"areas.{area}.awake.vampire": 1 for area in "bce"}
    table = den(FEET | awake, a="osric ghoul", b="vampire", c="vampire", e="vampire")
    reply(table.dice(4, 5)).expect({"seats.osric.wounds": 2})
    table.expect({f"areas.{area}.figures.vampire": int(area in "abe") for area in "abcde"})


@pytest.mark.parametrize("barrier", ["areas.a.shut.b", "areas.a.daylight"])
def test_doors_and_daylight_keep_creatures_out(den, barrier):
    table = den(FEET | {barrier: True, "areas.b.awake.ghoul": 1}, a="osric", b="ghoul")
    reply(table).expect({"areas.b.figures.ghoul": 1})


def test_a_creature_attacks_the_last_hunter_to_arrive(den):
    table = den(FEET | {"areas.a.awake.ghoul": 1}, a="osric greta ghoul")
    reply(table.dice(4)).expect({"seats.osric.wounds": 0, "seats.greta.wounds": 1})


def test_a_plugin_chooses_the_victims(den, house_rule):
    first = house_rule(victims=lambda game, figure: Set(hunters_in(game, figure.area)[:1]))
    table = den(FEET | {"areas.a.awake.ghoul": 1}, a="osric greta ghoul", extras=[first])
    reply(table.dice(4)).expect({"seats.osric.wounds": 1, "seats.greta.wounds": 0})


def test_a_deck_is_played_level_by_level_and_then_reshuffled(den):
    table = den({"day-deck": ["long-shadows", "shuffling-feet"]}, a="osric")
    for _ in range(3):
        reply(table)
    reply(table.set({"night": True, "night-deck": ["on-the-prowl"]}))
    played = [event.card.name for event in table.game.events(hooks.card_played)]
    assert played == ["shuffling-feet", "long-shadows", "shuffling-feet", "on-the-prowl"]


# With four Ghouls awake beside Osric, and by Day two more asleep.
ACTIVATIONS = {
    "shuffling-feet": {"attacks": 2, "dice": 2},
    "uneasy-dreams": {"attacks": 1, "dice": 1, "woken": 1},
    "scent-of-blood": {"attacks": 2, "dice": 2, "woken": 2},
    "long-shadows": {"attacks": 3, "dice": 3},
    "on-the-prowl": {"attacks": 2, "dice": 4},
    "from-the-graves": {"attacks": 2, "dice": 4, "placed": [("ghoul", "c")]},
    "blood-frenzy": {"attacks": 2, "dice": 6},
    "home-to-roost": {"attacks": 3, "dice": 6, "placed": [("vampire", "c")]},
}


@pytest.mark.parametrize("card", ACTIVATIONS)
def test_each_activation_card(den, card):
    table, expected = (
        den(extras=[STURDY], a="osric" + " ghoul" * 4, e="ghoul ghoul"),
        ACTIVATIONS[card],
    )
    time = next(entry.time for entry in table.game.rules.entries() if entry.id == card)
    table.set({"night": time == "night", f"{time}-deck": [card], "areas.a.awake.ghoul": 4})
    events = reply(table.dice(*[4] * expected["dice"])).game.events
    found = {
        "attacks": len(events(attack_made)),
        "dice": table.get("seats.osric.wounds"),
        "woken": len(events(creature_woke)),
        "placed": [(event.figure.kind, event.area) for event in events(hooks.figure_placed)],
    }
    assert {key: value for key, value in found.items() if value} == expected


def test_haste_lasts_for_its_card_alone(den):
    values = {"day-deck": ["long-shadows"], "areas.e.awake.vampire": 1}
    table = reply(den(values, a="osric", e="vampire")).expect({"areas.c.figures.vampire": 1})
    assert table.game.explain("speed", figure="vampire").value == 1


def test_a_card_can_activate_only_some_kinds(den):
    pack = '[patch.activation-card.shuffling-feet.effects.1]\nkinds = ["brute"]'
    values = FEET | {"areas.e.awake": {"ghoul": 1, "brute": 1}}
    table = reply(den(values, a="osric", e="ghoul brute", extras=[pack]))
    table.expect({"areas.e.figures": {"ghoul": 1, "brute": 0}})


def test_a_creatures_one_off_effects_follow_its_activation(den):
    pack = '[patch.figure.countess]\neffects = [{ effect = "spawn", figure = "ghoul" }]'
    table = den(FEET | {"areas.e.awake.countess": 1}, a="osric", e="countess", extras=[pack])
    reply(table).expect({"areas.d.figures": {"countess": 1, "ghoul": 1}})
