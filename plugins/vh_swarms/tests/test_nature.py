"""What the rulebook says of every Swarm, and of the Mist's 0 Health."""

from types import SimpleNamespace

import pytest

from meeplug import Add, FigureKind, Manifest, hookimpl, positions, step
from meeplug_vampire_hunters import creatures_in, spawn_creature
from meeplug_vampire_hunters.hooks import creature_slain, health

every_swarm = pytest.mark.parametrize("swarm", ["mist", "bats", "rats"])
ROOMS = ("font", "vestry", "stairs", "organ", "altar", "ossuary")


@every_swarm
def test_there_are_two_miniatures_of_each(lair, swarm):
    assert lair().game.content(FigureKind)[swarm].copies == 2


@every_swarm
def test_a_window_does_not_burn_a_swarm(lair, swarm):
    table = lair({"areas.a.boarded": True}, a=f"magenta brute {swarm}", turn="magenta")
    table.do("open window").expect({"areas.a.wounds": {"brute": 1, swarm: 0}})


@every_swarm
def test_a_swarm_outlasts_a_round_in_daylight(lair, swarm):
    table = lair({"areas.a.daylight": True}, a=f"brute {swarm}").run("round-end")
    table.expect({"areas.a.figures": {"brute": 0, swarm: 1}, f"areas.a.wounds.{swarm}": 0})


@every_swarm
def test_a_swarm_walks_into_daylight(lair, swarm):
    values = {"areas.a.daylight": True, "areas.b.awake.ghoul": 1, "day-deck": ["shuffling-feet"]}
    table = lair(values, a="osric", b=f"ghoul {swarm}").run("hunters.activation", "osric")
    table.expect({"areas.a.figures": {"ghoul": 0, swarm: 1}})


@every_swarm
def test_a_swarm_is_awake_however_it_spawns(lair, swarm):
    table = lair(a=swarm).run(spawn_creature(swarm, "b"))
    awake = {f"areas.{area}.awake.{swarm}": 1 for area in "ab"}
    table.expect(awake).set({"night": True}).set({"night": False}).expect(awake)


@every_swarm
def test_a_swarm_cannot_be_put_to_sleep(lair, swarm):
    values = {"seats.greta.equipment": ["poppy-smoke"], "areas.b.awake.ghoul": 1}
    table = lair(values, a="greta", b=f"ghoul {swarm}", turn="greta").do("use poppy-smoke")
    table.expect({"areas.b.asleep": {"ghoul": 1, swarm: 0}})


@every_swarm
def test_a_swarm_ends_a_move_even_by_day(lair, swarm):
    lair(a="magenta", b=swarm, turn="magenta").allow("move to b").refuse("move to c", "awake")


@pytest.mark.parametrize(
    ("swarm", "profile"), [("mist", (0, 2, 0)), ("bats", (2, 3, 2)), ("rats", (3, 2, 2))]
)
@pytest.mark.parametrize("night", [False, True])
def test_one_profile_serves_day_and_night(lair, swarm, profile, night):
    ask = lair({"night": night}, a=f"magenta {swarm}").game.explain
    dice = ask("attack_dice", figure=swarm, target="magenta").value
    assert (ask("health", figure=swarm).value, ask("speed", figure=swarm).value, dice) == profile


@every_swarm
def test_a_swarm_cannot_be_harpooned(lair, swarm):
    table = lair(a="magenta", b=f"vampire {swarm} {swarm}", turn="magenta")
    table.allow("harpoon vampire in b").refuse(f"harpoon {swarm} in b", "Insubstantial")
    table.do("move to b").refuse(f"harpoon {swarm} in b", "Insubstantial")


def test_a_mist_is_no_target_and_shields_nothing(lair):
    table = lair(a="stephan mist vampire", b="mist", turn="stephan").allow("attack vampire in a")
    table.refuse("attack mist in a", "0 Health").refuse("attack mist in b", "0 Health")
    targets = table.game.explain("legal_targets", figure="stephan")
    assert [figure.kind for figure in targets.value] == ["vampire"]
    assert {(a.rule, a.plugin) for a in targets.answers} == {("0 Health Mist", "vh-swarms")}


def test_area_damage_wounds_bats_and_rats_but_no_mist(lair):
    table = lair(a="greta mist bats rats", turn="greta").do("use holy-water")
    table.expect(
        {"areas.a.figures": {"mist": 1, "bats": 0}, "areas.a.wounds": {"mist": 0, "rats": 2}}
    )


@step
def cull(game):
    for creature in creatures_in(game):
        if creature.wounds >= health(game, creature):
            game.remove(creature, cause="culling")


def house_rule(**definitions):
    manifest = Manifest(id="house", title="House Rule", game="vampire-hunters")
    return SimpleNamespace(manifest=manifest, **definitions)


def test_a_mist_survives_a_general_rule_on_wounds_and_health(lair):
    frail = "[patch.figure.ghoul]\nhealth = 0"
    table = lair(a="mist ghoul", extras=[house_rule(cull=cull), frail]).run(cull())
    table.expect({"areas.a.figures": {"mist": 1, "ghoul": 0}})


def test_a_mist_always_has_0_health(lair):
    game = lair(a="mist rats", extras=[house_rule(health=hookimpl(lambda: Add(1)))]).game
    assert [health(game, creature) for creature in creatures_in(game)] == [0, 4]


def test_a_mist_never_attacks(lair):
    table = lair({"night": True, "night-deck": ["blood-frenzy"]}, a="osric mist")
    table.dice().run("hunters.activation", "osric").expect({"seats.osric.wounds": 0})


def test_evaporating_is_no_kill_and_returns_the_miniature(lair):
    table = lair(a="magenta stephan mist mist").run("round-end")
    table.expect({"areas.a.figures.mist": 0, "seats.magenta.kills": 0, "seats.stephan.kills": 0})
    assert table.game.stock("mist") == 2
    assert not table.game.events(creature_slain)
    assert table.game.log()[-1].text == "The Mist in A evaporates."


def test_a_mist_never_keeps_the_den_from_being_clear(lair):
    explored = {f"areas.{area}.unexplored": False for area in ROOMS}
    table = lair(explored, porch="greta bats", apse="mist", map=None).run("round-end")
    table.expect({"over": False}).run("hunters.turn", "greta").do("use holy-water")
    assert table.game.result.winners == table.game.seats


def test_a_swarm_that_a_position_calls_asleep_is_awake():
    asleep = [{"kind": kind, "area": "b", "marks": ["asleep"]} for kind in ("bats", "ghoul")]
    game = positions.load(
        {"game": "vampire-hunters", "expansions": ["vh-swarms"], "seats": ["magenta"]}
        | {"map": [["a", "b"]], "figures": [{"kind": "magenta", "area": "a"}, *asleep]}
        | {"round": 1, "phase": "hunters.turn", "to-act": "magenta"}
    )
    assert ["asleep" in figure.marks for figure in game.figures("b")] == [False, True]
