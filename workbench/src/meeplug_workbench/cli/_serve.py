"""`meeplug serve`."""

from __future__ import annotations

import importlib.util
from pathlib import Path

import click

from .._extras import missing
from ._output import printable


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: Path(click.get_app_dir("meeplug"), "games"),
    metavar="FOLDER",
    help="Where each game is saved after every action. The default is in your settings folder.",
)
def command(port: int, saves: Path) -> None:
    """Play in the browser, on this computer only."""
    if not all(map(importlib.util.find_spec, ("filelock", "starlette", "uvicorn"))):
        raise missing("web", "the browser table")
    from .. import _web

    with _web.listening(port) as listener:
        app = _web.application(saves)
        click.echo(f"The table is at http://127.0.0.1:{listener.getsockname()[1]}/")
        click.echo(f"Games are saved in {printable(str(saves))}. Ctrl-C stops the server.")
        _web.run(app, listener)
