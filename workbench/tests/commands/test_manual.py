"""The manual's examples work, and it leaves out no command or option."""

import re
from pathlib import Path

import click
import pytest

from meeplug_workbench.cli import main

DOCS = Path(__file__).parents[3] / "docs"
COMMANDS = (DOCS / "commands.md").read_text(encoding="utf-8")
SCENARIOS = (DOCS / "scenarios.md").read_text(encoding="utf-8")


def test_the_example_scenario_passes(cli):
    Path("example.toml").write_text(re.search(r"```toml\n(.*?)```", SCENARIOS, re.S)[1])
    assert cli("check example.toml --json")["passed"] == 1


def test_the_examples_of_the_base_game_run(cli):
    lines = re.findall(r"^meeplug (.*)", COMMANDS, re.M)
    printed = [cli(line) for line in lines if "--with" not in line]
    assert len(printed) > 8
    assert all(printed)


@pytest.mark.parametrize(
    "name", ["play", "resume", "replay", "content", "diff", "explain", "trace"]
)
def test_every_option_is_in_the_manual(name):
    command = main.get_command(click.Context(main), name)
    options = [param.opts[0] for param in command.params if isinstance(param, click.Option)]
    assert [option for option in options if f"`{option}" not in COMMANDS] == []


def test_every_command_is_in_the_manual():
    assert [name for name in main.list_commands(None) if f"`{name}" not in COMMANDS] == []
