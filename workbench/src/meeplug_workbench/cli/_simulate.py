"""`meeplug simulate`."""

from __future__ import annotations

import click

from .._lab.findings import of_summary
from .._lab.jobs import set_up
from .._lab.summary import summarise
from ._experiment import Experiment, experiment_options
from ._output import plugins_muted
from ._selection import Selection, selection_arguments


@click.command("simulate")
@selection_arguments
@experiment_options
def command(selection: Selection, experiment: Experiment) -> None:
    """Play many games between bots: who wins, and how."""
    with plugins_muted():
        setup = set_up(selection.load(), selection.seats, selection.players, experiment.bots)
    experiment.conduct(
        selection, [setup], lambda journal: summarise(setup, journal.outcomes(0)), of_summary
    )
