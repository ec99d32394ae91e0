"""What commands write, when they race each other, are killed, or find no room."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from meeplug import saves

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, pipes and terminals")
RUN = "\nfrom meeplug_workbench.cli import main\nmain()"
FILES_OF_AT_MOST = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"
PLAY = "play HILL --bot random --stop-after 3 --save game.json"


@pytest.fixture
def process(hill):
    """Runs a command line in a process of its own, after some Python."""

    def run(line, first="", stdout=subprocess.PIPE, **environment):
        words = [hill if word == "HILL" else word for word in line.split()]
        return subprocess.run(
            [sys.executable, "-c", first + RUN, *words],
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | environment,
        )

    return run


@pytest.fixture
def meanwhile(monkeypatch):
    """Calls a function at the last moment before the nth file is put in the place of `name`."""

    def arrange(name, nth, rival):
        replace, calls = Path.replace, []

        def replacing(draft, target):
            if Path(target).name == name:
                calls.append(target)
                if len(calls) == nth:
                    rival()
            return replace(draft, target)

        monkeypatch.setattr(Path, "replace", replacing)

    return arrange


@pytest.mark.parametrize("nth", [1, 2], ids=["first save", "last save"])
def test_two_games_saved_to_one_new_file_at_once_are_both_kept(cli, hill, meanwhile, nth):
    meanwhile("game.json", nth, lambda: cli(f"{PLAY} --seed 2"))
    cli(f"{PLAY} --seed 1")
    games = [saves.load(name, plugins=[hill]) for name in os.listdir()]
    assert {(1, 3), (2, 3)} <= {(game.seed, game.decisions) for game in games}


def test_of_two_exports_to_one_new_file_at_once_one_fails(cli, meanwhile):
    meanwhile("a.toml", 1, lambda: cli("content HILL --kind trick --export a.toml"))
    assert "exists already" in cli("content HILL --export a.toml", status=2)
    assert os.listdir() == ["a.toml"]
    assert "[area." not in Path("a.toml").read_text()


def test_a_killed_save_is_cleared_up_by_the_next(cli, process):
    assert process(PLAY, "import os; os.fsync = lambda file: os._exit(9)").returncode == 9
    cli(PLAY)
    assert os.listdir() == ["game.json"]


@pytest.mark.parametrize("sort", ["", "--pack"])
def test_a_killed_new_does_not_block_the_next(cli, process, sort):
    kill = "import os, sys\nsys.addaudithook(lambda event, given: "
    kill += "event == 'open' and 'mine' in str(given[0]) and given[1] == 'w' and os._exit(9))"
    assert process(f"new mine --game old-world {sort}", kill).returncode == 9
    cli(f"new mine --game old-world {sort}")
    assert os.listdir() == ["mine"]


@posix
@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("content HILL --export a.xlsx", 0),
        ("content HILL --export a.xlsx", 1000),
        ("print HILL --pdf a.pdf", 1000),
    ],
)
def test_no_room_for_temporary_files_is_said_plainly(process, line, room):
    done = process(line, FILES_OF_AT_MOST.format(room))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "TMPDIR" in done.stderr
    assert os.listdir() == []


@posix
@pytest.mark.parametrize(
    ("line", "unbuffered"),
    [("content HILL --export -", ""), ("content HILL --export -", "1"), ("--help", "")],
)
def test_output_that_is_cut_short_is_an_error(process, line, unbuffered):
    with open("out", "wb") as file:
        done = process(line, FILES_OF_AT_MOST.format(100), file, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, done.stderr) == (2, "Error: cannot write the output: File too large\n")


@posix
def test_a_closed_pipe_stops_no_game_and_is_no_failed_check(process, hill):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(PLAY, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")
    assert saves.load("game.json", plugins=[hill]).decisions == 3


@posix
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_no_color_is_obeyed(process, hill, no_color, is_coloured):
    top = 'title = "A"\ngame = "hill"\nseats = ["red", "blue"]'
    Path("quiet.toml").write_text(f"{top}\n[[steps]]\nexpect.over = false")
    screen, terminal = os.openpty()
    done = process("check quiet.toml --with HILL", stdout=terminal, NO_COLOR=no_color)
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"passed" in shown, done.stderr
    assert (b"\x1b[" in shown) == is_coloured
