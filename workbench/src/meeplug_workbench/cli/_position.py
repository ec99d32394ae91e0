"""`meeplug position`."""

from __future__ import annotations

import click

from meeplug import positions

from ._output import plugins_muted, print_json
from ._point import at_option, game_at
from ._selection import plugins_option


@click.command("position")
@click.argument("file")
@click.option("--viewer", metavar="SEAT", help="Write only what this seat can see.")
@at_option
@plugins_option
def command(file: str, viewer: str | None, at: int | None, plugins: tuple[str, ...]) -> None:
    """Print a save or a scenario as a position, in JSON."""
    with plugins_muted():
        position = positions.write(game_at(file, at, plugins), viewer=viewer)
    print_json(position)
