from types import SimpleNamespace

import pytest

from meeplug import Manifest, Pack, Set, hookimpl, step
from meeplug_vampire_hunters import Goal, hooks

EVERYONE = ["magenta", "stephan", "greta", "osric"]
WON, GOING_ON = {"over": True, "winners": EVERYONE}, {"over": False}
ROOMS = ("font", "vestry", "stairs", "organ", "altar", "ossuary")
EXPLORED = {f"areas.{area}.unexplored": False for area in ROOMS}


def test_the_den_is_clear_when_its_last_creature_dies(den):
    table = den(EXPLORED, porch="greta ghoul brute", map=None, turn="greta")
    table.do("use holy-water").expect(GOING_ON).do("harpoon brute in porch").expect(WON)


def test_the_den_is_not_clear_while_a_room_is_unexplored(den):
    empty = "[patch.hunt.chapel.rooms.nave]\nlevel = 0"
    values = EXPLORED | {"areas.font.unexplored": True}
    table = den(values, porch="greta ghoul", map=None, extras=[empty], turn="greta")
    table.do("harpoon ghoul in porch").expect(GOING_ON).do("open door to font").expect(WON)


def test_a_plugin_lets_a_creature_stay(den, house_rule):
    harmless = house_rule(must_be_cleared=lambda: Set(False))
    den(EXPLORED, porch="greta ghoul", map=None, extras=[harmless]).run("round-end").expect(WON)


def test_a_plugin_adds_a_goal(den, house_rule):
    vigil = house_rule(goals=lambda game: Goal("Vigil", 2 - game.count(None, "clock")))
    table = den(EXPLORED, porch="greta", map=None, extras=[vigil])
    table.run("round-end").expect(GOING_ON).run("round-end").expect(WON)


def test_the_countess_lies_in_her_tomb_and_slaying_her_wins(den):
    table = den(pillars="greta ghoul", map=None, hunt="catacombs", turn="greta")
    table.do("harpoon ghoul in pillars", "open door to threshold").expect(GOING_ON)
    table.set({"areas.sarcophagus": {"figures.greta": 1, "wounds.countess": 12}})
    table.do("use holy-water").expect(WON)


def test_the_relic_must_be_found_and_carried_out(table):
    laid = table("vampire-hunters", options={"hunt": "manor"}, setup=True)
    laid.set({"areas.strongbox.figures.greta": 1}).run("hunters.turn", "greta").do("search")
    laid.run("hunters.turn", "osric").do("move to drive", "move to gate").expect(GOING_ON)
    laid.set({"areas.drive.figures.greta": 1}).run("hunters.turn", "greta")
    laid.do("move to gate").expect(WON)


@pytest.mark.parametrize(("wounds", "winners"), [(0, EVERYONE), (6, [])])
def test_a_trap_on_the_way_out_springs_before_the_hunt_is_won(table, wounds, winners):
    long_stride = Pack("[patch.figure.greta]\nspeed = 3\nhealth = 7")
    laid = table("vampire-hunters", None, [long_stride], {"hunt": "manor"}, setup=True)
    laid.set({"areas.drive.figures.greta": 1, "encounter-deck": ["rigged-floor"]})
    laid.run("hunters.turn", "greta").do("open door to foyer")
    laid.set({"areas.strongbox.figures.greta": 1, "areas.desk.unexplored": False})
    laid.run("hunters.turn", "greta").do("search")
    laid.set({"areas.staircase.figures.greta": 1, "seats.greta.wounds": wounds})
    laid.run("hunters.turn", "greta").do("move to gate")
    laid.expect({"winners": winners, "seats.greta.wounds": wounds + 1})


SPLITS = """
[[patch.figure.brute.add-effects]]
effect = "when"
event = "creature-slain"
figures = "this"
then = [{ effect = "place-figures", figure = "ghoul" }]
"""


def test_the_den_is_not_clear_if_its_last_creature_leaves_another_behind(den):
    table = den(EXPLORED, porch="greta brute", map=None, extras=[SPLITS], turn="greta")
    table.do("harpoon brute in porch").expect(GOING_ON | {"areas.porch.figures.ghoul": 1})
    table.do("use holy-water").expect(WON)


def test_an_expansion_can_stage_a_last_stand_when_the_objective_is_met(den):
    @step
    def last_stand(game):
        game.place("ghoul", "porch")

    @hookimpl
    def objective_met(game):
        return last_stand() if len(game.events(hooks.objective_met)) == 1 else None

    manifest = Manifest(id="finale", title="Finale", game="vampire-hunters")
    finale = SimpleNamespace(manifest=manifest, last_stand=last_stand, objective_met=objective_met)
    table = den(EXPLORED, porch="greta brute", map=None, extras=[finale], turn="greta")
    table.do("harpoon brute in porch").expect(GOING_ON | {"areas.porch.figures.ghoul": 1})
    table.do("use holy-water").expect(WON)


@pytest.mark.parametrize(("extras", "outcome"), [([], WON), ([SPLITS], GOING_ON)])
def test_daylight_wins_only_once_it_has_done_all_its_work(den, extras, outcome):
    values = EXPLORED | {"areas.font.daylight": True, "areas.font.wounds.brute": 4}
    table = den(values, porch="greta", font="brute", map=None, extras=extras)
    table.run("round-end.daylight").expect(outcome | {"areas.font.figures.brute": 0})


def test_a_fallen_carrier_drops_the_relic(table):
    laid = table("vampire-hunters", options={"hunt": "manor"}, setup=True)
    laid.set({"areas.strongbox.figures.greta": 1}).run("hunters.turn", "greta").do("search")
    laid.set({"areas.drive": {"figures": {"greta": 1, "ghoul": 1}, "awake.ghoul": 1}})
    laid.set({"seats.greta.wounds": 5, "day-deck": ["shuffling-feet"]})
    laid.dice(4).run("hunters.activation", "greta")
    laid.expect({"areas.drive.tokens": {"relic": 1, "cache": 1}, "tokens.relic": 1})


@pytest.mark.parametrize(("hunt", "rounds"), [("chapel", 7), ("manor", 7), ("catacombs", 8)])
def test_the_hunt_is_lost_at_midnight(den, hunt, rounds):
    table = den({"clock": rounds - 2}, map=None, hunt=hunt).run("round-end").expect(GOING_ON)
    table.run("round-end").expect({"over": True, "winners": []})
    assert table.game.result.reason == "midnight strikes"


@pytest.mark.parametrize("hunt", ["chapel", "manor", "catacombs"])
def test_a_scenarios_own_map_has_no_objective(den, hunt):
    table = den(a="greta ghoul", hunt=hunt, turn="greta").do("harpoon ghoul in a")
    table.set({"clock": 50}).run("round-end").expect(GOING_ON | {"night": True})
