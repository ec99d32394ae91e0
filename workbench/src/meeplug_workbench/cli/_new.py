"""`meeplug new`."""

from __future__ import annotations

import click

import meeplug

from .. import _scaffold
from ._output import json_option, plugins_muted, print_json


@click.command("new")
@click.argument("name")
@click.option("--game", required=True, metavar="GAME", help="The installed game that it expands.")
@json_option
def command(name: str, game: str, as_json: bool) -> None:
    """Write a working expansion package into ./NAME.

    It has one rule, a data file, a scenario, tests and a README.
    """
    with plugins_muted():
        paths = _scaffold.write(name, game)
    plugin = meeplug.slug(name)
    if as_json:
        print_json({"id": plugin, "folder": name, "files": [path.as_posix() for path in paths]})
        return
    click.echo("\n".join(["Wrote:", *(f"  {path}" for path in paths)]))
    click.echo(
        f"\nNext:\n  cd {name}\n  pip install -e . pytest\n  pytest\n"
        f"  meeplug play {meeplug.slug(game)} --with {plugin}"
    )
