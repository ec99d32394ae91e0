"""`meeplug report`."""

from pathlib import Path

import click

from .._lab.journal import for_reading
from ._experiment import Outputs, output_options


@click.command("report")
@click.argument("journal", type=click.Path(path_type=Path))
@output_options
def command(journal: Path, outputs: Outputs) -> None:
    """Show the findings of an earlier run, from its journal. Nothing is played."""
    with for_reading(journal) as opened:
        outputs.check(journal)
        outputs.show(opened)
