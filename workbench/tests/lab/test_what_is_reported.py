"""A report is of what was played, and a run that cannot be measured stops at once."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from meeplug_workbench.cli import main

MARGIN = """
    @hookimpl
    def margin(game, seat):
        with open("asked", "a") as file:
            print(game.seed, file=file)
        return Add({} if game.seed == 2 else 1)
"""


@pytest.mark.parametrize(
    ("command", "value"),
    [
        ("simulate", "float('-inf')"),
        ("impact", "float('nan')"),
        ("compare --vary rounds=1,2", "1e200"),
    ],
)
def test_a_margin_that_cannot_be_averaged_names_its_plugin_at_once(lab, plugin, command, value):
    plugin("boundless", MARGIN.format(value))
    plugin("sound", MARGIN.format(1))
    message = lab(f"{command} --with boundless.py --with sound.py --games 200", status=2)
    assert "plugin 'boundless' makes the margin of red" in message
    assert max(map(int, Path("asked").read_text().split())) < 10
    printed = shlex.split(re.search(r"meeplug (report .*)", message)[1])
    assert "2 games" in CliRunner().invoke(main, printed).stdout


def test_each_sides_own_options_are_named(lab, plugin):
    text = lab("compare --vary rounds=1,2 --games 2")
    assert "Options of rounds=1: rounds=1. Options of rounds=2: rounds=2." in text
    plugin("gilt", manifest="options=[Option('gold', 1)]")
    assert re.search(r"Options of [^:]*gilt: gold=1\.", lab("compare --adding gilt.py --games 2"))
