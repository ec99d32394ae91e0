"""A report is of what was played, and a run that cannot be measured stops at once."""

import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import meeplug
from meeplug_workbench._bots.advice import advise
from meeplug_workbench.cli import main

MARGIN = """
    @hookimpl
    def margin(game, seat):
        with open("asked", "a") as file:
            print(game.seed, file=file)
        return Add({} if game.seed == 2 else 1)
"""
WISH = """
[add.trick.wish]
title = "Wish"
copies = 9
cost = 0
text = "Gain 9 VP."
"""
REFUSING = """
    def choose(turn):
        raise SelectionError("the vault cannot be hidden")

    @hookimpl
    def bots(rules):
        return Bot("sealed", choose)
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
    assert re.search(r"\n\d games\b.*, simulated", CliRunner().invoke(main, printed).stdout)


def test_each_sides_own_options_are_named(lab, plugin):
    text = lab("compare --vary rounds=1,2 --games 2")
    assert "Options of rounds=1: rounds=1. Options of rounds=2: rounds=2." in text
    plugin("gilt", manifest="options=[Option('gold', 1)]")
    assert re.search(r"Options of [^:]*gilt: gold=1\.", lab("compare --adding gilt.py --games 2"))


@pytest.mark.parametrize("command", ["simulate --with", "impact --with", "compare --adding"])
def test_a_card_with_words_and_no_effect_is_said_to_be_a_blank(lab, command):
    Path("wish.toml").write_text(WISH)
    text = lab(f"{command} wish.toml --games 6 --journal run --report page.html")
    for said in (text, Path("page.html").read_text("utf-8")):
        assert "words but no effect, and were played as blanks: Wish." in said
        assert not command.startswith("simulate") or re.search(r"Wish\*? \[words only\]", said)
    found = json.loads(CliRunner().invoke(main, ["report", "run", "--json"]).stdout)
    summary = found.get("summary") or found.get("after") or found
    assert [card["id"] for card in summary["words_only"]] == ["wish"]


def test_advice_says_that_it_judged_such_a_card_as_a_blank(hill):
    game = meeplug.load(hill, [meeplug.Pack(WISH, "wish.toml")]).new_game(seed=1)
    while not any("wish" in action for action in game.decision.actions):
        game.apply(game.decision.actions[0])
    said = "Wish has words but no effect, so it was judged as a blank."
    assert said in advise(game).actions[0].reasons


def test_a_redeal_that_is_refused_stops_the_run_and_is_no_failed_game(lab, plugin):
    plugin("sealed", REFUSING)
    message = lab("simulate --with sealed.py --bot sealed --games 50", status=2)
    assert message.splitlines()[-1] == "Error: the vault cannot be hidden"
    assert "failed" not in message
