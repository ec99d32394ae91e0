"""`meeplug show`."""

import click

from .._board.pictures import Gallery
from .._board.rendering import as_svg, as_text
from .._service.seating import seated
from . import _files
from ._output import plugins_muted, say, warn
from ._point import Point, point_arguments


@click.command("show")
@point_arguments
@click.option("--viewer", metavar="SEAT", help="Show what this seat sees, and not a spectator.")
@click.option("--svg", metavar="OUT", help="Write a picture of the board.")
def command(point: Point, viewer: str | None, svg: str | None) -> None:
    """Show a save, a position or a scenario, as text or as a picture."""
    with plugins_muted():
        game = point.game()
        viewer = viewer and seated(viewer, game.seats)
        gallery = Gallery(game.rules)
        shown = as_svg(game, viewer, gallery) if svg else as_text(game, viewer)
    if not svg:
        return say(shown)
    warn(gallery.problems)
    _files.write_bytes(svg, _files.BOARD, shown.encode())
    say(f"Wrote {svg}.")
