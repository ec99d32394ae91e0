"""Telling pages of each change, as server-sent events. An event is a status, which is public.

Only the status is sent. It is public and the same for all, so the stream cannot leak, and each page
fetches its own view.
"""

import asyncio
import contextlib
import json
from collections.abc import AsyncGenerator, Callable

from attrs import define, field

from .._service import BotRunner, FaultError, Guest, Store
from .threads import in_own_thread

HEARTBEAT = 15  # seconds; proxies drop a quiet connection, and a page must notice a dead one


@define
class _Channel:
    """One game's listeners share each reading of its status."""

    listeners: int = 0
    changed: asyncio.Event = field(factory=asyncio.Event)
    status: asyncio.Future[str] | None = None


class Push:
    def __init__(self, store: Store) -> None:
        self._store, self._bot_runner = store, BotRunner(store)
        self._channels: dict[str, _Channel] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._is_stopping = False
        store.listeners += [self._announce, self._bot_runner.schedule]

    def attend(self, id: str) -> None:
        """After a restart, a game's bots go on once anybody asks for it."""
        self._bot_runner.schedule(id)

    def stop(self) -> None:
        """End every stream, so that the server need not cut them off as it stops."""
        self._is_stopping = True
        for id in list(self._channels):
            self._announce(id)

    def _announce(self, id: str) -> None:
        if self._loop and id in self._channels:
            with contextlib.suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._wake, id)

    def _wake(self, id: str) -> None:
        if channel := self._channels.get(id):
            channel.changed.set()
            channel.changed, channel.status = asyncio.Event(), None

    async def events(self, id: str, check: Callable[[], None]) -> AsyncGenerator[str]:
        """The status now, and after each change, until `check` or the game fails."""
        self._loop = asyncio.get_running_loop()
        channel = self._channels.setdefault(id, _Channel())
        channel.listeners += 1
        channel.status = None
        try:
            while not self._is_stopping:
                changed = channel.changed
                check()
                yield f"data: {await asyncio.shield(self._status(id, channel))}\n\n"
                try:
                    await asyncio.wait_for(changed.wait(), HEARTBEAT)
                except TimeoutError:  # another program may have written the save
                    self._wake(id)
                    self.attend(id)
        except FaultError as error:
            yield f"data: {json.dumps({'error': error.to_json()})}\n\n"
        finally:
            channel.listeners -= 1
            if not channel.listeners:
                del self._channels[id]

    def _status(self, id: str, channel: _Channel) -> asyncio.Future[str]:
        if channel.status is None:
            channel.status = in_own_thread(self._store, "game.status", {"id": id}, Guest(id, None))
        return channel.status
