"""The methods of `meeplug rpc`, for a Python program to call or to serve in its own way."""

import json
import os
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

import meeplug

from . import _rpc, _service

__all__ = ["Service", "ServiceError"]


class ServiceError(meeplug.MeeplugError):
    """A refused call, with its JSON-RPC `code`, its `kind`, its HTTP `status` and its `data`."""

    def __init__(self, message: str, code: int, status: int, data: dict[str, Any]) -> None:
        super().__init__(message, code, status, data)
        self.code, self.status, self.data, self.kind = code, status, data, str(data["kind"])

    def __str__(self) -> str:
        return str(self.args[0])


class Service:
    """Open games, and the methods that play them. Several threads may call it at once.

    `storage` is any mapping from games' ids to the texts of their saves, written after each change.
    If other processes write it too, give a `lock` that they share. `plugins` are the paths of any
    plugins and packs to offer beside the installed ones.
    """

    def __init__(
        self,
        storage: MutableMapping[str, str] | None = None,
        *,
        lock: AbstractContextManager[Any] | None = None,
        plugins: Iterable[str | os.PathLike[str]] = (),
    ) -> None:
        texts = None if storage is None else _service.Texts(storage, lock)
        paths = [os.path.abspath(path) for path in plugins]
        for path in paths:
            meeplug.manifest_for(path, "any")
        self._store = _service.Store(texts, offers=_service.Offers(paths))

    def call(self, method: str, params: Mapping[str, Any] | Sequence[Any] = ()) -> Any:
        """A method's result, as JSON would give it. A refusal raises `ServiceError`."""
        given = dict(params) if isinstance(params, Mapping) else list(params)
        try:
            return json.loads(_service.call(self._store, method, given))
        except _service.FaultError as error:
            fault, data = error.fault, error.to_json()["data"]
            raise ServiceError(str(error), fault.code, fault.status, data) from None

    def answer(self, message: str | bytes) -> str:
        """The reply to a JSON-RPC request or batch. It is empty if there are only notifications."""
        data = message.encode(errors="surrogatepass") if isinstance(message, str) else message
        return _rpc.answer(self._store, data)
