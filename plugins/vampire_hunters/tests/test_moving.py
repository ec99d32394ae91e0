import pytest

from meeplug import AtLeast, AtMost, Instead
from meeplug_vampire_hunters import creatures_in
from meeplug_vampire_hunters.hooks import hazard_entered

DIAMOND = [["a", "b"], ["a", "c"], ["b", "d"], ["c", "d"]]


def test_a_move_goes_up_to_two_areas(den):
    table = den(a="magenta", turn="magenta").allow("move to b", "move to c")
    table.refuse("move to d", "more than 2 Areas").refuse("move to a", "already")
    assert table.game.hint("move to c") == "through B, 1 AP"


def test_an_awake_creature_ends_a_move_and_a_sleeper_does_not(den):
    table = den(a="magenta", b="vampire", turn="magenta").allow("move to c")
    table.set({"areas.b.awake.vampire": 1}).refuse("move to c", "awake creature")


def test_leaving_an_awake_creature_is_free(den):
    table = den(a="magenta vampire", values={"night": True}, turn="magenta").do("move to c")
    table.expect({"seats.magenta": {"wounds": 0, "actions-left": 2}, "areas.a.figures.vampire": 1})


def test_a_move_goes_round_a_guarded_area(den):
    table = den(a="magenta", b="ghoul", map=DIAMOND, values={"night": True}, turn="magenta")
    assert table.game.hint("move to d") == "through C, 1 AP"


def test_routes_with_one_outcome_are_offered_once(den):
    den(a="magenta", map=DIAMOND, turn="magenta").refuse("move to d #2", "No route #2")


@pytest.mark.parametrize(("action", "met"), [("move to d", []), ("move to d #2", ["b"])])
def test_routes_through_different_hazards_are_offered_apart(den, house_rule, action, met):
    table = den(a="magenta", map=DIAMOND, extras=[house_rule(hazards=lambda: "b")], turn="magenta")
    assert table.game.hint("move to d #2") == "through B, hazard in B, 1 AP"
    table.do(action).expect({"areas.d.figures.magenta": 1})
    assert [event.area for event in table.game.events(hazard_entered)] == met


def test_a_move_limit_counts_the_moves_made_and_names_its_rule(den, house_rule):
    limp = house_rule(move_limit=lambda: AtMost(2, rule="Limp"))
    table = den(a="magenta", extras=[limp], turn="magenta").set({"seats.magenta.moves": 1})
    table.do("move to b")
    (refusal,) = table.game.why_not("move to a")
    assert (
        str(refusal) == "Limp, from House Rule: Magenta may make 2 Moves this Turn, and has made 2."
    )
    table.run("hunters.turn", "magenta").allow("move to a")


def test_whatever_goes_along_arrives_where_the_move_ends(den, house_rule):
    leash = house_rule(followers=lambda game, origin: creatures_in(game, origin))
    table = den(a="magenta ghoul", extras=[leash], turn="magenta").do("move to c")
    table.expect({"areas.c.figures": {"magenta": 1, "ghoul": 1}})


def test_nothing_goes_along_with_a_move_that_is_cancelled(den, house_rule):
    rooted = house_rule(
        followers=lambda game, origin: creatures_in(game, origin),
        intercept=lambda event: Instead() if event.name == "figure_moved" and event.owner else None,
    )
    table = den(a="magenta ghoul", extras=[rooted], turn="magenta").do("move to c")
    table.expect({"areas.a.figures": {"magenta": 1, "ghoul": 1}})


def test_a_passage_for_one_seat_leads_into_a_room_and_explores_it(den, house_rule):
    def tunnel(area, seat):
        return AtLeast(["belfry"]) if (area, seat) == ("lychgate", "greta") else None

    table = den(lychgate="greta osric", map=None, extras=[house_rule(neighbours=tunnel)])
    table.run("hunters.turn", "osric").refuse("move to belfry")
    table.run("hunters.turn", "greta").do("move to belfry")
    table.expect({"areas.stairs.unexplored": False})


def test_speed_can_be_adjusted(den, house_rule):
    slow = house_rule(speed=lambda: AtMost(1))
    den(a="magenta", extras=[slow], turn="magenta").allow("move to b").refuse("move to c")
