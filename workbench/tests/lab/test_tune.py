"""`tune`, stopping early and the second bot, on a race of one roll, whose odds are known."""

import json
import shlex
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug_workbench._lab.numbers import Scope, checked
from meeplug_workbench.cli import main

RACE = """
from attrs import frozen
from meeplug import *

manifest = Manifest(id="race", title="Race", game=None, data=["race.toml"])

@frozen(kw_only=True)
class Boost(Effect):
    steps: int
    def describe(self, rules):
        return f"At the start, run {self.steps} more paces, and cheer."

@frozen(kw_only=True)
class Shoe(CardKind):
    kind = "shoe"
    weight: int = 1
    shine: int = 1
    def check(self, rules):
        return ["no shoe is that light"] if self.weight < 3 else []

@step
def start(game):
    return ask.number("red", "How hard?", [0, 1], run)

@step
def run(game, effort):
    for seat in game.seats:
        paces = sum(game.roll(4, 10))
        for shoe in game.content(Shoe).values():
            if shoe.owner == seat:
                paces += sum(boost.steps for boost in shoe.effects) - shoe.weight
                if shoe.id == "spare" and shoe.shine == 3:
                    raise ValueError("dazzled")
        if seat == "red" and "tailwind" in game.rules.packs:
            paces += 8 if effort else -24
        game.set_count(seat, "paces", paces + 100)
    best = max(game.random.shuffled(game.seats), key=lambda seat: game.count(seat, "paces"))
    game.finish([best], "the line")

@hookimpl
def phases():
    return [Phase("race", start)]

@hookimpl
def margin(game, seat):
    return Add(2 * game.count(seat, "paces") - sum(game.count(s, "paces") for s in game.seats))

@hookimpl
def bots(rules):
    return Bot("keen", lambda turn: turn.actions[-1], "Always tries hard.")
"""
CONTENT = """
add.seat = { red = { order = 1 }, blue = { order = 2 } }
add.counter.paces = {}
add.area.track = {}
[add.shoe]
spike = { owner = "red", weight = 4, effects = [{ effect = "boost", steps = 4 }] }
spare = { owner = "red", weight = 3, shine = 2, effects = [{ effect = "boost", steps = 3 }] }
"""
STRONG = '[patch.shoe.spike]\nwording = "Go!"\neffects.1.steps = 16\n'
TUNE = "tune race.py --with strong.toml --owner red --bot keen --games 240"


@pytest.fixture(autouse=True)
def race():
    Path("race.py").write_text(RACE)
    Path("race.toml").write_text(CONTENT)
    Path("strong.toml").write_text(STRONG)
    Path("tailwind.toml").write_text("patch.shoe.spike.shine = 2")


def run(line, status=0):
    words = shlex.split(line)
    words += [] if "--jobs" in words or words[0] == "report" else ["--jobs", "1"]
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    if status == 2:
        return result.stderr
    return json.loads(result.stdout) if "--json" in words else " ".join(result.stdout.split())


def lead(*packs):
    shoes = meeplug.load("race.py", list(packs)).content("shoe").values()
    return sum(shoe.effects[0].steps - shoe.weight for shoe in shoes)


def test_it_mends_a_strong_card_and_says_so_in_the_cards_words():
    found = run(f"{TUNE} --out tuned.toml --journal run --json --report page.html --csv games.csv")
    assert lead("strong.toml") == 12
    assert abs(lead("strong.toml", "tuned.toml")) <= 2
    edit = found["edits"][0]
    assert (edit["path"], edit["from"]) == ("shoe.spike.effects.1.steps", 16)
    assert edit["text"] == f'Spike: "run 16 more paces" becomes "run {edit["to"]} more paces".'
    assert found["before"]["low"] > 0.5
    assert found["after"]["low"] < 0.5 < found["after"]["high"]
    assert found["games"] <= 240
    pack = Path("tuned.toml").read_text("utf-8")
    assert f"It now reads: At the start, run {edit['to']} more" in " ".join(
        pack.replace("#", "").split()
    )
    assert "That replaces its own wording: Go!" in " ".join(pack.replace("#", "").split())

    worths = {price["path"]: price["worth"] for price in found["prices"]}
    for path, true in {edit["path"]: 1, "shoe.spike.weight": -1, "shoe.spike.shine": 0}.items():
        assert worths[path]["low"] < true < worths[path]["high"]
    assert worths[edit["path"]]["low"] > 0
    assert "Price list" in Path("page.html").read_text("utf-8")
    assert f"{edit['path']}={edit['to']}" in Path("games.csv").read_text("utf-8")

    left_out = {(each["path"], each["to"]): each["text"] for each in found["left_out"]}
    assert left_out.keys() == {
        ("shoe.spare.weight", 2),
        ("shoe.spike.weight", 1),
        ("shoe.spike.weight", 2),
        ("shoe.spare.shine", 3),
    }
    assert "no shoe is that light" in left_out["shoe.spare.weight", 2]
    assert "dazzled" in left_out["shoe.spare.shine", 3]
    assert found["failed"] == []
    (check,) = [c for c in found["second_opinion"]["checks"] if "edits" in c["finding"]]
    assert check["verdict"] == "agrees"

    assert run("report run --json") == found
    assert run(f"{TUNE} --out tuned.toml --journal run --json") == found
    assert "number of games" in run(f"{TUNE}0 --out tuned.toml --journal run", status=2)


@pytest.mark.long
def test_the_result_is_the_same_for_any_number_of_workers():
    assert run(f"{TUNE} --out a.toml --json") == run(f"{TUNE} --out b.toml --json --jobs 3")


def test_an_even_game_gets_no_edit():
    found = run("tune race.py --owner red --bot keen --games 120 --out tuned.toml --json")
    assert (found["edits"], found["reached"]) == ([], True)
    assert not tomllib.loads(Path("tuned.toml").read_text("utf-8"))["patch"]
    assert lead("tuned.toml") == 0


def test_a_target_out_of_reach_gets_the_nearest_and_no_claim():
    limits = "--lock shoe.spare --lock *.weight --range shoe.spike.effects=12..16"
    found = run(f"{TUNE} --out tuned.toml {limits} --target 0.3 --json", status=1)
    assert ("shoe.spike.effects.1.steps", 12) in [(e["path"], e["to"]) for e in found["edits"]]
    assert lead("strong.toml", "tuned.toml") == 8
    assert not found["reached"]
    assert "misses the target" in " ".join(Path("tuned.toml").read_text().replace("#", "").split())


def test_a_far_target_gets_no_edit_of_a_number_that_does_nothing():
    idle = "\n".join(f'spare{n} = {{ owner = "red", weight = 3, shine = 5 }}' for n in range(12))
    Path("race.toml").write_text(CONTENT + idle)
    limits = "--lock shoe.spare --lock *.weight --range shoe.spike.effects=15..17"
    found = run(f"{TUNE} --out tuned.toml {limits} --target 0.9 --json", status=1)
    assert len(found["edits"]) <= 1


def test_an_edit_to_or_from_one_is_in_the_right_number():
    rules = meeplug.load("vampire-hunters", ["vh-swarms"])
    found = {n.path: n for n in Scope([], [], [], stand_ins=False).numbers(rules, None)}
    ((moves, _),) = checked(rules, [found["figure.mist.effects.7.moves"]])
    assert moves.told(1).endswith("has 1 Move a Turn")
    assert moves.told(3).endswith("has 3 Moves a Turn")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--out a.toml", "say whose wins to tune"),
        ("--owner rde --out a.toml", "red"),
        ("--owner red --out a.toml --lock shoe.spoke", "unknown number"),
        ("--owner red --out a.toml --lock shoe", "0 numbers"),
        ("--owner red --out a.toml --range shoe.spike.weight=1-3", "LEAST..MOST"),
        ("--owner red --out a.toml --range shoe.spike.weight=7..9", "leaves out"),
        ("--owner red --out a.toml --plugin nope", "unknown plugin"),
        ("--owner red --out a.toml --target 20", "0<x<1"),
        ("--owner red --out race.toml", "is no tuned pack"),
        ("--owner red --out a.csv", "takes a .toml file"),
    ],
)
def test_bad_input_is_refused_before_any_game(words, message):
    assert message in run(f"tune race.py {words}", status=2)
    assert Path("race.toml").read_text() == CONTENT


def test_a_comparison_stops_when_it_knows_and_can_be_made_to_go_on():
    line = (
        "compare race.py --adding strong.toml --bot keen --second-bot none --games 90 --journal run"
    )
    found = run(f"{line} --json")
    assert (found["games"], found["interrupted"]) == (50, False)
    assert "settled with 80 of 180 games not played" in run("report run")
    assert run(f"{line} --json --keep-going")["games"] == 90


def test_only_the_values_that_are_in_doubt_get_more_games():
    line = "compare race.py --vary shoe.spike.effects.1.steps=4,5,30 --bot random --games 80 --json"
    assert [each["summary"]["games"] for each in run(line)["values"]] == [80, 80, 50]


def test_a_finding_that_rests_on_the_bot_is_disputed():
    line = "compare race.py --adding tailwind.toml --bot keen --games 100 --keep-going"
    checks = run(f"{line} --json --journal run")["second_opinion"]["checks"]
    assert {check["finding"]: check["verdict"] for check in checks}["Red's margin"] == "disagrees"
    assert "so they may be the bots' doing: Red's" in run("report run")


@pytest.mark.long
def test_a_hunt_is_not_eased_by_an_earlier_midnight_nor_called_won_when_it_never_is():
    words = "vampire-hunters --lock figure --lock equipment --lock *-card --lock *.rooms --lock die"
    run = "--target 0.3 --games 60 --bot random --jobs 1 --second-bot none --out t.toml --json"
    done = CliRunner().invoke(main, ["tune", *words.split(), *run.split()])
    found = json.loads(done.stdout)
    assert (done.exit_code, found["reached"], found["after"]["rate"]) == (1, False, 0)
    assert found["after"]["high"] > 0.3
    assert all(edit["to"] > edit["from"] for edit in found["edits"] if "midnight" in edit["path"])


def test_a_number_is_kept_from_every_value_that_the_rules_refuse():
    rules = meeplug.load("vampire-hunters")
    (number,) = [n for n in Scope((), (), (), False).numbers(rules, None) if n.path == MIDNIGHT]
    ((worded, refused),) = checked(rules, [number])
    assert max(value for _, value, _ in refused) == rules.content("hunt")["chapel"].nightfall[3] - 1
    assert "lost after" in worded.words


MIDNIGHT = "hunt.chapel.midnight.4"


def test_numbers_that_are_tried_together_come_out_as_each_does_alone():
    rules = meeplug.load("vampire-hunters", ["vh-swarms"])
    numbers = Scope([], [], [], False).numbers(rules, None)[::5]
    together = checked(rules, numbers)
    assert together == [checked(rules, [number])[0] for number in numbers]
    assert any(refused for _, refused in together)


def test_the_price_of_a_negative_number_is_that_of_one_more_as_its_card_tells_it():
    Path("strong.toml").write_text("patch.shoe.spike.effects.1.steps = -12")
    Path("race.py").write_text(
        RACE.replace("steps: int", "steps: Annotated[int, Between(-99, 99)]").replace(
            "from attrs", "from typing import Annotated\nfrom attrs"
        )
    )
    prices = run(f"{TUNE} --out tuned.toml --edits 1 --json", status=1)["prices"]
    (price,) = [each for each in prices if each["path"] == "shoe.spike.effects.1.steps"]
    assert "[12]" in price["label"]
    assert price["worth"]["value"] < 0
