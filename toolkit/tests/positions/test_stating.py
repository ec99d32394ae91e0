"""A position means what it states, and one that would break its game is refused."""

import json
import random

import pytest
from click.testing import CliRunner

import meeplug
from meeplug import ScenarioError, positions
from meeplug_workbench.cli import main

WORLD = {"game": "old-world", "seats": ["khorne", "nurgle", "tzeentch"], "phase": "summoning"}
MAGENTA = {"kind": "magenta", "area": "porch", "id": "m"}
HUNT = {"game": "vampire-hunters", "seats": ["magenta"], "phase": "hunters", "figures": [MAGENTA]}


def shuffled(data, chance):
    if isinstance(data, dict):
        return {key: shuffled(data[key], chance) for key in chance.sample(list(data), len(data))}
    return [shuffled(item, chance) for item in data] if isinstance(data, list) else data


@pytest.mark.parametrize(
    ("stated", "dice"),
    [({}, 2), ({"cards": []}, 2), ({"cards": [{"name": "sabre", "owner": "magenta"}]}, 3)],
)
def test_a_position_that_is_only_asked_holds_only_what_it_states(stated, dice):
    figures = [MAGENTA, {"kind": "brute", "area": "porch", "id": "b", "marks": []}]
    position = {"figures": figures} | stated
    rules = meeplug.load("vampire-hunters")
    assert positions.ask(rules, position, "attack_dice", figure="m", target="b").value == dice


def test_no_cards_are_no_equipment_when_play_goes_on():
    def carried(position):
        return [card.name for card in positions.load(position).cards(None) if card.owner]

    assert (carried(HUNT), carried(HUNT | {"cards": []})) == (["sabre"], [])


def in_slot(name, slot, **more):
    return {"name": name, "slot": slot} | more


@pytest.mark.parametrize(
    ("position", "problem"),
    [
        (WORLD | {"piles": {"khorne": {"hand": ["bloodletters"]}}}, r"piles.khorne.hand\[0\]"),
        (WORLD | {"piles": {"khorne": {"deck": ["skavengers"]}}}, r"piles.khorne.deck\[0\]"),
        (WORLD | {"piles": {"old-world-deck": ["influenza"]}}, r"piles.old-world-deck\[0\]"),
        (WORLD | {"set": {"seats.khorne.hand": ["bloodletters"]}}, "set: seats.khorne.hand"),
        (
            WORLD | {"cards": [in_slot(n, 0, area="kislev") for n in ("influenza", "warp-shield")]},
            r"cards\[1\].slot: influenza lies in slot 0 of kislev",
        ),
        (
            WORLD | {"cards": [in_slot("norse-reavers", 1), in_slot("dark-elf-corsairs", 1)]},
            "cards: .* share a slot of the track",
        ),
        (
            WORLD | {"cards": [{"name": "influenza", "area": "kislev", "owner": ""}]},
            "cards: influenza needs an owner",
        ),
        (WORLD | {"tokens": [{"kind": "corruption", "area": "kislev"}]}, "tokens: corruption"),
        (WORLD | {"layout": {"kislev": [1, 1], "norsca": [1, 1]}}, "layout.norsca: kislev is on"),
        (HUNT | {"piles": {"day-deck": ["crossbow"]}}, r"piles.day-deck\[0\]"),
        (HUNT | {"cards": [{"name": "on-the-prowl"}]}, "cards: on-the-prowl does not stay"),
        (HUNT | {"cards": [{"name": "manor"}]}, "cards: manor is not the Hunt"),
    ],
)
def test_a_piece_that_is_where_it_cannot_be_is_refused_with_its_place(position, problem):
    with pytest.raises(ScenarioError, match=f"^{problem}"):
        positions.load(position)


STATED = [
    WORLD
    | {
        "piles": {"khorne": {"hand": 4, "deck": 20}, "nurgle": {"hand": [None] * 5}},
        "set": {"areas": {"kislev": {"figures": {"leper": 2, "acolyte": 1}}}},
    },
    {
        "game": "vampire-hunters",
        "phase": "hunters",
        "areas": {"a": ["b", "c"], "b": ["d"], "c": ["d"], "d": []},
        "set": {"areas.a.figures": {"magenta": 1, "greta": 1}, "areas.d.figures.brute": 1},
    },
]


@pytest.mark.parametrize("position", STATED, ids=["old-world", "hunt"])
def test_the_order_of_keys_means_nothing(position):
    digests = {positions.load(shuffled(position, random.Random(n))).digest for n in range(8)}
    assert digests == {positions.load(position).digest}


@pytest.mark.parametrize("name", ["old-world", "vampire-hunters", "market-town"])
def test_a_written_position_is_the_same_game_with_its_keys_in_any_order(name):
    game, chance = meeplug.load(name).new_game(seed=1), random.Random(1)
    for _ in range(30):
        game.apply(chance.choice(game.decision.actions))
    written = positions.write(game)
    again = positions.load(shuffled(written, chance))
    assert again.digest == positions.load(written).digest
    assert again.decision.actions == game.decision.actions


def test_a_file_that_is_too_large_is_called_so(tmp_path):
    path = tmp_path / "now.json"
    path.write_text(json.dumps(WORLD)[:-1] + " " * 33_000_000 + "}")
    with pytest.raises(ScenarioError, match=r"now.json.* 32 MB"):
        positions.load(path)
    result = CliRunner().invoke(main, ["advise", str(path)])
    assert result.exit_code == 2
    assert "this position is larger than the limit of 32 MB" in result.stderr


def test_areas_that_were_laid_in_play_keep_their_order_without_being_listed():
    game = meeplug.load("market-town").new_game(seed=1)
    with game.editing(quiet=False):
        for number, plot in enumerate(reversed([*game.rules.all_areas][-3:])):
            game.add_area(plot, [next(iter(game.areas))], position=(9, number))
    written = positions.write(game)
    del written["order"]
    assert list(positions.load(shuffled(written, random.Random(1))).areas) == list(game.areas)
