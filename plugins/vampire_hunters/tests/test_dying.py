"""A figure dies when its Wounds reach its Health, whichever of the two has changed."""

import pytest

import meeplug
from meeplug import Add

LAMP = """
[[add.equipment.lamp.effects]]
effect = "adjust"
number = "health"
figures = "creatures"
where = "here"
add = -1
"""
LEADER = """
[patch.figure.ghoul]
effects = [{ effect = "adjust", number = "health", figures = "other", where = "here", add = 2 }]
"""
SPITE = """
[[patch.figure.vampire.effects]]
effect = "when"
event = "creature-slain"
figures = "other"
then = [{ effect = "wound", figures = "hunters" }]
"""
CHARM = """
[add.equipment.charm]
effects = [{ effect = "prevent", event = "hunter-turned", once = "game", %s }]

[add.equipment.bomb]
copies = 2
effects = [{ effect = "wound", figures = "hunters", wounds = 20 }]
"""
WOUNDED = {"areas.b.wounds.vampire": 1}
ORDERS = ["ghoul vampire", "vampire ghoul"]


def test_a_creature_dies_when_a_hunter_brings_something_that_lowers_its_health(den):
    values = WOUNDED | {"seats.magenta.equipment": ["lamp"]}
    table = den(values, a="magenta", b="vampire", extras=[LAMP], turn="magenta")
    table.expect({"areas.b.figures.vampire": 1}).do("move to b")
    table.expect({"areas.b.figures.vampire": 0})


def test_a_creature_that_walks_to_its_death_does_not_attack(den):
    values = WOUNDED | {"seats.magenta.equipment": ["lamp"]}
    values |= {"night-deck": ["on-the-prowl"], "night": True}
    lamp = LAMP.replace("-1", "-9")
    table = den(values, a="magenta", b="vampire", extras=[lamp])
    table.run("hunters.activation", "magenta")
    table.expect({"areas.a.figures.vampire": 0, "seats.magenta.wounds": 0})


def test_a_creature_dies_with_the_leader_that_gave_it_health(den):
    values = {"areas.b.wounds.vampire": 3}
    table = den(values, a="magenta", b="ghoul vampire", extras=[LEADER], turn="magenta")
    table.do("harpoon ghoul in b").expect({"areas.b.figures": {"ghoul": 0, "vampire": 0}})


def test_a_hunter_turns_when_a_plugin_takes_their_health(den, house_rule):
    frail = house_rule(health=lambda figure: Add(-20) if figure.area == "b" else None)
    table = den(a="magenta stephan", extras=[frail], turn="magenta").do("move to b")
    table.expect({"areas.b.figures.magenta": 0, "to-act": ""})


@pytest.mark.parametrize("creatures", ORDERS)
def test_creatures_that_one_blow_slays_see_each_other_die(den, creatures):
    table = den(a=f"greta {creatures}", extras=[SPITE], turn="greta").do("use holy-water")
    table.expect({"areas.a.figures": {"ghoul": 0, "vampire": 0}, "seats.greta.wounds": 1})


@pytest.mark.parametrize("creatures", ORDERS)
def test_creatures_that_burn_together_see_each_other_die(den, creatures):
    table = den({"areas.a.daylight": True}, a=f"greta {creatures}", extras=[SPITE])
    table.run("round-end.daylight")
    table.expect({"areas.a.figures": {"ghoul": 0, "vampire": 0}, "seats.greta.wounds": 1})


def charmed(den, keys):
    values = {"seats.magenta.equipment": ["charm", "bomb", "bomb"]}
    table = den(values, a="magenta", e="stephan", extras=[CHARM % keys], turn="magenta")
    return table.do("use bomb")


def test_a_hunter_whose_death_is_prevented_lives_until_their_next_wound(den):
    table = charmed(den, "then = []").do("move to b").expect({"areas.b.figures.magenta": 1})
    table.do("use bomb").expect({"areas.b.figures.magenta": 0})


def test_a_hunter_who_is_healed_is_spared_no_longer(den):
    table = charmed(den, 'then = [{ effect = "heal", figures = "hunters", wounds = 20 }]')
    assert [(one.kind, one.marks) for one in table.game.figures("a")] == [("magenta", ())]


def test_a_charm_that_works_once_saves_one_of_two_who_fall_together(den):
    values = {"seats.magenta.equipment": ["charm", "bomb"]}
    charm = CHARM % 'figures = "hunters"'
    table = den(values, a="magenta stephan", extras=[charm], turn="magenta").do("use bomb")
    assert sum(figure.owner is not None for figure in table.game.figures("a")) == 1


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(("equipment", "slain"), [("lamp", True), ("crossbow", False)])
def test_a_creature_with_no_wound_dies_of_having_no_health(equipment, slain, strict):
    """An ordinary game asks for Health only where it may have changed, and a strict one always."""
    pack = meeplug.Pack(f"{LAMP}[patch.figure.magenta]\nequipment = ['{equipment}']")
    game = meeplug.load("vampire-hunters", [pack]).new_game(["magenta"], seed=1, strict=strict)
    with game.editing():
        ghoul = game.place("ghoul", "old-yew")
    game.apply("move to old-yew")
    assert (game.figure(ghoul) is None) == slain
