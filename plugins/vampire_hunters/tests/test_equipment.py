import pytest

from meeplug_vampire_hunters.hooks import area_searched, creature_slept, item_used


def holding(item):
    return {"seats.greta.equipment": [item], "seats.osric.equipment": []}


def test_hunters_keep_their_starting_equipment_on_a_cleared_table(den):
    den().expect(
        {
            "seats.magenta.equipment": ["sabre"],
            "seats.stephan.equipment": ["crossbow"],
            "seats.greta.equipment": ["surgeons-kit", "holy-water"],
            "seats.osric.equipment": ["breastplate"],
        }
    )


def test_searching_spends_a_cache_for_the_top_item(den):
    values = {"areas.a.tokens.cache": 1, "equipment-deck": ["soft-boots", "bandages"]}
    table = den(values, a="magenta ghoul", turn="magenta").do("search").refuse("search", "no cache")
    table.expect({"seats.magenta.equipment": ["sabre", "soft-boots"]})
    assert [(e.seat, e.area) for e in table.game.events(area_searched)] == [("magenta", "a")]


def test_searching_finds_nothing_in_an_empty_deck(den):
    table = den({"areas.a.tokens.cache": 1, "equipment-deck": []}, a="magenta", turn="magenta")
    table.do("search").expect({"seats.magenta.equipment": ["sabre"], "tokens.cache": 0})


def test_nobody_searches_beside_an_awake_creature(den):
    table = den({"areas.a.tokens.cache": 1, "night": True}, a="magenta ghoul", turn="magenta")
    table.refuse("search", "awake creature")


@pytest.mark.parametrize(
    ("item", "hook", "target", "gain"),
    [
        ("sabre", "attack_dice", "ghoul", 1),
        ("sabre", "attack_dice", "brute", 0),
        ("silver-stake", "attack_dice", "ghoul", 1),
        ("crossbow", "reach", None, 1),
        ("long-rifle", "reach", None, 2),
        ("long-rifle", "attack_dice", "brute", 1),
        ("long-rifle", "attack_dice", "vampire", 0),
        ("breastplate", "health", None, 3),
        ("leather-collar", "health", None, 2),
        ("soft-boots", "speed", None, 1),
    ],
)
def test_a_lasting_item_serves_only_its_holder(den, item, hook, target, gain):
    table = den(holding(item) | {"night": True}, a="greta osric ghoul", c="brute", d="vampire")
    against = {"target": target} if target else {}
    greta, osric = (table.game.explain(hook, figure=who, **against) for who in ("greta", "osric"))
    assert (greta.value - greta.base, osric.value - osric.base) == (gain, 0)
    table.run("hunters.turn", "greta").refuse(f"use {item}", "works by itself")


@pytest.mark.parametrize(
    ("item", "outcome"),
    [
        ("bandages", {"seats": {"greta.wounds": 2, "osric.wounds": 0, "magenta.wounds": 1}}),
        ("surgeons-kit", {"seats.greta.wounds": 1}),
        ("holy-water", {"areas": {"a.wounds.brute": 2, "b.figures.ghoul": 1}}),
        ("poppy-smoke", {"areas": {"a.asleep.brute": 1, "b.asleep.ghoul": 1, "c.asleep.ghoul": 0}}),
        ("smelling-salts", {"seats.greta.actions-left": 5}),
    ],
)
def test_an_item_is_used_once(den, item, outcome):
    values = {"seats.greta.wounds": 4, "seats.osric.wounds": 1, "seats.magenta.wounds": 1}
    values |= {"areas.a.awake.brute": 1, "areas.b.awake.ghoul": 1, "areas.c.awake.ghoul": 1}
    table = den(holding(item) | values, a="greta osric brute", b="magenta ghoul", c="ghoul")
    table.run("hunters.turn", "greta").do(f"use {item}").expect(outcome)
    table.refuse(f"use {item}", "has no")
    assert [event.card.name for event in table.game.events(item_used)] == [item]
    assert len(table.game.events(creature_slept)) == 2 * (item == "poppy-smoke")


def test_nothing_sleeps_at_night(den):
    table = den(holding("poppy-smoke") | {"night": True}, a="greta brute", turn="greta")
    table.do("use poppy-smoke").expect({"areas.a.asleep.brute": 0})
