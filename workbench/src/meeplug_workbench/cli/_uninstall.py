"""`meeplug uninstall`."""

import click

import meeplug

from .._installing import uninstall
from ._output import plugins_muted, say, warn


@click.command("uninstall")
@click.argument("plugin", metavar="ID")
def command(plugin: str) -> None:
    """Remove an installed expansion, game or pack."""
    with plugins_muted():
        others = [each.manifest for each in meeplug.installed() if each.manifest]
        gone = uninstall(plugin)
    say(f"Uninstalled {', '.join(gone)}.")
    warn(
        f"'{each.id}' needs that, so it cannot be played now"
        for each in others
        if each.id not in gone and {each.game, *each.requires} & {*gone}
    )
