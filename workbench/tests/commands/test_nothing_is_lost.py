"""No command destroys a file, or passes over one that it was given."""

import errno
import json
import os
import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from meeplug import saves


def test_a_new_game_moves_an_old_save_aside(cli, hill):
    for seed in (1, 2):
        cli(f"play HILL --seed {seed} --bot random --stop-after 3 --save game.json")
    assert [saves.load(name, plugins=[hill]).seed for name in ("game.1.json", "game.json")] == [
        1,
        2,
    ]


def test_a_resumed_game_goes_on_in_its_own_file(cli, hill):
    cli("play HILL --bot random --stop-after 3 --save game.json")
    cli("resume game.json --with HILL --save game.json")
    assert os.listdir() == ["game.json"]
    assert saves.load("game.json", plugins=[hill]).result


def test_a_save_never_replaces_another_sort_of_file(cli):
    Path("notes.json").write_text("{}")
    assert "is no save" in cli("play HILL --save notes.json", status=2)
    assert Path("notes.json").read_text() == "{}"


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_rescued_game_is_its_owners_alone(cli):
    said = cli("play HILL --human red", typed=["rest", "quit"])
    assert stat.S_IMODE(os.stat(re.search(r"resume (\S+)", said)[1]).st_mode) == 0o600


def test_a_write_error_says_what_the_save_still_holds(cli, monkeypatch):
    replace, saved = Path.replace, []

    def full(draft, target):
        if target.name == "game.json":
            saved.append(target)
            if len(saved) > 2:
                raise OSError(errno.ENOSPC, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", full)
    error = cli("play HILL --human red --save game.json", typed=["rest"] * 2, status=2)
    assert "game.json holds the game as it was after decision 1." in error
    assert "meeplug resume" in error


def test_a_pack_that_is_given_is_used_in_place_of_the_saved_one(cli):
    Path("mine.toml").write_text("[patch.trick.fog]\ncost = 1")
    cli("play HILL --with mine.toml --seed 1 --bot random --save game.json")
    Path("mine.toml").write_text("[patch.trick.fog]\ncopies = 9")
    cli("replay game.json --with HILL")
    assert "the game is the same" not in cli(
        "replay game.json --with HILL --with mine.toml", status=1
    )
    cli("resume game.json --with HILL --with mine.toml --save again.json")
    assert '"copies":9' in json.loads(Path("again.json").read_text())["packs"][0]["text"]


def test_an_export_is_a_pack(cli):
    assert ".toml" in cli("content HILL --export cards.pdf", status=2)
    assert os.listdir() == []


def test_no_name_is_broken_in_a_narrow_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    words = cli("content HILL").split()
    assert {"pickpocket", "green-scout", "Provenance:"} <= set(words)
    assert not any("…" in word for word in words)


@pytest.mark.skipif(os.name != "posix", reason="needs a pipe that breaks")
def test_a_closed_pipe_is_no_plugins_fault(hill):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "meeplug_workbench", "content", hill]
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE).stderr == b""
    os.close(writer)
