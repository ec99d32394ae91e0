"""`meeplug simulate`."""

import click

from .._lab import plans
from ._experiment import Experiment, experiment_options
from ._selection import Selection, selection_arguments


@click.command("simulate")
@selection_arguments
@experiment_options()
def command(selection: Selection, experiment: Experiment) -> None:
    """Play many games between bots: who wins, and how."""
    experiment.conduct(selection, plans.simulation)
