import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import meeplug
from meeplug import saves


def test_a_game_is_told_round_by_round_and_ends_with_a_table(cli):
    text, result = cli("play HILL --seed 4"), cli("play HILL --seed 4 --json")
    assert re.findall(r"^Round \d$", text, re.M) == ["Round 1", "Round 2", "Round 3"]
    assert re.search(r"Seat +VP +Coins +Strength +Player +Result", text)
    assert re.findall(r"^(\w+) .* wins", text.lower(), re.M) == result["winners"]
    assert f"after 3 rounds and {result['decisions']} decisions" in text


def test_json_reports_the_game_that_was_saved(cli, hill):
    result = cli("play HILL --seats green,Red --option rounds=2 --seed 4 --save g.json --json")
    game = saves.load("g.json", plugins=[hill])
    assert {
        "seats": ["red", "green"],
        "over": True,
        "winners": list(game.result.winners),
        "rounds": 2,
        "decisions": len(game.history),
        "digest": game.digest,
    }.items() <= result.items()


@pytest.mark.parametrize(
    "selection",
    [
        "HILL --bot random --bot blue=greedy",
        "old-world --bot random",
        "vampire-hunters --bot random",
    ],
)
def test_a_resumed_game_ends_as_the_uninterrupted_one(cli, selection):
    whole = cli(f"play {selection} --seed 7 --json")
    part = cli(f"play {selection} --seed 7 --stop-after 5 --save g.json --json")
    assert (part["over"], part["winners"], part["decisions"]) == (False, [], 5)
    assert cli("resume g.json --with HILL --stop-after 2 --save g.json --json")["decisions"] == 7
    before = Path("g.json").read_text()
    assert cli("resume g.json --with HILL --json") == whole
    assert Path("g.json").read_text() == before


@pytest.mark.parametrize(
    ("flags", "players"),
    [
        ("", ["human", "random", "random"]),
        ("--bot greedy", ["human", "greedy", "greedy"]),
        ("--bot red=greedy --human green", ["greedy", "random", "human"]),
    ],
)
def test_a_resumed_game_keeps_its_players_unless_told(cli, flags, players):
    cli("play HILL --human red --bot random --save g.json")
    result = cli(f"resume g.json --with HILL --stop-after 0 --json {flags}")
    assert list(result["players"].values()) == players


def test_a_pack_travels_in_the_save(cli):
    Path("free.toml").write_text("patch.trick.pickpocket.copies = 5")
    whole = cli("play HILL --with free.toml --seed 1 --json")
    cli("play HILL --with free.toml --seed 1 --stop-after 3 --save g.json")
    Path("free.toml").unlink()
    assert cli("resume g.json --with HILL --json") == whole != cli("play HILL --seed 1 --json")


def test_what_a_plugin_prints_stays_out_of_the_json(cli, plugin):
    plugin("chatty", "print('hello')\n@hookimpl\ndef any_event():\n    print('again')")
    assert cli("play HILL --with chatty.py --json")["over"]


def test_a_title_is_printed_as_plain_text(cli):
    Path("loud.toml").write_text("patch.seat.red.title = '[red]:smile:[/x]'")
    assert re.search(r"^\[red\]:smile:\[/x\] +\d", cli("play HILL --with loud.toml"), re.M)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play old-wrld", "did you mean 'old-world'"),
        ("play old-world --with vampire-hunters", "a game, not an expansion"),
        ("play HILL --with absent.toml", "cannot read it"),
        ("play HILL --players 9", "takes 2 to 3 players"),
        ("play HILL --option rounds", "KEY=VALUE"),
        ("play HILL --option rounds=1 --option rounds=2", "given twice"),
        ("play HILL --bot greddy", "did you mean 'greedy'"),
        ("play HILL --human rde", "did you mean 'red'"),
        ("play HILL --seats red,blue --human green", "not at this table"),
        ("play HILL --human red --bot red=random", "both --human and --bot"),
        ("play HILL --save absent/g.json", "cannot write the save"),
        ("play HILL --save notes.txt", "exists and is no save"),
        ("resume absent.json", "cannot read it"),
        ("resume notes.txt", "damaged or no save"),
    ],
)
def test_bad_input_gets_one_message(cli, line, message):
    Path("notes.txt").write_text("my notes")
    (error,) = cli(line, status=2).splitlines()
    assert message in error
    assert Path("notes.txt").read_text() == "my notes"


@pytest.mark.parametrize("flags", ["--save g.json", "--json"])
def test_when_a_plugin_raises_the_last_good_state_is_saved(cli, plugin, hill, flags):
    plugin("faulty", "@hookimpl\ndef round_started(event):\n    assert event.amount < 2")
    error = cli(f"play HILL --with faulty.py --bot random --seed 8 {flags}", status=2)
    assert "plugin 'faulty' failed in round_started (seed 8)" in error
    assert 'faulty.py", line 5, in round_started' in error
    file = re.search(r"meeplug resume (\S+)", error)[1]
    game = saves.load(file, plugins=[hill, "faulty.py"])
    assert (game.round, game.decisions > 4) == (1, True)
    with pytest.raises(meeplug.PluginError):
        game.apply(game.decision.actions[-1])


def test_a_save_whose_folder_has_gone_is_kept_elsewhere(cli, plugin, hill):
    Path("stick").mkdir()
    plugin("pull", "import shutil\n@hookimpl\ndef game_ended():\n    shutil.rmtree('stick', True)")
    error = cli("play HILL --with pull.py --bot random --save stick/g.json", status=2)
    file = re.search(r"cannot write the save.*meeplug resume (\S+)", error)[1]
    assert saves.load(file, plugins=[hill, "pull.py"]).result is not None


def test_an_interrupt_among_bots_saves_the_game(cli, plugin, hill):
    plugin("key", "@hookimpl\ndef phase_ended(game):\n    if game.round: raise KeyboardInterrupt")
    result = cli("play HILL --with key.py --bot random --save g.json --json", status=130)
    assert saves.load("g.json", plugins=[hill, "key.py"]).digest == result["digest"]
    assert result["decisions"] > 4


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_at_the_prompt_loses_nothing(hill, name):
    arguments = ["play", hill, "--human", "red", "--save", "g.json"]
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "meeplug_workbench", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        print("muster in wood", file=process.stdin, flush=True)
        next(line for line in process.stdout if "march red-scout" in line)
        process.send_signal(signal.Signals[name])
        assert process.wait(timeout=30) == (-9 if name == "SIGKILL" else 130)
    assert saves.load("g.json", plugins=[hill]).history == ("muster in wood",)
