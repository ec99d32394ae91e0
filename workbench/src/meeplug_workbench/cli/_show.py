"""`meeplug show`."""

from __future__ import annotations

import click

from .._board.pictures import Gallery
from .._board.rendering import as_svg, as_text
from .._service.seating import seated
from . import _files
from ._output import plugins_muted, say, warn
from ._point import at_option, game_at
from ._selection import plugins_option


@click.command("show")
@click.argument("file")
@click.option("--viewer", metavar="SEAT", help="Show what this seat sees, and not a spectator.")
@click.option("--svg", metavar="OUT", help="Write a picture of the board.")
@at_option
@plugins_option
def command(
    file: str, viewer: str | None, svg: str | None, at: int | None, plugins: tuple[str, ...]
) -> None:
    """Show a save, a position or a scenario, as text or as a picture."""
    with plugins_muted():
        game = game_at(file, at, plugins)
        viewer = viewer and seated(viewer, game.seats)
        gallery = Gallery(game.rules)
        shown = as_svg(game, viewer, gallery) if svg else as_text(game, viewer)
    if not svg:
        return say(shown)
    warn(gallery.problems)
    _files.write_bytes(svg, _files.BOARD, shown.encode())
    say(f"Wrote {svg}.")
