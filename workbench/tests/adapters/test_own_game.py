"""Low Tide, and the guide that builds it. The other tests here cover it under both adapters."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug import scenarios
from meeplug_workbench.cli import main

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs/own-game.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"\(\.\./examples/(\S+)\)\n\n```\w+\n(.*?)```", GUIDE, re.DOTALL))


def test_every_listing_is_its_file():
    assert len(FILES) == len(re.findall("```(?:python|toml)", GUIDE)) > 0
    for path, listing in FILES.items():
        assert listing == (ROOT / "examples" / path).read_text(encoding="utf-8"), path


def test_the_listings_alone_are_a_whole_game(tmp_path):
    for path, listing in FILES.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(listing, encoding="utf-8")
    package = tmp_path / "low_tide/src/low_tide"
    game = meeplug.load(package).new_game(seed=1)
    while game.decision:
        game.apply(game.decision.actions[0])
    assert game.decisions == 6 * 4
    assert game.result.winners
    scenarios.run(tmp_path / "low_tide/tests/scenarios/sharing.toml", plugins=[package])


@pytest.mark.parametrize("command", re.findall("^meeplug (.*)", GUIDE, re.MULTILINE))
def test_the_guides_commands_work(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = CliRunner().invoke(main, shlex.split(command), input="1\n" * 6)
    assert result.exit_code == 0, result.output
    assert ("Winner" in result.output) == command.startswith("play")
