import json
import re
from pathlib import Path

import pytest

import meeplug
from meeplug import positions, saves

POWERS = ["khorne", "nurgle", "tzeentch"]
POSITION = {"seats": POWERS, "round": 2, "phase": "summoning", "to-act": "nurgle"}


def written(position, encoding="utf-8"):
    Path("now.json").write_text(json.dumps(position, indent=1), encoding)
    return "now.json"


def test_a_winning_move_comes_first_and_says_so(cli):
    close = {
        "counters": {
            "nurgle": {"vp": 46, "power": 1},
            "khorne": {"power": 0},
            "tzeentch": {"power": 0},
        },
        "piles": {"nurgle": {"hand": []}},
        "set": {"areas.empire.figures.leper": 5},
    }
    advice = cli("advise --json", written(POSITION | close | {"game": "old-world"}))
    best = advice["actions"][0]
    assert (advice["seat"], len(advice["actions"]), best["behind"]) == ("nurgle", 3, 0)
    assert best["text"].startswith("summon")
    assert best["text"].endswith("to empire")
    assert "Nurgle's Domination in The Empire goes from 5 to 6." in best["reasons"]
    assert best["reasons"][-1].endswith("the game ends and Nurgle wins.")


def test_advice_owes_nothing_to_what_the_seat_cannot_see(cli):
    game = positions.build(meeplug.load("old-world"), POSITION)
    twins = [game, game.redeal("nurgle", 5)]
    assert twins[0].pile("hand", "khorne") != twins[1].pile("hand", "khorne")
    for number, twin in enumerate(twins):
        saves.dump(twin, f"{number}.json")
    assert cli("advise 0.json --top 5") == cli("advise 1.json --top 5")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_position_that_names_no_game_is_for_the_one_with_its_seats(cli, encoding):
    assert "Nurgle has" in cli("advise --top 1", written(POSITION, encoding))


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"game": "old-world", "seats": POWERS}, "give the position a phase"),
        ({"seats": ["nobody"], "phase": "x"}, 'add "game"'),
        (POSITION | {"to-act": "nurgel"}, "now.json: to-act: unknown seat 'nurgel'"),
        (POSITION | {"game": "old-world", "expansions": ["../evil.py"]}, "needs the plugin"),
    ],
)
def test_a_position_that_cannot_be_advised_on_says_why(cli, position, cause):
    assert cause in cli("advise", written(position), status=2)


def test_a_save_is_written_as_a_position_and_played_on(cli):
    game = positions.build(meeplug.load("old-world"), POSITION)
    saves.dump(game, "game.json")
    seen = json.loads(cli("position game.json --viewer nurgle"))
    assert [type(seen["piles"][seat]["hand"]) for seat in POWERS] == [int, list, int]
    assert "The game ends" in cli("resume --bot random", written(seen))


def test_a_typing_slip_in_a_position_is_told_by_its_line(cli):
    Path("now.json").write_text('{"game": "old-world",\n"phase": "battle",\n"round" 2}')
    assert re.search("this position is not JSON.*line 3", cli("advise now.json", status=2))


@pytest.mark.parametrize("game", ['"game": "old-world", ', ""])
def test_a_key_that_is_given_twice_is_not_lost(cli, game):
    areas = '"areas.kislev": {"figures.leper": 2}, "areas.kislev": {"tokens.peasant": 1}'
    Path("now.json").write_text(f'{{{game}"phase": "summoning", "set": {{{areas}}}}}')
    assert "'areas.kislev' is given twice" in cli("position now.json", status=2)
