import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from meeplug import saves

PLAY = Path(__file__).parents[3] / "examples" / "node_client" / "play.mjs"
MEEPLUG = shutil.which("meeplug", path=sysconfig.get_path("scripts"))

pytestmark = pytest.mark.needs("node")


def play(*arguments, meeplug=MEEPLUG):
    command, environment = ["node", PLAY, *arguments], os.environ | {"MEEPLUG": str(meeplug)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    "selection", [("old-world", "horned-rat"), ("vampire-hunters", "vh-swarms")]
)
def test_it_plays_a_whole_game(selection, tmp_path):
    done = play(*selection, "--seed", "7", "--save", tmp_path / "game.json")
    assert (done.returncode, done.stderr) == (0, "")
    game = saves.load(tmp_path / "game.json")
    assert tuple(game.rules.plugins) == selection
    winners = ", ".join(game.result.winners) or "none"
    assert done.stdout.splitlines() == [*(line.text for line in game.log()), f"Winners: {winners}"]


def test_it_passes_an_error_on(tmp_path):
    misspelt, missing = play("old-wrold"), play(meeplug=tmp_path / "missing")
    assert (misspelt.returncode, missing.returncode) == (2, 2)
    assert "did you mean 'old-world'" in misspelt.stderr
    assert "cannot run" in missing.stderr
