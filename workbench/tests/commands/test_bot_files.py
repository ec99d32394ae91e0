"""`--bot SEAT=agent.py`, and `rpc --saves`."""

import json
import subprocess
import sys

import pytest

from meeplug import saves

PASSER = """
def choose(situation):
    return "pass" if "pass" in situation.actions else situation.actions[0]
"""


@pytest.fixture
def run(tmp_path):
    def run(words, status=0, **more):
        command = [sys.executable, "-m", "meeplug_workbench", *words.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **more)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    (tmp_path / "agent.py").write_text(PASSER)
    return run


def test_a_bot_from_a_file_plays_and_is_no_part_of_the_save(run, tmp_path):
    told = run("play old-world --seed 1 --bot khorne=agent.py --save game.json --stop-after 30")
    assert "Khorne passes" in told
    assert "Khorne summons" not in told
    assert "--bot khorne=agent.py" in told  # in the command for going on
    file = tmp_path / "game.json"
    assert "agent" not in file.read_text()

    game = saves.load(file)
    game.players["khorne"] = "agent.py"
    saves.dump(game, file)
    assert "unknown bot" in run("resume game.json", status=2)  # a save runs no file


def test_the_lab_takes_one_too_and_a_bad_file_is_named(run, tmp_path):
    report = run("simulate old-world --games 2 --jobs 1 --bot random --bot khorne=agent.py --json")
    assert "agent.py (" in report
    (tmp_path / "agent.py").write_text("def decide(game): ...")
    assert "needs a function `choose" in run("play old-world --bot agent.py", status=2)
    assert "cannot read the bot" in run("play old-world --bot gone.py", status=2)


def test_rpc_keeps_its_games_in_a_folder(run):
    def call(method, **params):
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        return json.loads(run("rpc --saves kept", input=request))["result"]

    id = call("game.new", game="vampire-hunters", seats=["magenta"], seed=1)["id"]
    call("game.apply", id=id, action="move to porch")
    assert "Porch: Magenta" in call("game.render", id=id)
