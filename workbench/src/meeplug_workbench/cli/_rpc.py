"""`meeplug rpc`."""

import contextlib
from pathlib import Path

import click

from ._selection import offered, offers_option


@click.command("rpc")
@click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save each game there after every action, as `serve` does.",
)
@offers_option
def command(saves: Path | None, offers: tuple[str, ...]) -> None:
    """Answer JSON-RPC 2.0 on standard streams, one message a line.

    The method rpc.discover describes the others:

    \b
        echo '{"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}' | meeplug rpc
    """
    from .. import _rpc  # not for `meeplug --help`, which imports every command
    from .._service import Folder, Offers, Store

    folder = Folder.made(saves) if saves else None
    requests, replies = _rpc.private_streams()
    paths = offered(offers)
    with contextlib.suppress(BrokenPipeError), requests, replies:  # the client may leave first
        _rpc.serve(requests, replies, Store(folder, offers=Offers(paths)))
