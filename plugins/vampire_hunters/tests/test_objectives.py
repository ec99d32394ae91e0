import pytest

from meeplug import Set
from meeplug_vampire_hunters import Goal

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
