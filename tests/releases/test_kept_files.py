"""Positions, packs and scenarios that earlier releases wrote or ran. Never edit them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug import positions
from meeplug_workbench.cli import main

HERE = Path(__file__).parent


def kept(pattern):
    paths = sorted(HERE.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


def holds(found, wanted):
    """Whether all that was kept is still there. A later version may show more."""
    if isinstance(wanted, dict):
        return all(key in found and holds(found[key], value) for key, value in wanted.items())
    return found == wanted


@kept("*/packs/*-scenario.toml")
def test_a_scenario_passes_with_its_pack(path):
    result = CliRunner().invoke(main, ["check", str(path)])
    assert (result.exit_code, result.output.split()[0]) == (0, "passed"), result.output


@kept("1/positions/*.json")
def test_a_hosts_position_gets_the_same_answers(path):
    stored = json.loads(path.read_text("utf-8"))
    game = positions.build(meeplug.load("vampire-hunters", ["vh-swarms"]), stored["position"])
    for answer in stored["answers"]:
        value = game.explain(answer["hook"], **answer["arguments"]).value
        found = value if isinstance(value, int) else [figure.id for figure in value]
        assert found == answer["value"]


@kept("2/positions/*.json")
def test_a_written_position_opens_whole_and_plays_to_the_end(path):
    stored = json.loads(path.read_text("utf-8"))
    game, chance = positions.load(stored["position"]), meeplug.Random(0)
    assert list(game.areas) == stored["areas"]
    assert holds(game.view(stored["view"]["viewer"]), stored["view"])
    while game.decision:
        game.apply(chance.choice(game.decision.actions))
    assert game.result is not None


def test_a_save_opens_although_its_pack_could_not_begin_a_game_today():
    game = meeplug.saves.load(HERE / "2" / "packs" / "idle.save.json")
    assert len(game.history) == 5
    assert meeplug.loads(meeplug.dumps(game)).history == game.history
    with pytest.raises(meeplug.PackError, match="unknown area 'strongbox'"):
        meeplug.load("vampire-hunters", meeplug.packs.stored(game.rules))


def test_a_save_opens_whose_pack_has_a_mark_that_the_game_has_since_come_to_need():
    game = meeplug.saves.load(HERE / "2" / "packs" / "own-mark.save.json")
    assert game.rules.content("mark")["spared"].plugin in game.rules.packs


def test_a_save_that_plays_differently_today_keeps_its_remarks_until_then():
    game = meeplug.saves.load(HERE / "2" / "packs" / "ruled-otherwise.save.json")
    assert game.earliest == len(game.history)
    log = [line.text for line in game.log()]
    assert sum(line.startswith("Nobody dominates") for line in log) == 16
    assert "Khorne dominates The Border Princes." in log
    assert [line.text for line in meeplug.loads(meeplug.dumps(game)).log()] == log
    replay = meeplug.saves.replay(HERE / "2" / "packs" / "ruled-otherwise.save.json")
    assert replay.divergence.endswith("but now its details differ")
