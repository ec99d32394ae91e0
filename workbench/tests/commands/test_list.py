import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = """
print("hello from a plugin")
from meeplug import Manifest, Option
options = [Option("depth", 2, "How deep", most=6), Option("mood", "calm", choices=["calm", "wild"])]
manifest = Manifest(id="sea", title="The [b]Sea", game="old-world", options=options)
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    Path("sea-1.dist-info").mkdir()
    Path("sea-1.dist-info/METADATA").write_text("Name: sea\nVersion: 1\n")
    Path("sea-1.dist-info/entry_points.txt").write_text("[meeplug]\nsea = a_sea\nwreck = a_wreck\n")
    Path("a_sea.py").write_text(SOURCE)
    Path("a_wreck.py").write_text("raise RuntimeError('it sank')")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("a_sea", None)


def test_json_has_every_plugin_and_nothing_that_one_prints(cli, installed):
    listed = {plugin["id"]: plugin for plugin in cli("list --json")}
    assert (listed["old-world"]["game"], listed["sea"]["game"]) == (None, "old-world")
    assert [option["values"] for option in listed["sea"]["options"]] == ["0..6", "calm|wild"]
    assert "it sank" in listed["wreck"]["error"]


def test_an_expansion_is_listed_under_its_game_with_its_options(cli, installed):
    text = cli("list")
    assert (
        text.index("old-world:") < text.index("+ sea: The [b]Sea") < text.index("vampire-hunters:")
    )
    assert "--option depth=0..6 (default 2)" in text
    assert "wreck: broken" in text


def test_a_broken_plugin_stops_only_the_games_that_enable_it(cli, installed):
    assert cli("play old-world --stop-after 1 --json")["decisions"] == 1
    assert "it sank" in cli("play old-world --with wreck", status=2)


def test_listing_imports_nothing_that_only_other_commands_need():
    command = [sys.executable, "-X", "importtime", "-m", "meeplug_workbench", "list"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("| ")[2].strip() for line in lines}
    assert "click" in imported
    assert not imported & {"rich", "cattrs", "msgspec", "starlette", "numpy", "pytest"}


def test_an_unknown_command_gets_the_nearest(cli):
    assert "did you mean 'play'" in cli("paly", status=2)
