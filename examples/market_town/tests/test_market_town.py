import pytest

import meeplug
from meeplug import SelectionError

RULES = meeplug.load("market-town")


def trading(seed=0):
    game = RULES.new_game(seed=seed)
    while game.phase != "trading":
        game.apply(game.decision.actions[0])
    return game


def test_the_guilds_must_be_even():
    with pytest.raises(SelectionError, match="as many traders"):
        RULES.new_game(["miller", "baker"])
    with pytest.raises(SelectionError, match="as many traders"):
        RULES.new_game(players=3)
    tables = {RULES.new_game(players=2, seed=seed).seats for seed in range(40)}
    assert tables == {
        ("miller", "smith"),
        ("miller", "cooper"),
        ("smith", "baker"),
        ("baker", "cooper"),
    }


def test_a_bought_card_is_the_buyers():
    game = trading()
    game.apply(next(action for action in game.decision.actions if action.startswith("buy")))
    (bought,) = game.pile("discard", "miller")
    assert bought.owner == "miller"
    assert len(game.pile("market")) == 4


def test_a_partner_plays_a_stored_card_and_it_goes_home():
    game = trading()
    card = game.pile("hand", "miller")[0]
    with game.editing():
        for other in game.pile("hand", "baker"):
            game.put(other, "deck", "baker")
    game.apply(f"store {card.name}")
    game.apply("pass")
    assert game.view("baker")["seats"]["baker"]["piles"]["storeroom"]["cards"][0]["id"] == card.id
    assert game.view("smith")["seats"]["baker"]["piles"]["storeroom"]["cards"] is None
    game.apply(f"play {card.name}")
    assert [each.id for each in game.pile("discard", "miller")] == [card.id]


def test_a_whole_game_builds_every_plot_and_one_guild_wins():
    game, chance = RULES.new_game(seed=3), meeplug.Random(3)
    while game.decision:
        game.apply(chance.choice(game.decision.actions))
    assert set(game.areas) == set(RULES.all_areas)
    assert game.result.winners in (("miller", "baker"), ("smith", "cooper"))
    assert meeplug.loads(meeplug.dumps(game)).digest == game.digest


def test_the_rent_of_two_stalls_on_one_plot_is_told_twice():
    game = trading()
    (stall,) = game.figures()
    with game.editing():
        game.place("stall", stall.area, owner=stall.owner)
    while game.round == 1:
        game.apply("pass")
    line = next(line for line in game.log() if "gains 10 Coins" in line.text)
    assert [part.value for part in game.explain("line", index=line.index).parts][1:] == [5, 5]
