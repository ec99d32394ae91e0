"""`meeplug play`."""

import click

from ._output import pdb_option, plugins_muted
from ._selection import Selection, selection_arguments
from ._session import Settings, play, session_options


@click.command("play")
@selection_arguments
@session_options
@pdb_option
def command(selection: Selection, settings: Settings) -> None:
    """Play a game. Bots take the seats that no --human does."""
    with plugins_muted():
        game = selection.new_game()
    play(game, settings, [selection.game, *selection.expansions], is_new=True, opened=None)
