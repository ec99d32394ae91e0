"""`meeplug position`."""

import click

from meeplug import positions

from ._output import plugins_muted, print_json
from ._point import Point, point_arguments


@click.command("position")
@point_arguments
@click.option("--viewer", metavar="SEAT", help="Write only what this seat can see.")
def command(point: Point, viewer: str | None) -> None:
    """Print a save or a scenario as a position, in JSON."""
    with plugins_muted():
        position = positions.write(point.game(), viewer=viewer)
    print_json(position)
