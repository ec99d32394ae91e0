"""Whatever goes wrong, no finished game is lost and no failed one is dropped."""

import contextlib
import os
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from meeplug_workbench._lab import builds
from meeplug_workbench.cli import main

AT_SETUP = """
    def once():
        first = not os.path.exists("happened")
        pathlib.Path("happened").touch()
        return first

    @hookimpl
    def round_started(game):
        if game.round == 1:
            with open("started", "a") as file:
                print(game.seed, file=file)
            {}
"""


def started():
    return [int(seed) for seed in Path("started").read_text().split()]


def test_each_kind_of_failure_is_reported_with_its_seed(lab, plugin, rows):
    faults = "{1: lambda: 1 / 0, 2: lambda: os._exit(7), 3: lambda: time.sleep(99)}"
    endless = """
    @hookimpl
    def replace_phase(game, phase):
        return Instead() if (game.seed, phase) == (4, "end") else None
    """
    plugin("faulty", AT_SETUP.format(f"{faults}.get(game.seed, int)()") + endless)
    found = lab("simulate --with faulty.py --games 7 --timeout 1 --json --csv out.csv", status=1)
    errors = {failure["seed"]: failure["error"] for failure in found["failed"]}
    assert found["games"] == 3
    assert "plugin 'faulty' failed in round_started: ZeroDivisionError" in errors.pop(1)
    assert errors == {
        2: "the worker process died with status 7",
        3: "one decision took over 1 s (see --timeout): "
        "plugin 'faulty' is stuck in round_started, in faulty.py",
        4: "the game had not ended after 10,000 decisions",
    }
    assert [row["seed"] for row in rows("out.csv") if row["error"]] == ["1", "2", "3", "4"]


def test_a_run_in_which_every_game_fails_says_so(lab, plugin):
    plugin("faulty", AT_SETUP.format("1 / 0"))
    text = lab("simulate --with faulty.py --games 23 --report page.html", status=1)
    assert "0 games" in text
    assert "18, 19 and 3 more: plugin 'faulty' failed" in text


def test_a_failure_in_the_setup_of_one_seed_costs_only_that_game(lab, plugin):
    plugin("faulty", "@hookimpl\ndef phase_started(game):\n    1 / game.seed")
    found = lab("simulate --with faulty.py --games 3 --json", status=1)
    assert (found["games"], [failure["seed"] for failure in found["failed"]]) == (2, [0])


def test_a_lost_workers_game_is_played_again(lab, plugin):
    plugin("fragile", AT_SETUP.format("game.seed == 2 and once() and os._exit(9)"))
    assert lab("simulate --with fragile.py --games 4 --json")["games"] == 4
    assert started() == [0, 1, 2, 2, 3]


def test_a_resumed_run_plays_only_what_failed_or_is_new(lab, plugin):
    plugin("fragile", AT_SETUP.format("game.seed == 1 and once() and 1 / 0"))
    line = "simulate --with fragile.py --journal run --json --games"
    lab(f"{line} 3", status=1)
    assert lab(f"{line} 5")["games"] == 5
    assert lab(f"{line} 2")["games"] == 2
    # Seed 0 is each later run's check.
    assert started() == [0, 1, 2, 0, 1, 3, 4, 0]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("signal", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_goes_on_to_the_same_results(lab, plugin, hill, signal):
    kill = f"os.kill(os.getppid(), signal.{signal})"
    stop = f"{kill}, time.sleep(50)" if signal == "SIGINT" else f"time.sleep(1.5), {kill}"
    plugin("stopper", AT_SETUP.format(f"game.seed == 4 and once() and ({stop})"))
    words = "--with stopper.py --games 8 --jobs 1 --bot random --json"
    journal = "--journal run" if signal == "SIGKILL" else ""
    command = [sys.executable, "-m", "meeplug_workbench", "simulate", hill]
    stopped = subprocess.run(
        [*command, *words.split(), *journal.split()],
        capture_output=True,
        text=True,
        env=os.environ | {"TMPDIR": os.getcwd()},
    )
    assert "Traceback" not in stopped.stderr
    if signal == "SIGINT":
        assert stopped.returncode == 130
        assert '"games": 4' in stopped.stdout
        journal = re.search(r"4 finished games are kept.* (--journal \S+)", stopped.stderr)[1]
    resumed = lab(f"simulate {words} {journal}")
    assert started() == [0, 1, 2, 3, 4, 0, 4, 5, 6, 7]
    assert resumed == lab(f"simulate {words}")


def test_another_jobs_journal_is_refused_and_left_alone(lab, plugin):
    plugin("idle")
    Path("pack.toml").write_text("[patch.trick.fog]\ncost = 1")
    job = "--with pack.toml --games 1 --journal run"
    lab(f"simulate {job}")
    kept = Path("run").read_bytes()
    for line, part in {
        f"simulate {job} --seed 1": "seed",
        f"simulate {job} --bot greedy": "bots",
        f"simulate {job} --players 2": "seats",
        f"simulate {job} --option rounds=2": "options",
        f"simulate {job} --with idle.py": "plugins and content",
        f"compare {job} --adding idle.py": "command",
    }.items():
        assert f"another job: it differs in its {part}" in lab(line, status=2)
    Path("pack.toml").write_text("[patch.trick.fog]\ncost = 2")
    assert "its plugins and content" in lab(f"simulate {job}", status=2)
    assert Path("run").read_bytes() == kept


def test_a_file_that_is_no_journal_is_left_alone(lab):
    Path("notes").write_text("my notes " * 99)
    with contextlib.closing(sqlite3.connect("other", isolation_level=None)) as database:
        database.execute("CREATE TABLE job (name)")
        for name in ("notes", "other"):
            kept = Path(name).read_bytes()
            assert "it is not a journal" in lab(f"simulate --journal {name}", status=2)
            assert Path(name).read_bytes() == kept
        database.execute("BEGIN EXCLUSIVE")
        assert "another run is using it" in lab("simulate --journal other", status=2)


def test_code_that_is_edited_during_a_run_is_refused(lab, plugin):
    edit = "open(__file__, 'a').write('# edited'), os._exit(9)"
    plugin("restless", AT_SETUP.format(f"game.seed == 2 and ({edit})"))
    message = lab("simulate --with restless.py --games 4", status=2)
    assert re.search(r"a new worker is refused: restless is 0 \(code \w+\) there and 0", message)
    assert "The 2 finished games are kept" in message


def test_the_missing_extra_is_named(hill, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = CliRunner().invoke(main, ["simulate", hill, "--scheduler", "tcp://127.0.0.1:1"])
    assert result.exit_code == 2
    assert "dask[distributed]>=" in result.stderr


@pytest.mark.parametrize("flag", ["--csv", "--report"])
def test_an_output_never_replaces_another_sort_of_file(lab, flag):
    Path("mine.toml").write_text(pack := "[patch.trick.fog]\ncost = 1")
    assert "choose another path" in lab(f"simulate --with mine.toml {flag} mine.toml", status=2)
    assert Path("mine.toml").read_text() == pack


def test_an_earlier_output_is_moved_aside(lab, rows):
    for games in (1, 2):
        lab(f"simulate --games {games} --csv out.csv")
    assert (len(rows("out.1.csv")), len(rows("out.csv"))) == (1, 2)


def test_a_journal_is_not_continued_by_an_edited_core_or_bot(lab, monkeypatch):
    lab("simulate --games 1 --journal run")
    own = builds._own_build()
    for name in own:
        monkeypatch.setattr(builds, "_own_build", lambda name=name: own | {name: own[name] + "0"})
        assert name in lab("simulate --games 2 --journal run", status=2)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_keeps_the_journal(lab, hill):
    words = "--games 3000 --jobs 1 --bot random"
    command = [sys.executable, "-m", "meeplug_workbench", "simulate", hill, *words.split()]
    limited = ["bash", "-c", 'ulimit -f 70; exec "$@"', "bash", *command]
    environment = os.environ | {"TMPDIR": os.getcwd()}
    stopped = subprocess.run(limited, capture_output=True, text=True, env=environment)
    kept, journal = re.search(r"(\d+) finished games? .* (--journal \S+)", stopped.stderr).groups()
    assert lab(f"simulate --games {kept} --json {journal}")["games"] == int(kept) > 0
