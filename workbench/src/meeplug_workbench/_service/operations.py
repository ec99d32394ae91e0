"""An operation is a typed function. Its validation and its description derive from that."""

from __future__ import annotations

import inspect
import json
import typing
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from attrs import frozen

import meeplug

from .faults import Fault, FaultError, as_fault, for_guests
from .links import Guest
from .seating import Caller
from .selection import Selection
from .store import Store

MAX_MESSAGE = 8_000_000  # bytes
TOO_LARGE = f"the message is larger than the limit of {MAX_MESSAGE // 1_000_000} MB"

F = TypeVar("F", bound=Callable[..., Any])


@frozen
class Operation:
    function: Callable[..., Any]
    params: type[msgspec.Struct]
    result: Any
    for_guests: bool


OPERATIONS: dict[str, Operation] = {}


def operation(name: str, *, for_guests: bool = False) -> Callable[[F], F]:
    """Offer a function as the method `name`, with its own parameters.

    Three are supplied: `store`, `caller`, and `rules`, for which the caller gives a `Selection`'s
    fields. A guest may call it only if it is `for_guests`, and only with their own game's `id`.
    """

    def declare(function: F) -> F:
        types = typing.get_type_hints(function, include_extras=True)
        fields: list[Any] = [
            (p.name, types[p.name], msgspec.NODEFAULT if p.default is p.empty else p.default)
            for p in inspect.signature(function).parameters.values()
            if p.name not in ("store", "caller", "rules")
        ]
        bases = (Selection,) if "rules" in types else None
        params = msgspec.defstruct(function.__name__, fields, bases=bases, kw_only=True)
        OPERATIONS[name] = Operation(function, params, types["return"], for_guests)
        return function

    return declare


def decoded(message: bytes) -> Any:
    try:
        return msgspec.json.decode(message.removeprefix(b"\xef\xbb\xbf"))
    except RecursionError:
        raise FaultError(Fault.PARSE_ERROR, "the message is nested too deeply") from None
    except (ValueError, msgspec.DecodeError) as error:
        raise FaultError(Fault.PARSE_ERROR, f"the message is not JSON: {error}") from None


def call(store: Store, method: str, params: Any, guest: Guest | None = None) -> str:
    """The result of a method, as JSON text on one line. It raises only `FaultError`."""
    if method not in OPERATIONS:
        raise FaultError(Fault.METHOD_NOT_FOUND, meeplug.unknown("method", method, OPERATIONS))
    function = OPERATIONS[method].function
    if guest and not OPERATIONS[method].for_guests:
        raise FaultError(Fault.NOT_ALLOWED, f"only the host may call {method}")
    try:
        given = _checked(method, params)
        supplied = msgspec.structs.asdict(given) | {"store": store, "caller": Caller(store, guest)}
        if guest and supplied.get("id", guest.game) != guest.game:
            raise FaultError(Fault.NOT_ALLOWED, "this link is for another game")
        if isinstance(given, Selection):
            supplied["rules"] = given.load(store.offers)
        result = function(*(supplied[name] for name in inspect.signature(function).parameters))
        return json.dumps(msgspec.to_builtins(result), separators=(",", ":"), allow_nan=False)
    except (Exception, SystemExit) as error:  # a plugin's `sys.exit` must not end other games
        raise (for_guests(as_fault(error)) if guest else as_fault(error)) from None


def _checked(method: str, params: Any) -> msgspec.Struct:
    declared = OPERATIONS[method].params
    names = declared.__struct_fields__
    try:
        if isinstance(params, list):
            if len(params) > len(names):
                raise ValueError(f"it takes at most {len(names)} parameters, not {len(params)}")
            params = dict(zip(names, params, strict=False))
        for name in params if isinstance(params, dict) else ():
            if name not in names:
                raise ValueError(meeplug.unknown("parameter", name, names))
        return msgspec.convert(params, declared)
    except (ValueError, msgspec.ValidationError) as error:
        raise FaultError(Fault.INVALID_PARAMS, f"{method}: {error}") from None
