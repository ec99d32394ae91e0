"""`meeplug resume`."""

from __future__ import annotations

import click

from meeplug import saves

from .._saves import version_of
from ._autosave import Opened
from ._output import plugins_muted
from ._selection import note_unused, plugins_option
from ._session import Settings, play, session_options


@click.command("resume")
@click.argument("file")
@plugins_option
@session_options
def command(file: str, plugins: tuple[str, ...], settings: Settings) -> None:
    """Go on from a save, with the same players.

    FILE is left as it is, unless --save names it.
    """
    with plugins_muted():
        version, game = version_of(file), saves.load(file, plugins=plugins)
        note_unused(game, plugins)
    play(game, settings, Opened(version, game.decisions))
