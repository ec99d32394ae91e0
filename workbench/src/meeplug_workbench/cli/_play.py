"""`meeplug play`."""

from __future__ import annotations

import click

from ._output import plugins_muted
from ._selection import Selection, selection_arguments
from ._sitting import Arrangements, play, sitting_options


@click.command("play")
@selection_arguments
@sitting_options
def command(selection: Selection, arrangements: Arrangements) -> None:
    """Play a game. Bots take the seats that no --human does."""
    with plugins_muted():
        game = selection.new_game()
    play(game, arrangements)
