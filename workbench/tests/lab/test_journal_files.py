"""A journal is one file, which holds the games of one set of rules and says if they are all."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner

from meeplug_workbench.cli import main

GIFT = """
    @step
    def gift(game):
        game.score("blue", {})

    @hookimpl
    def phases():
        return Phase("setup.gift", gift)
"""
BESIDE = "int(pathlib.Path(__file__).with_name('gift.txt').read_text())"
AT_SEED_4 = """
    @hookimpl
    def round_started(game):
        if game.seed == 4 and not os.path.exists("happened"):
            pathlib.Path("happened").touch()
            {}
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def meeplug(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def apart(*words):
    command = [sys.executable, "-m", "meeplug_workbench", *words]
    environment = os.environ | {"TMPDIR": os.getcwd()}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


@posix
def test_a_copy_of_a_killed_runs_journal_holds_its_games_and_says_that_more_were_due(plugin, hill):
    plugin("killer", AT_SEED_4.format("time.sleep(1), os.kill(os.getppid(), signal.SIGKILL)"))
    words = "--with killer.py --games 9 --jobs 1 --bot random --journal run"
    assert apart("simulate", hill, *words.split()).returncode == -9
    shutil.copy("run", "copy")
    for name in ("copy", "run"):
        assert "Interrupted, with 5 of 9 games not played" in meeplug("report", name).output
        found = json.loads(meeplug("report", name, "--json").stdout)
        assert (found["games"], found["interrupted"], found["seeds"]["last"]) == (4, True, 3)
    assert "Interrupted" not in meeplug("simulate", hill, *words.split()).stdout
    assert not list(Path().glob("run-*"))


@posix
def test_the_way_on_that_is_printed_works_for_plugins_and_packs_given_by_path(plugin, hill):
    plugin("stopper", AT_SEED_4.format("os.kill(os.getppid(), signal.SIGINT), time.sleep(50)"))
    Path("my things").mkdir()
    Path("stopper.py").rename("my things/stopper.py")
    Path("my things/it's.toml").write_text("[patch.trick.fog]\ncost = 1")
    words = ["compare", hill, "--with", "my things/stopper.py", "--adding", "my things/it's.toml"]
    words += ["--games", "6", "--jobs", "1", "--bot", "random", "--csv", "games.csv"]
    stopped = apart(*words)
    assert stopped.returncode == 130
    way_on = shlex.split(stopped.stderr.partition("repeat the command with ")[2])
    assert "6 games on each side" in meeplug(*words, *way_on).stdout


def test_the_number_of_games_that_impact_advises_can_be_given_as_printed(lab):
    advice = re.search(r"(\S+) more games \((--games (\d+))\)", lab("impact --games 40"))
    assert int(advice[3]) == 40 + int(advice[1].replace(",", ""))


@pytest.mark.skipif(os.name != "posix", reason="a file here stands in for one on a share")
def test_a_journal_on_a_windows_share_is_reported(lab, monkeypatch):
    share = PureWindowsPath(r"\\server\share\my #1 run?.journal")
    lab("simulate --games 2 --journal run")
    shutil.copy("run", share)
    resolve = Path.resolve
    monkeypatch.setattr(Path, "resolve", lambda p: share if p.name == "run" else resolve(p))
    assert "2 games" in meeplug("report", "run").output


@pytest.mark.parametrize(
    ("source", "file"),
    [
        (GIFT.format(BESIDE), "gift.txt"),
        (f"\n    POINTS = {BESIDE}" + GIFT.format("POINTS"), "gift.txt"),
        (GIFT.format("int(open('gift.txt').read()) if game.seed == 1 else 0"), "gift.txt"),
        (
            "\n    import sys; sys.path.append(os.path.dirname(__file__))"
            + GIFT.format("__import__('numbers_of_mine').POINTS"),
            "numbers_of_mine.py",
        ),
    ],
    ids=["in-each-game", "at-import", "in-one-game", "a-module"],
)
def test_a_journal_is_not_extended_once_a_file_that_a_plugin_reads_is_edited(
    lab, plugin, source, file, monkeypatch
):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    plugin("giver", source)
    start = "POINTS = " if file.endswith(".py") else ""
    Path(file).write_text(f"{start}1")
    line = "simulate --with giver.py --journal run --json --games"
    lab(f"{line} 2")
    kept = Path("run").read_bytes()
    Path(file).write_text(f"{start}10")
    assert f"{file}, which a plugin reads, has changed" in lab(f"{line} 4", status=2)
    assert Path("run").read_bytes() == kept
    Path(file).write_text(f"{start}1")
    assert lab(f"{line} 4")["games"] == 4


def test_a_journal_is_not_extended_once_a_bots_weights_are_edited(lab):
    bot = "import pathlib\npathlib.Path('weights').read_text()\nchoose = lambda s: s.actions[0]"
    Path("agent.py").write_text(bot)
    Path("weights").write_text("1")
    line = "simulate --bot agent.py --second-bot none --journal run --json --games"
    lab(f"{line} 2")
    Path("weights").write_text("2")
    assert "weights, which a plugin reads, has changed" in lab(f"{line} 4", status=2)
    Path("weights").write_text("1")
    assert lab(f"{line} 4")["games"] == 4


@pytest.mark.parametrize(
    ("points", "said"),
    [
        ("0 * len([p.read_text() for p in pathlib.Path().glob('*.txt')])", "now reads gift.txt"),
        ("int(os.path.exists('gift.txt'))", "seed 0 now gives another game"),
        ("int(os.environ.get('GIFT', 0))", "seed 0 now gives another game"),
    ],
    ids=["a-new-file", "a-switch", "a-variable"],
)
def test_nor_once_its_first_game_goes_another_way(lab, plugin, points, said, monkeypatch):
    plugin("giver", GIFT.format(points))
    line = "compare --adding giver.py --journal run --games"
    lab(f"{line} 2")
    Path("gift.txt").write_text("1")
    monkeypatch.setenv("GIFT", "1")
    assert said in lab(f"{line} 4", status=2)
    assert "2 games on each side" in meeplug("report", "run").output
    Path("gift.txt").unlink()
    monkeypatch.delenv("GIFT")
    assert "4 games on each side" in lab(f"{line} 4")


def test_a_package_can_move_and_gain_files_but_the_copy_of_its_data_counts(lab, plugin):
    plugin("giver", GIFT.format(BESIDE))
    Path("old").mkdir()
    Path("giver.py").rename("old/__init__.py")
    Path("old/gift.txt").write_text("1")
    lab("simulate --with ./old --journal run --games 1")
    shutil.copytree("old", "new")
    Path("new/notes.txt").write_text("nothing reads these")
    assert "2 games" in lab("simulate --with ./new --journal run --games 2")
    Path("new/gift.txt").write_text("2")
    assert "gift.txt" in lab("simulate --with ./new --journal run --games 3", status=2)


def test_a_file_that_is_edited_during_a_run_stops_it(lab, plugin):
    edit = "__import__('subprocess').run([os.sys.executable, 'edit.py'])"
    Path("edit.py").write_text("open('gift.txt', 'w').write('9')")
    Path("gift.txt").write_text("1")
    plugin("giver", GIFT.format(BESIDE) + AT_SEED_4.format(edit))
    message = lab("simulate --with giver.py --games 9", status=2)
    assert "gift.txt, which a plugin reads, has changed during the run" in message


def test_a_file_that_a_plugin_writes_too_is_its_own_affair(lab, plugin):
    Path("gift.txt").write_text("1")
    counting = f"pathlib.Path('gift.txt').resolve().write_text(str({BESIDE} + 1))"
    plugin("giver", GIFT.format(f"min({counting}, 1)"))
    lab("simulate --with giver.py --journal run --games 2")
    assert "4 games" in lab("simulate --with giver.py --journal run --games 4")
