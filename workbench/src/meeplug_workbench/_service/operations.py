"""An operation is a typed function. Its validation and its description derive from that.

A guest may call only those that are marked for guests, so a new one is closed until it is opened.
"""

import inspect
import json
import math
import typing
from collections.abc import Callable, Sequence
from typing import Any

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

ALIASES = {"arguments": "args"}  # as JavaScript may not give a parameter the first name

_ALWAYS = (
    *(Fault.INVALID_REQUEST, Fault.INVALID_PARAMS, Fault.INTERNAL_ERROR, Fault.PLUGIN_FAILED),
    *(Fault.NOT_ALLOWED, Fault.BAD_TOKEN, Fault.TOO_MANY_REQUESTS),
)
_BY_PARAMETER = {
    "rules": (Fault.BAD_SELECTION, Fault.BAD_PACK),
    "id": (Fault.UNKNOWN_ID, Fault.BAD_SAVE),
    "seat": (Fault.BAD_SELECTION,),
    "at": (Fault.BAD_QUESTION,),
    "revision": (Fault.STALE,),
}


@frozen
class Operation:
    function: Callable[..., Any]
    params: type[msgspec.Struct]
    result: Any
    faults: tuple[Fault, ...]
    for_guests: bool


OPERATIONS: dict[str, Operation] = {}


def operation[F: Callable[..., Any]](
    name: str, *faults: Fault, for_guests: bool = False
) -> Callable[[F], F]:
    """Offer a function as the method `name`, with its own parameters.

    Three are supplied: `store`, `caller`, and `rules`, for which the caller gives a `Selection`'s
    fields. A guest may call it only if it is `for_guests`, and only with their own game's `id`.
    `faults` are those that do not follow from its parameters.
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
        possible = {*faults, *_ALWAYS, *(f for name in types for f in _BY_PARAMETER.get(name, ()))}
        in_order = tuple(fault for fault in Fault if fault in possible)
        OPERATIONS[name] = Operation(function, params, types["return"], in_order, for_guests)
        return function

    return declare


def decoded(message: bytes) -> Any:
    """msgspec would refuse a whole message for half of a surrogate pair, which JSON allows."""
    try:
        return json.loads(message, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise FaultError(Fault.PARSE_ERROR, "the message is nested too deeply") from None
    except ValueError as error:
        raise FaultError(Fault.PARSE_ERROR, f"the message is not JSON: {error}") from None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is out of range")
    return number


def _as_meant(value: Any) -> Any:
    """In JSON, 7.0 is an integer. Half an emoji becomes U+FFFD, since no file could hold it."""
    match value:
        case float() if value.is_integer():
            return int(value)
        case str():
            return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case list():
            return [_as_meant(item) for item in value]
        case dict():
            return {_as_meant(key): _as_meant(item) for key, item in value.items()}
    return value


def call(store: Store, method: str, params: Any, guest: Guest | None = None) -> str:
    """The result of a method, as JSON text on one line. It raises only `FaultError`."""
    if method not in OPERATIONS:
        raise FaultError(Fault.METHOD_NOT_FOUND, meeplug.unknown("method", method, OPERATIONS))
    function = OPERATIONS[method].function
    if guest and not OPERATIONS[method].for_guests:
        raise FaultError(Fault.NOT_ALLOWED, f"only the host may call {method}")
    discreet = guest is not None
    try:
        given = _checked(method, params)
        # With a seat, a program forwards a player's request. A shared screen is the host's own.
        discreet |= getattr(given, "seat", None) is not None and not store.shared_screen
        supplied = msgspec.structs.asdict(given) | {"store": store, "caller": Caller(store, guest)}
        if guest and supplied.get("id", guest.game) != guest.game:
            raise FaultError(Fault.NOT_ALLOWED, "this link is for another game")
        if isinstance(given, Selection):
            supplied["rules"] = given.load(store.offers)
        result = function(*(supplied[name] for name in inspect.signature(function).parameters))
        return json.dumps(msgspec.to_builtins(result), separators=(",", ":"), allow_nan=False)
    except (Exception, SystemExit) as error:  # a plugin's `sys.exit` must not end other games
        raise (for_guests(as_fault(error)) if discreet else as_fault(error)) from None


def required_first(declared: type[msgspec.Struct]) -> list[str]:
    return [f.name for f in sorted(msgspec.structs.fields(declared), key=lambda f: not f.required)]


def _order_of(declared: type[msgspec.Struct], params: list[Any]) -> Sequence[str]:
    """A whole selection may also come first. Its second value is then the list of expansions."""
    if issubclass(declared, Selection) and params[1:] and isinstance(params[1], list):
        return declared.__struct_fields__
    return required_first(declared)


def _checked(method: str, params: Any) -> msgspec.Struct:
    declared = OPERATIONS[method].params
    names = declared.__struct_fields__
    try:
        params = _as_meant(params)
        if isinstance(params, list):
            if len(params) > len(names):
                raise ValueError(f"it takes at most {len(names)} parameters, not {len(params)}")
            params = dict(zip(_order_of(declared, params), params, strict=False))
        for name, alias in ALIASES.items() if isinstance(params, dict) else ():
            if name in names and alias in params and name not in params:
                params = {name if key == alias else key: value for key, value in params.items()}
        for name in params if isinstance(params, dict) else ():
            if name not in names:
                raise ValueError(meeplug.unknown("parameter", name, names))
        return msgspec.convert(params, declared)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise FaultError(Fault.INVALID_PARAMS, f"{method}: {error}") from None
