"""`meeplug new`."""

from __future__ import annotations

import sys

import click

import meeplug

from .. import _scaffold
from .._extras import install_command, typed
from .._scaffold import packs
from ._output import json_option, plugins_muted, print_json


@click.command("new")
@click.argument("name")
@click.option("--game", required=True, metavar="GAME", help="The installed game that it expands.")
@click.option("--pack", is_flag=True, help="Write a data pack, which needs no Python.")
@click.option("--sheet", is_flag=True, help="Write that pack as a workbook, in place of TOML.")
@json_option
def command(name: str, game: str, pack: bool, sheet: bool, as_json: bool) -> None:
    """Write a working expansion into ./NAME.

    It is a package with one rule, a data file, a scenario, tests and a README. With --pack it is
    the game's starter pack, with a scenario, schemas for your editor and a README.
    """
    plugin = meeplug.slug(name)
    with plugins_muted():
        if pack or sheet:
            paths, commands = packs.write(name, game, sheet)
            commands = [f"cd {name}", *commands]
        else:
            paths = _scaffold.write(name, game)
            # No `cd`: inside the new package, `uv run meeplug` would not find the clone's meeplug.
            commands = [
                install_command("-e", f"./{name}", "pytest"),
                typed(sys.executable, "-m", "pytest", name),
                f"meeplug play {meeplug.slug(game)} --with {plugin}",
            ]
    if as_json:
        print_json({"id": plugin, "folder": name, "files": [path.as_posix() for path in paths]})
        return
    click.echo("\n".join(["Wrote:", *(f"  {path}" for path in paths)]))
    click.echo("\n  ".join(["\nNext:", *commands]))
