import pytest

import meeplug
from meeplug_vampire_hunters import check_objective, creatures_in, hunter_of, is_night
from meeplug_workbench import bots


def items(game, seat):
    return sorted(card.name for card in game.cards(None) if card.owner == seat)


def win(game):
    """Meet whichever objective is in play, and have it checked."""
    with game.editing():
        for area in game.areas:
            game.mark_area(area, "unexplored", False)
        for creature in creatures_in(game):
            game.remove(creature)
        (hunt,) = [card for card in game.cards(None) if card.kind == "hunt"]
        game.remember(hunt, "countess")
        if hunt.name == "manor":
            game.remove_tokens("relic", "strongbox")
            game.add_tokens("relic", None, owner="greta")
    game.run([check_objective()])
    if game.result is None:
        game.run("round")


@pytest.mark.parametrize("rest", [0, 2])
def test_survivors_keep_their_items_and_wounds(rest):
    rules = meeplug.load("vampire-hunters", ["long-night"], {"rest": rest})
    game = rules.new_game(["stephan", "greta", "osric"], seed=1)
    with game.editing(quiet=False):
        game.wound(hunter_of(game, "greta"), 3)
        game.wound(hunter_of(game, "osric"), 30)
        game.play(game.pile("equipment-deck")[0], by="greta")
    held, deck = items(game, "greta"), len(game.pile("equipment-deck"))
    win(game)

    assert game.result is None
    assert set(game.areas) == set(rules.content("hunt")["manor"].places())
    assert hunter_of(game, "greta").wounds == 3 - rest
    assert (items(game, "greta"), len(game.pile("equipment-deck"))) == (held, deck)
    assert hunter_of(game, "osric") is None
    assert (is_night(game), game.count(None, "clock")) == (False, 0)
    assert meeplug.loads(meeplug.dumps(game)).view("greta") == game.view("greta")


def test_only_the_third_hunt_wins_the_game():
    game = meeplug.load("vampire-hunters", ["long-night", "vh-swarms"]).new_game(seed=2)
    for _ in range(2):
        win(game)
        assert game.result is None
        assert sum(game.entry(card).set == "swarms" for card in game.pile("encounter-deck")) == 3
    win(game)
    assert game.result.winners == game.seats


def test_there_is_a_view_at_every_line_as_the_map_changes():
    game = meeplug.load("vampire-hunters", ["long-night"]).new_game(["greta", "osric"], seed=0)
    while "lychgate" in game.areas:
        game.apply(bots.get("greedy").decide(game))
    change = next(line.index for line in game.log() if line.event.name == "map_changed")
    maps = [set(game.at_line(line.index).view(None)["areas"]) for line in game.log(change - 3)]
    assert ("lychgate" in maps[0], "gate" in maps[-1]) == (True, True)
