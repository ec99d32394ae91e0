from collections import Counter

import pytest

import meeplug
from meeplug import SelectionError
from meeplug_old_world import hooks

THREE = ["khorne", "nurgle", "tzeentch"]
FOUR = [*THREE, "slaanesh"]


def test_seats_play_in_power_order_however_they_are_named(table):
    table("old-world", ["slaanesh", "khorne", "tzeentch"]).expect(
        {"order": ["khorne", "tzeentch", "slaanesh"]}
    )


@pytest.mark.parametrize("players", [2, 5])
def test_it_takes_three_or_four_players(players):
    with pytest.raises(SelectionError, match="3 to 4 players"):
        meeplug.load("old-world").new_game(players=players)


def test_powers_begin_on_start_with_three_cards_and_nothing_else(table):
    t = table("old-world", FOUR, setup=True)
    for seat, power, threat in zip(FOUR, [7, 6, 6, 6], [3, 1, 2, 4], strict=True):
        start = {"vp": 0, "dial": 0, "power": power, "threat": threat, "hand-size": 3}
        t.expect({f"seats.{seat}": start | {"upgrades": []}})
        assert hooks.opening_hand(t.game, seat) == 3
        assert len(t.game.pile("deck", seat)) == 21
    assert t.game.figures() == ()


@pytest.mark.parametrize(("seats", "size"), [(THREE, 8), (FOUR, 7)])
def test_the_old_world_deck_is_dealt_from_28_cards(table, seats, size):
    game = table("old-world", seats, setup=True).game
    assert len(game.pile("old-world-deck")) == hooks.old_world_deck_size(game) == size
    assert len(game.pile("box")) == 28 - size
    assert len(hooks.old_world_cards(game)) == 22


def test_each_region_starts_with_one_of_nine_mixed_tokens(table):
    deals = set()
    for seed in range(5):
        game = table("old-world", THREE, setup=True, seed=seed).game
        dealt = [area["tokens"] for area in game.view()["areas"].values()]
        assert all(len(tokens) == 1 and tokens[0]["count"] == 1 for tokens in dealt)
        kinds = tuple(tokens[0]["kind"] for tokens in dealt)
        assert Counter(kinds) == {"noble": 2, "warpstone": 3, "peasant": 4}
        assert hooks.starting_tokens(game, "peasant") == 4
        deals.add(kinds)
    assert len(deals) > 1


def test_a_round_runs_its_six_phases_in_order():
    game = meeplug.load("old-world").new_game(THREE, seed=1)
    while game.round == 1:
        game.apply(game.decision.actions[-1])
    headings = [line.event.what for line in game.log() if line.heading == 2 and line.round == 1]
    assert headings == ["old-world", "draw", "summoning", "battle", "corruption", "end"]


def test_a_pack_may_not_remove_what_the_rules_need():
    with pytest.raises(SelectionError, match="needs the numbers 'standard'"):
        meeplug.load("old-world", [meeplug.Pack('[remove]\nnumbers = ["standard"]')])


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ('upgrade.lepers.effects = ["add-corruption"]', "lies in no region"),
        ('dial.khorne.steps.2.reward = ["pin-figures"]', "lasting effect"),
        ('seat.khorne.effects = ["draw-cards"]', "happens once"),
        (
            'chaos-card.dazzle.effects = [{effect = "at", phase = "batle", then = "draw-cards"}]',
            "'battle'",
        ),
        (
            'chaos-card.dazzle.effects = [{effect = "adjust", number = "magic"}]',
            "changes nothing",
        ),
        ("area.badlands.ruin = []", "at least one pair"),
        ('area.border-princes.links = ["tilea"]', "disconnected"),
    ],
)
def test_content_that_could_never_work_is_refused(change, problem):
    with pytest.raises(meeplug.PackError, match=f"mine.toml.*{problem}"):
        meeplug.load("old-world", [meeplug.Pack(f"[patch]\n{change}", "mine.toml")])
