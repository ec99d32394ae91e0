"""Follow, Enshroud, Surround and Overrun, beyond the scenario files."""

import pytest

from meeplug import hooks, step
from meeplug_vampire_hunters import hunter_of
from meeplug_vampire_hunters.hooks import legal_targets


@pytest.mark.parametrize("swarm", ["mist", "bats"])
def test_a_swarm_follows_before_anything_else_happens(lair, swarm):
    table = lair({"encounter-deck": ["rigged-floor"]}, porch=f"osric {swarm}", map=None)
    table.run("hunters.turn", "osric").do("open door to font", "move to pews")
    assert [line.event.name for line in table.game.log()[-3:]] == [
        *("figure_moved", "figure_moved", "figure_wounded")
    ]
    table.expect({f"areas.pews.figures.{swarm}": 1, "seats.osric.actions-left": 1})


def test_a_creatures_move_triggers_no_follow(lair):
    pack = "[patch.activation-card.shuffling-feet.effects.1]\nkinds = ['rats']"
    table = lair({"day-deck": ["shuffling-feet"]}, a="osric", e="rats mist", extras=[pack])
    table.run("hunters.activation", "osric")
    table.expect({"areas.c.figures": {"rats": 1, "mist": 0}})
    assert hooks.followers(table.game, table.game.figures("e")[0], "e") == []


@step
def shove(game):
    game.move(hunter_of(game, "magenta"), "b")


def test_only_the_move_action_triggers_follow(lair):
    table = lair(a="magenta mist bats").run(shove())
    table.expect({"areas.a.figures": {"magenta": 0, "mist": 1, "bats": 1}})


@pytest.mark.parametrize("swarm", ["mist", "bats"])
def test_enshroud_is_explained_with_no_turn_running(lair, swarm):
    game = lair(a=f"magenta {swarm}", b="stephan").game
    limit = game.explain("move_limit", figure="magenta")
    assert (limit.value, limit.decisive.rule, limit.decisive.plugin) == (1, "Enshroud", "vh-swarms")
    assert game.explain("move_limit", figure="stephan").value is None


def test_surround_is_explained_with_no_turn_running(lair):
    targets = lair(a="magenta bats vampire").game.explain("legal_targets", figure="magenta")
    assert [figure.kind for figure in targets.value] == ["bats"]
    assert targets.decisive.rule == "Surround"


def test_the_attacks_offered_are_the_legal_targets(lair):
    table = lair(a="stephan mist rats", b="bats ghoul", c="vampire", turn="stephan")
    for expected in (["rats in a", "bats in b", "ghoul in b"], ["bats in b"]):
        game = table.game
        targets = legal_targets(game, hunter_of(game, "stephan"))
        assert [f"{one.kind} in {one.area}" for one in targets] == expected
        assert [a[7:] for a in game.decision.actions if a.startswith("attack")] == expected
        table.set({"areas.b.figures.stephan": 1})


HOUND = """
[add.figure.hound]
copies = 2
health = 2
effects = ["always-awake", "follow", { effect = "enshroud", moves = 2 }, "surround"]
"""


def test_another_plugins_creature_has_the_same_abilities(lair):
    table = lair(a="magenta hound", e="ghoul bats", extras=[HOUND], turn="magenta")
    table.do("move to b", "move to c").refuse("move to d", "Enshroud")
    table.expect({"areas.c.figures.hound": 1}).set({"areas.c.figures": {"ghoul": 1, "bats": 1}})
    table.allow("attack hound in c", "attack bats in c").refuse("attack ghoul in c", "Surround")


def test_rats_attack_every_hunter_in_their_area_when_they_activate(lair):
    table = lair({"day-deck": ["shuffling-feet"]}, a="osric greta rats", b="magenta")
    table.run("round-end").expect({"seats": {"osric.wounds": 0, "greta.wounds": 0}})
    table.dice(4, 1, 4, 1).run("hunters.activation", "osric")
    table.expect({"seats": {"osric.wounds": 1, "greta.wounds": 1, "magenta.wounds": 0}})
