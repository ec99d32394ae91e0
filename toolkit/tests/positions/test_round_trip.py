"""Any game, written out as a position and built again."""

import json

import pytest

import meeplug
from meeplug import Random, positions
from meeplug_workbench import bots

SHIPPED = {
    "rat": ("old-world", ["horned-rat"], {}),
    "swarms": ("vampire-hunters", ["vh-swarms"], {}),
    "morrslieb": ("old-world", ["horned-rat"], {"cards": "morrslieb"}),
    "old-world": ("old-world", [], {}),
    "manor": ("vampire-hunters", [], {"hunt": "manor"}),
    "addon": ("vampire-hunters", ["vh-swarms", "swarms-addon"], {"hunt": "catacombs"}),
    "drowned": ("old-world", ["drowned-god", "foothold"], {}),
    "long-night": ("vampire-hunters", ["long-night"], {"rest": 20}),
    "lord": ("vampire-hunters", ["vh-swarms", "vampire-lord"], {}),
    "market-town": ("market-town", [], {}),
    "low-tide": ("low-tide", ["low-tide-seals"], {}),
}
QUICK = {("rat", 0), ("swarms", 1), ("low-tide", 0), ("lord", 0)}
CASES = [
    pytest.param(name, seed, marks=[] if (name, seed) in QUICK else pytest.mark.long)
    for name in SHIPPED
    for seed in range(4)
]


def moments(rules, seed):
    """A game at each decision and at its end. With an odd seed, most moves are good ones."""
    game, chance = (
        rules.new_game(players=rules.players[0 if seed == 3 else -1], seed=seed),
        Random(seed),
    )
    while game.decision:
        yield game
        is_good = seed % 2 and chance.below(10)
        game.apply(
            bots.get("greedy").decide(game) if is_good else chance.choice(game.decision.actions)
        )
    yield game


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_the_view_and_the_actions_are_the_same(name, seed):
    rules, turns, stated = meeplug.load(*SHIPPED[name]), 0, 0
    for game in moments(rules, seed):
        decision = game.decision
        viewer = decision.seat if decision and game.decisions % 2 else None
        position = json.loads(json.dumps(positions.write(game, viewer=viewer)))
        again = positions.load(position)
        assert (again.view(), again.view(viewer)) == (game.view(), game.view(viewer))
        assert (again.decision and again.decision.actions) == (decision and decision.actions)
        assert "unchecked" not in position
        if decision and decision.menu and not (decision.moment or decision.secret):
            turns, stated = turns + 1, stated + ("pending" not in position)
    assert turns > 5
    if rules.game in ("old-world", "vampire-hunters"):  # which a phase and a seat are enough for
        assert stated >= 0.9 * turns


@pytest.mark.parametrize("name", ["rat", "swarms"])
def test_play_goes_on_alike_and_is_logged_and_saved(name):
    game = next(g for g in moments(meeplug.load(*SHIPPED[name]), 1) if g.decisions == 25)
    twins = [game.copy(), positions.build(game.rules, positions.write(game))]
    for twin in twins:
        with twin.editing():
            twin.random.state = 1
        while twin.decision:
            twin.apply(Random(len(twin.history)).choice(twin.decision.actions))
    assert twins[0].history == twins[1].history
    assert twins[0].result == twins[1].result
    assert twins[0].log()[-1].text == twins[1].log()[-1].text
    assert meeplug.loads(meeplug.dumps(twins[1])).history == twins[1].history


@pytest.mark.parametrize("name", ["rat", "swarms", "market-town"])
def test_a_viewers_position_owes_nothing_to_what_it_cannot_see(name):
    for game in moments(meeplug.load(*SHIPPED[name]), 2):
        if game.decisions % 20 == 1:
            seat = game.seats[-1]
            other = game.redeal(seat, 99)
            assert positions.write(game) != positions.write(other)
            assert positions.write(game, viewer=seat) == positions.write(other, viewer=seat)
