"""`meeplug uninstall`."""

from __future__ import annotations

import click

from .._installing import uninstall
from ._output import plugins_muted, say


@click.command("uninstall")
@click.argument("plugin", metavar="ID")
def command(plugin: str) -> None:
    """Remove an installed expansion, game or pack."""
    with plugins_muted():
        gone = uninstall(plugin)
    say(f"Uninstalled {', '.join(gone)}.")
