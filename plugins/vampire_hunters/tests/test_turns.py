import pytest

from meeplug import Add, Cost, hooks
from meeplug_vampire_hunters import is_night


def test_a_turn_has_three_actions_and_runs_no_reply_alone(den):
    table = den(a="magenta", e="vampire", values={"night": True}, turn="magenta")
    table.expect({"seats.magenta.actions-left": 3}).do("move to b", "move to a")
    table.expect({"seats.magenta": {"actions-left": 1, "moves": 2}}).do("move to b")
    table.expect({"to-act": "", "areas.e.figures.vampire": 1})
    assert not table.game.events(hooks.card_played)


def test_ending_a_turn_gives_up_its_actions(den):
    table = den(a="magenta", turn="magenta").do("end turn")
    table.expect({"to-act": "", "seats.magenta.actions-left": 0})


def test_a_hunter_who_is_not_in_the_den_has_no_turn(den):
    den(a="stephan").run("hunters.turn").expect({"to-act": "stephan"})


def test_hunters_choose_their_order_and_each_turn_has_one_reply(den):
    table = den(a="magenta stephan greta").run("hunters")
    table.do("choose seat greta").expect({"to-act": "greta"}).do("end turn")
    table.refuse("choose seat greta").do("choose seat stephan", "end turn")
    table.expect({"to-act": "magenta"}).do("end turn").expect({"to-act": ""})
    events = [e for e in table.game.events() if e.name in ("turn_started", "card_played")]
    assert [e.seat or e.card.kind for e in events] == [
        *("greta", "activation-card", "stephan", "activation-card", "magenta", "activation-card")
    ]


def test_a_plugin_changes_the_actions_of_a_turn(den, house_rule):
    dread = house_rule(actions_per_turn=lambda game: Add(-1) if is_night(game) else None)
    table = den(a="magenta", values={"night": True}, extras=[dread], turn="magenta")
    table.expect({"seats.magenta.actions-left": 2})


def test_a_plugin_changes_the_price_of_an_action(den, house_rule):
    mud = house_rule(action_costs=lambda: Cost(Add(1, rule="Mud"), action="move"))
    den(a="magenta", extras=[mud], turn="magenta").do("move to b").refuse("move to a", "Mud")


BOOTS = """
[add.equipment.boots]
effects = [{ effect = "change-costs", whose = "own", actions = "move", first = "turn", add = -1 }]
"""


@pytest.mark.parametrize("last", ["move to b", "end turn"])
def test_a_free_action_may_come_after_the_last_that_costs(den, last):
    values = {"seats.magenta.equipment": ["boots"]}
    table = den(values, a="magenta brute", extras=[BOOTS], turn="magenta").dice(*[1] * 9)
    table.do(*["attack brute in a"] * 3).refuse("attack brute in a")
    table.do(last).expect({"to-act": ""})
