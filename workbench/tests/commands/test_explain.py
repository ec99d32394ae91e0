"""`explain`, `trace` and `replay`."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug_workbench.cli import main
from meeplug_workbench.service import Service

TOLLS = """
@hookimpl(rule="Toll")
def action_costs():
    return Cost(Add(3), area="marsh")

@hookimpl(rule="High ground")
def strength(area):
    return Add(2) if area == "hill" else None
"""
SCENARIO = """
title = "Tolls"
game = "hill"
with = ["tolls"]
seats = ["red", "blue"]
[[steps]]
set.areas.wood.figures.red-scout = 1
run = "turns"
[[steps]]
do = ["march red-scout from wood to hill"]
"""


@pytest.fixture
def ask(cli, plugin):
    plugin("tolls", TOLLS)
    Path("s.toml").write_text(SCENARIO)
    play = "play HILL --with tolls.py --seed 1 --human red --save g.json"
    cli(play, typed=["muster in wood", "march red-scout from wood to hill"])
    return lambda line, *more, **rest: cli(f"{line} --with HILL --with tolls.py", *more, **rest)


@pytest.mark.parametrize("file", ["s.toml", "g.json"])
def test_a_number_is_explained_plugin_by_plugin_at_any_point(ask, file):
    question = f"explain {file} strength area=hill seat=red"
    assert ask(question) == "strength = 3\n  starts as 1\n  High ground, from Tolls: adds 2\n"
    assert ask(f"{question} --at 1 --json")["value"] == 2


def test_a_refusal_and_a_cost_are_explained(ask):
    action = "march red-scout from wood to marsh"
    text = ask("explain s.toml --at 1", action)
    assert f"'{action}' is refused.\n  Toll, from Tolls: It costs 4 Coins" in text
    assert ask(f"explain s.toml --at 1 cost {action} --json")["value"] == 4
    assert ask("explain s.toml rest --json")["legal"]


def test_a_viewer_learns_nothing_of_a_rivals_hand(ask):
    (refusal,) = ask("explain g.json play fog to camp --viewer blue --json")["refusals"]
    assert refusal["sentence"] == "Red is to act."


def test_with_no_question_the_questions_are_listed(ask):
    assert "strength area=... seat=..." in ask("explain s.toml")
    assert ask("explain g.json --json")["cost"] == ["action"]


def test_a_failing_scenario_is_explained_where_it_fails(ask):
    Path("s.toml").write_text(SCENARIO + "expect.seats.red.vp = 9")
    assert ask("explain s.toml strength area=hill seat=red --json")["value"] == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("explain s.toml strenth", "did you mean 'strength'"),
        ("explain s.toml strenth area=hill", "did you mean 'strength'"),
        ("explain s.toml strength hill", "NAME=VALUE"),
        ("explain s.toml strength area=hill", "seat is missing"),
        ("explain s.toml muster in kamp", "did you mean 'camp'"),
        ("explain s.toml --viewer rde", "did you mean 'red'"),
        ("explain s.toml --at 3", "2 steps"),
        ("explain g.json --at 99", "no point 99"),
        ("trace s.toml --hook strenth", "did you mean 'strength'"),
        ("trace g.json --plugin toll", "did you mean 'tolls'"),
        ("replay s.toml", "no save"),
    ],
)
def test_a_bad_question_is_refused(ask, line, message):
    assert message in ask(line, status=2)


@pytest.mark.parametrize("file", ["s.toml", "g.json"])
def test_a_trace_can_be_narrowed_to_a_hook_or_a_plugin(ask, file):
    calls = ask(f"trace {file} --hook action-costs --json")
    assert {(call["hook"], call["answers"][0]["rule"]) for call in calls} == {
        ("action_costs", "Toll")
    }
    assert "action_costs" not in {c["hook"] for c in ask(f"trace {file} --plugin hill --json")}
    assert "action_costs(seat=red)  asked: tolls" in ask(f"trace {file} --answered")


def test_a_replay_says_where_a_changed_rule_makes_it_diverge(ask, cli):
    assert "the game is the same" in ask("replay g.json")
    assert "Red moves Red Scout from Wood to Hill." in ask("replay g.json --log")
    Path("changed.py").write_text(Path("tolls.py").read_text().replace('"marsh"', '"hill"'))
    line = "replay g.json --with HILL --with changed.py"
    assert "at action 2, 'march red-scout from wood to hill'" in cli(line, status=1)
    assert cli(f"{line} --json", status=1)["replayed"] == 1


def test_a_line_of_the_log_is_explained_as_things_stood(cli):
    cli("play old-world --seed 3 --bot random --save game.json")
    lines = cli("explain game.json --log --json")
    line = next(line for line in lines if " dominates " in line["text"])
    found = cli(f"explain game.json --line {line['index']} --json")
    assert found["value"] == line["text"]
    assert any(part["label"].endswith(": domination") for part in found["parts"])
    early = cli(f"explain game.json --line {line['index']} count seat=khorne counter=vp --json")
    assert early["value"] < cli("explain game.json count seat=khorne counter=vp --json")["value"]
    assert "no line with the index 99999" in cli("explain game.json --line 99999", status=2)


def test_a_line_from_before_an_edit_is_not_explained_by_todays_numbers(cli):
    old, new = (meeplug.Pack(f"[patch.area.empire]\nvalue = {n}", "hr.toml") for n in (8, 9))
    game, chance = meeplug.load("old-world", [old]).new_game(seed=2), meeplug.Random(2)
    while not (found := [line for line in game.log() if "Resistance 8" in line.text]):
        game.apply(chance.choice(game.decision.actions))
    index = found[0].index
    for pack, is_told in ((old, True), (new, False)):
        opened = meeplug.loads(meeplug.dumps(game), plugins=[pack])
        assert ("printed value" in str(opened.explain("line", index=index))) == is_told


def test_trace_says_which_actions_it_cannot_play_again(cli):
    for name, power in (("hr", 6), ("v2", 1)):
        Path(f"{name}.toml").write_text(f"[pack]\nid = 'hr'\n[patch.seat.khorne]\npower = {power}")
    cli("play old-world --with hr.toml --seed 2 --stop-after 20 --save g.json")
    said = CliRunner().invoke(main, ["trace", "g.json", "--with", "v2.toml"]).stderr
    assert "The first 20 actions cannot be traced" in said


def test_a_list_of_numbers_can_be_typed():
    game = meeplug.load("old-world").new_game(["khorne", "nurgle", "tzeentch"])
    assert game.explain("hits", area="kislev", seat="khorne", dice="1,4, 5").value == 2
    with pytest.raises(meeplug.QuestionError, match="dice: expected a whole number"):
        game.explain("hits", area="kislev", seat="khorne", dice="4 5")


@pytest.mark.parametrize("game", ["old-world", "vampire-hunters"])
def test_gauges_are_explained_through_the_service(game):
    service = Service()
    at = {"id": service.call("game.new", {"game": game, "seed": 7})["id"]}
    service.call("game.autoplay", at | {"bot": "random", "decisions": 5})
    told = service.call("game.explain", at | {"hook": "gauges"})["value"]
    assert told == service.call("game.view", at)["gauges"]
