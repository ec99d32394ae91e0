"""`meeplug compare`."""

from __future__ import annotations

import click

from .._lab.comparison import compare
from .._lab.findings import of_comparison
from .._lab.jobs import set_up_both
from ._experiment import Experiment, experiment_options
from ._output import plugins_muted
from ._selection import Selection, selection_arguments


@click.command("compare")
@selection_arguments
@click.option(
    "--adding",
    multiple=True,
    required=True,
    metavar="ID_OR_PACK",
    help="The expansion or data pack to measure. Several are added together.",
)
@experiment_options
def command(selection: Selection, adding: tuple[str, ...], experiment: Experiment) -> None:
    """Play the same seeds without and with an expansion: what it changes."""
    with plugins_muted():
        setups = set_up_both(
            selection.game,
            selection.expansions,
            adding,
            selection.options,
            selection.seats,
            selection.players,
            experiment.bots,
        )
    experiment.conduct(selection, setups, compare, of_comparison)
