"""`meeplug verify`, on the shipped games."""

import json
import shlex
from pathlib import Path

import pytest

TITHE = """
from meeplug import Manifest, hookimpl

manifest = Manifest(id="tithe", title="Tithe", game="old-world")
print("a plugin's noise")

@hookimpl
def round_started(game):
    game.score(game.seats[0], 1)
"""


def test_a_failure_has_its_smallest_set_and_a_command_that_shows_it_again(command):
    Path("my tithe.py").write_text(TITHE)
    others = ["--with", "horned-rat", "--with", "shared-victory", "--option", "cards=morrslieb"]
    result = command("verify", "old-world", "--with", "my tithe.py", *others, "--json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["check"], finding["expansions"]) == (1, "purity", ["tithe"])
    again = command(*shlex.split(finding["command"])[1:])
    assert again.exit_code == 1
    assert finding["message"] in again.stdout
    assert "smallest set: old-world + tithe\n" in again.stdout


def test_a_warning_fails_only_if_strict(command):
    limp = "from meeplug import *\nmanifest = Manifest(id='limp', title='Limp', game='low-tide')\n"
    Path("limp.py").write_text(f"{limp}@hookimpl\ndef corruption_contribution(): return Add(1)")
    words = ["verify", "low-tide", "--with", "limp.py", "--games", 1]
    assert (command(*words).exit_code, command(*words, "--strict").exit_code) == (0, 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "name a game"),
        (["old-world", "--with", "vh-swarms"], "is for 'vampire-hunters'"),
        (["old-world", "--with", "horned-rat", "--with", "drowned-god"], "conflicts"),
        (
            ["old-world", "--with", "horned-rat", "--with", "drowned-god", "--combinations"],
            "conflicts",
        ),
        (["horned-rat", "--combinations"], "is an expansion"),
        (["old-world", "--games", 0], "from 1 to"),
    ],
)
def test_bad_input(command, words, message):
    result = command("verify", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.long
def test_every_shipped_combination_passes_at_every_decision(command):
    result = command("verify", "--combinations", "--thorough", "--strict", "--games", 1)
    assert result.exit_code == 0, result.output
