"""`meeplug compare`."""

import click

from .._lab import plans
from ._experiment import Experiment, experiment_options
from ._selection import Selection, selection_arguments


@click.command("compare")
@selection_arguments
@click.option(
    "--adding",
    multiple=True,
    metavar="ID_OR_PACK",
    help="The expansion or data pack to measure. Several are added together.",
)
@click.option(
    "--against",
    multiple=True,
    metavar="ID_OR_PACK",
    help="Its earlier version, for the other side.",
)
@click.option(
    "--vary", metavar="PATH=1,2,3", help="Try a number, such as figure.leper.cost, at each value."
)
@experiment_options()
def command(
    selection: Selection,
    adding: tuple[str, ...],
    against: tuple[str, ...],
    vary: str | None,
    experiment: Experiment,
) -> None:
    """Play the same seeds under two or more versions of the rules: what changes."""
    if vary is not None and against:
        raise click.UsageError("Give either --against or --vary.")
    if vary is not None:
        experiment.conduct(selection, lambda table: plans.variation(table, adding, vary))
    elif adding:
        experiment.conduct(selection, lambda table: plans.comparison(table, adding, against))
    else:
        raise click.UsageError("Missing option '--adding' or '--vary'.")
