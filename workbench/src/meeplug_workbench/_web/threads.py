"""Calling an operation away from the event loop."""

from __future__ import annotations

import asyncio
import concurrent.futures
import threading

from .._service import FaultError, Guest, Store, call


async def in_own_thread(store: Store, method: str, params: object, guest: Guest | None) -> str:
    """Slow bots could fill a pool, and its threads would keep Ctrl-C waiting for them."""
    future: concurrent.futures.Future[str] = concurrent.futures.Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(call(store, method, params, guest))
        except FaultError as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)
