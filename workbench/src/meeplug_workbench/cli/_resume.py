"""`meeplug resume`."""

import click

from .._saves import version_of
from ._opening import game_in, position_in
from ._output import pdb_option, plugins_muted
from ._selection import plugins_option
from ._session import Settings, play, session_options


@click.command("resume")
@click.argument("file")
@plugins_option
@session_options
@pdb_option
def command(file: str, plugins: tuple[str, ...], settings: Settings) -> None:
    """Go on from a save, with the same players, or from a position.

    FILE is left as it is, unless --save names it.
    """
    with plugins_muted():
        version = None if position_in(file) else version_of(file)  # a position is not overwritten
        game = game_in(file, plugins)
    play(game, settings, plugins, is_new=False, opened=version)
