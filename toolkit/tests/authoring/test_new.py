"""`meeplug new`."""

import json
import sys
import tomllib
from pathlib import Path

import pytest

import meeplug


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        pytest.param("old-world", "fog", marks=pytest.mark.long),
        pytest.param("vampire-hunters", "fog", marks=pytest.mark.long),
        ("low-tide", "windfall"),
    ],
)
def test_it_passes_for_each_game_and_fails_without_its_rule(command, run, game, rule):
    made = json.loads(command("new", "Night_Market", "--game", game, "--json").stdout)
    assert made["id"] == "night-market"
    assert "3 passed" in run(sys.executable, "-m", "pytest", cwd="Night_Market")
    package = Path("Night_Market/src/meeplug_night_market")
    assert json.loads(command("play", game, "--with", package, "--seed", 1, "--json").stdout)[
        "over"
    ]
    (package / f"{rule}.py").unlink()
    assert "2 failed" in run(sys.executable, "-m", "pytest", cwd="Night_Market", status=1)


def test_it_names_meeplug_in_its_manifest_and_asks_no_index_for_it(command):
    command("new", "one", "--game", "old-world")
    assert tomllib.loads(Path("one/pyproject.toml").read_text())["project"]["dependencies"] == []
    manifest = meeplug.manifest_for(Path("one/src/meeplug_one"), "")
    assert manifest.game == "old-world"
    assert manifest.versions == {"meeplug": f">={meeplug.__version__}"}


@pytest.mark.parametrize(
    ("name", "game", "words"),
    [
        ("../escape", "old-world", "cannot name a package"),
        ("9lives", "old-world", "starting with a letter"),
        ("two words", "old-world", "cannot name a package"),
        ("", "old-world", "cannot name a package"),
        ("x" * 51, "old-world", "up to 50"),
        ("Horned_Rat", "old-world", "'horned-rat' is taken"),
        ("workbench", "old-world", "is taken"),
        ("mine", "old-wrold", "did you mean 'old-world'"),
        ("mine", "horned-rat", "is an expansion, not a game"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(command, tmp_path, name, game, words):
    result = command("new", name, "--game", game)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_existing_folder_is_left_alone(command):
    Path("mine").mkdir()
    Path("mine/README.md").write_text("Mine.")
    result = command("new", "mine", "--game", "vampire-hunters")
    assert (result.exit_code, "already exists" in result.stderr) == (2, True)
    assert [path.read_text() for path in Path("mine").iterdir()] == ["Mine."]
