"""`meeplug impact`."""

import click

from .._lab import plans
from ._experiment import Experiment, experiment_options
from ._selection import Selection, selection_arguments


@click.command("impact")
@selection_arguments
@click.option("--owner", metavar="SEAT", help="Measure only this seat's cards and upgrades.")
@experiment_options()
def command(selection: Selection, owner: str | None, experiment: Experiment) -> None:
    """Measure what each card causes, by blanking some at random in every game."""
    experiment.conduct(selection, lambda table: plans.blanking(table, owner))
