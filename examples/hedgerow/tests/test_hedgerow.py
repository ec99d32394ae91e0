import pytest

import meeplug

BOTH = ["hedgerow-orchards", "hedgerow-mills"]


def played(*turns, expansions=()):
    """Ash and Bramble take turns, and are handed each tile. A `+` puts a sheep on it."""
    game = meeplug.load("hedgerow", expansions).new_game(["ash", "bramble"], seed=1)
    for turn in turns:
        tile, plot, degrees, *sheep = turn.split()
        seat = game.decision.seat
        with game.editing():
            game.create_cards([game.rules.content("tile")[tile]], "hand", seat, copies=1)
        game.apply(f"lay {tile} on {plot} turned {degrees}")
        if "yes" in game.decision.actions:
            game.apply("yes" if sheep else "no")
    return game


def points(game):
    return [game.count(seat, "points") for seat in game.seats]


def test_a_field_scores_its_tiles_once_its_turned_hedges_close_it():
    around = ["nook c2 0 +", "nook d3 90", "nook c4 180"]
    assert points(played(*around, "verge b3 0")) == [0, 0]
    closed = played(*around, "nook b3 270")
    assert points(closed) == [5, 0]
    assert not closed.figures()


def test_joined_fields_are_shared_in_a_tie_and_a_field_with_a_sheep_takes_no_other():
    game = played("verge c2 180", "nook c1 0 +", "nook b3 270 +", "nook d3 90 +")
    assert [(sheep.owner, sheep.area) for sheep in game.figures()] == [
        ("bramble", "c1"),
        ("ash", "b3"),
    ]
    turns = [
        "nook b3 270 +",
        "nook d3 90",
        "nook c4 180",
        "verge d2 0",
        "nook d1 270",
        "nook c1 0 +",
    ]
    assert points(played(*turns, "lane c2 90")) == [6, 6]


def test_a_tile_goes_only_beside_another_and_each_look_is_offered_once():
    game = played()
    with game.editing():
        game.create_cards([game.rules.content("tile")["lane"]], "hand", "ash", copies=1)
    lanes = [action for action in game.decision.actions if action.startswith("lay lane on c2")]
    assert lanes == ["lay lane on c2 turned 0", "lay lane on c2 turned 90"]
    assert "beside another tile" in str(game.why_not("lay lane on a1 turned 0")[0])


def test_a_mill_grinds_a_sheltered_orchard_at_its_full_worth():
    turns = ["mill c2 0", "orchard b2 0", "verge d2 0", "verge b3 0"]
    assert points(played(*turns, expansions=BOTH)) == [0, 0]
    # The meadow, two verges, and an orchard with two tiles beside it.
    assert points(played(*turns, "verge c1 0", expansions=BOTH)) == [1 + 2 + 3, 0]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_whole_game_fills_the_farm_in_the_rounds_that_it_shows(players):
    game, chance = (
        meeplug.load("hedgerow", BOTH).new_game(players=players, seed=2),
        meeplug.Random(2),
    )
    length = next(sign["most"] for sign in game.view(None)["signs"] if sign["label"] == "Round")
    while game.decision:
        game.apply(chance.choice(game.decision.actions))
    assert all(game.cards(area) for area in game.areas)
    assert (game.round, game.figures()) == (length, ())
    assert {game.count(seat, "points") for seat in game.result.winners} == {max(points(game))}
