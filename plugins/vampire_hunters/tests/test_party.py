"""A seat that is no Hunter leaves the Hunt as it is."""

import pytest

import meeplug
from meeplug import Pack, SelectionError, Set, hooks
from meeplug_vampire_hunters import party

FOE = '[add.seat.lord]\norder = 9\nteam = "night"'
HUNTERS = ["magenta", "stephan"]


def hunt(seats, *extras, seed=1):
    return meeplug.load("vampire-hunters", [Pack(FOE), *extras]).new_game(seats, seed=seed)


@pytest.mark.parametrize("seats", [["lord", *HUNTERS], [*HUNTERS, "lord"]])
@pytest.mark.parametrize("seed", range(3))
def test_the_hunt_is_played_the_same_beside_an_idle_foe(random_play, seats, seed):
    alone, watched = hunt(HUNTERS, seed=seed), hunt(seats, seed=seed)
    for _ in random_play(alone, seed):
        for action in alone.history[watched.decisions :]:
            watched.apply(action)
        assert watched.view(None)["gauges"] == alone.view(None)["gauges"]
    for action in alone.history[watched.decisions :]:
        watched.apply(action)
    assert watched.result == alone.result
    assert [line.text for line in watched.log()][-1] == [line.text for line in alone.log()][-1]


def test_the_sides_are_the_party_and_its_foe():
    game = hunt([*HUNTERS, "lord"])
    assert party(game) == tuple(HUNTERS)
    assert game.view(None)["teams"] == {"hunters": HUNTERS, "night": ["lord"]}
    assert hunt(HUNTERS).teams == {}


@pytest.mark.parametrize("hook", [hooks.evaluate, hooks.margin])
def test_a_foe_does_as_well_as_the_hunters_do_badly(random_play, hook):
    game = hunt([*HUNTERS, "lord"])
    list(random_play(game, 1))
    assert hook(game, "lord") * hook(game, "magenta") < 0


def test_a_foe_cannot_play_alone():
    with pytest.raises(SelectionError, match="a Hunt needs a Hunter"):
        hunt(["lord"])


def test_a_seat_with_neither_a_miniature_nor_a_team_is_refused():
    with pytest.raises(SelectionError, match="give the seat a team of its own"):
        meeplug.load("vampire-hunters", [Pack("[add.seat.lord]\norder = 9")])


def test_a_plugin_picks_the_activation_card(den, house_rule):
    def activation_card(game, deck):
        return Set(game.pile(deck)[-1])

    deck = {"day-deck": ["shuffling-feet", "long-shadows"]}
    table = den(deck, a="osric", extras=[house_rule(activation_card=activation_card)])
    table.run("hunters.activation", "osric")
    assert [event.card.name for event in table.game.events(hooks.card_played)] == ["long-shadows"]


def test_a_lost_hunt_gets_no_credit_for_the_health_that_is_left():
    game = meeplug.load("vampire-hunters").new_game(["magenta", "stephan"], seed=1)
    before = hooks.margin(game, "magenta")
    with game.editing():
        game.wound(next(figure for figure in game.figures() if figure.kind == "magenta"), 2)
    assert hooks.margin(game, "magenta") == before < 0
