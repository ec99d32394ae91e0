"""Calling an operation away from the event loop."""

import asyncio

import pebble.concurrent

from .._service import Guest, Store, call


def in_own_thread(
    store: Store, method: str, params: object, guest: Guest | None
) -> asyncio.Future[str]:
    """Slow bots could fill a pool, and its threads would keep Ctrl-C waiting for them."""
    return asyncio.wrap_future(pebble.concurrent.thread(call)(store, method, params, guest))
