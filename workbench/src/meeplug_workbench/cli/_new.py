"""`meeplug new`."""

import click

import meeplug

from .. import _scaffold
from .._scaffold import packs
from ._output import json_option, plugins_muted, print_json


@click.command("new")
@click.argument("name")
@click.option("--game", metavar="GAME", help="The installed game that it expands.")
@click.option("--pack", is_flag=True, help="Write a data pack, which needs no Python.")
@click.option("--sheet", is_flag=True, help="Write that pack as a workbook, in place of TOML.")
@click.option("--base-game", is_flag=True, help="Write a small game, with an expansion and tests.")
@json_option
def command(
    name: str, game: str | None, pack: bool, sheet: bool, base_game: bool, as_json: bool
) -> None:
    """Write a working expansion, or a game, into ./NAME.

    It is a package with one rule, a data file, a scenario, tests, a tox file and a README. With
    --pack it is the game's starter pack, with a scenario, schemas for your editor and a README.
    """
    if base_game == (game is not None) or (base_game and (pack or sheet)):
        raise click.UsageError("give --game GAME for an expansion or a pack, or --base-game alone")
    plugin = meeplug.slug(name)
    with plugins_muted():
        if game is not None and (pack or sheet):
            paths, commands = packs.write(name, game, sheet)
            commands = [f"cd {name}", *commands]
        else:
            paths = (
                _scaffold.write_game(name)
                if game is None
                else _scaffold.write_expansion(name, game)
            )
            played = plugin if game is None else f"{meeplug.slug(game)} --with {plugin}"
            # No `cd`: inside the new package, `uv run meeplug` would not find the clone's meeplug.
            commands = [
                f"meeplug install -e ./{name}",
                f"meeplug check {name}/tests/scenarios --combinations",
                f"meeplug play {played}",
            ]
    if as_json:
        print_json({"id": plugin, "folder": name, "files": [path.as_posix() for path in paths]})
        return
    click.echo("\n".join(["Wrote:", *(f"  {path}" for path in paths)]))
    click.echo("\n  ".join(["\nNext:", *commands]))
