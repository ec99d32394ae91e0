"""Putting a game aside and going on with it, from the command that is printed."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from meeplug_workbench.cli import main

RICH = "@hookimpl\ndef strength(): return Add({})"
FAILING = "@hookimpl\ndef hill_taken(): 1 / 0\n@hookimpl\ndef strength(seat): return Add(len(seat))"


def printed_command(text):
    return shlex.split(re.search(r"o on with: meeplug (.*)", text)[1])


@pytest.mark.parametrize("file", ["game.json", "my game.json", "-game.json"])
def test_the_printed_command_names_the_plugins_that_are_not_installed(cli, plugin, file):
    plugin("rich", RICH.format(1))
    text = cli("play HILL --with rich.py --bot random --stop-after 2", f"--save={file}")
    text = cli("", *printed_command(text), "--stop-after", "2")
    assert "Winner" in cli("", *printed_command(text))


def test_a_friend_can_go_on_with_the_files_and_the_command_that_are_named(
    cli, plugin, hill, monkeypatch
):
    plugin("rich", RICH.format(1))
    start = "play HILL --with rich.py --seats red,blue --human blue --as red --save game.json"
    text = cli(start, typed=["rest", "rest"])
    assert f"Send them game.json and {hill} and rich.py" in text
    shutil.copytree(hill, "friend/hill")
    for file in ("game.json", "rich.py"):
        shutil.copy(file, "friend")
    monkeypatch.chdir("friend")
    assert "--as blue" in cli("", *printed_command(text), typed=["quit"])


def test_one_person_of_several_is_not_told_the_seed(cli, plugin):
    cli("play HILL --seats red,blue --human red --human blue --seed 7391 --stop-after 0 --save g")
    output = cli("resume g --with HILL --as blue --json")
    assert (output["seed"], output["digest"]) == (None, None)
    assert cli("resume g --with HILL --stop-after 0 --json")["seed"] == 7391
    plugin("failing", FAILING)
    start = "play HILL --with failing.py --seats red,blue --as red --seed 7391 --bot random"
    refusal = cli(start, typed=["rest", "rest"], status=2)
    assert "ZeroDivisionError" in refusal
    assert "7391" not in refusal


def test_a_change_of_rules_is_told_once_and_with_it_taken_back_all_replays(hill, cli, plugin):
    def resumed():
        words = ["resume", "g.json", "--with", hill, "--with", "rich.py", "--save", "g.json"]
        return CliRunner().invoke(main, [*words, "--stop-after", "0"]).stderr

    plugin("rich", "@hookimpl\ndef strength(seat): return Add(len(seat))")
    cli("play HILL --with rich.py --seats red,blue --seed 1 --stop-after 9 --save g.json")
    before = json.loads(Path("g.json").read_text())["history"]["actions"]
    plugin("rich", "@hookimpl\ndef strength(seat): return Add(-len(seat))")
    assert "The history and the log are kept" in resumed()
    assert resumed() == ""
    plugin("rich", "@hookimpl\ndef strength(seat): return Add(len(seat))")
    assert "the game is the same" in cli("replay g.json --with HILL --with rich.py")
    assert json.loads(Path("g.json").read_text())["history"]["actions"] == before
