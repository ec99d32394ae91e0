"""`meeplug rpc`."""

from __future__ import annotations

import contextlib

import click

from ._selection import offered, offers_option


@click.command("rpc")
@offers_option
def command(offers: tuple[str, ...]) -> None:
    """Answer JSON-RPC 2.0 on standard streams, one message a line.

    The method rpc.discover describes the others:

    \b
        echo '{"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}' | meeplug rpc
    """
    from .. import _rpc  # not for `meeplug --help`, which imports every command
    from .._service import Offers, Store

    requests, replies = _rpc.private_streams()
    paths = offered(offers)
    with contextlib.suppress(BrokenPipeError), requests, replies:  # the client may leave first
        _rpc.serve(requests, replies, Store(offers=Offers(paths)))
