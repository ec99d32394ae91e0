"""`meeplug resume`."""

from __future__ import annotations

import click

from meeplug import saves

from ._output import plugins_muted
from ._selection import plugins_option
from ._sitting import Arrangements, play, sitting_options


@click.command("resume")
@click.argument("file")
@plugins_option
@sitting_options
def command(file: str, plugins: tuple[str, ...], arrangements: Arrangements) -> None:
    """Go on from a save, with the same players.

    FILE is left as it is, unless --save names it.
    """
    with plugins_muted():
        game = saves.load(file, plugins=plugins)
    play(game, arrangements, resumed=True)
