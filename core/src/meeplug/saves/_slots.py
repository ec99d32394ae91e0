"""Each plugin's own state as JSON, written and read so that it comes back exactly as it was."""

from __future__ import annotations

import contextlib
import functools
import json
import typing
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from .._engine.serialize import plain
from .._model.errors import SaveError, UnsavableError, blaming
from .._model.pieces import Event
from .._plugins.manifest import Manifest

if TYPE_CHECKING:
    import cattrs

T = TypeVar("T")

# What reading damaged data may raise.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
_EXACT = "$exact"  # holds a field that plain JSON and its annotation would not give back
_OBJECT = "$object"  # holds a value whose class only the annotation can give
_CONTAINERS: dict[str, Any] = {"$dict": dict, "$tuple": tuple, "$set": set, "$frozenset": frozenset}


def plain_slot(slot: Any, plugin: str) -> dict[str, Any]:
    """Turn a plugin's state into plain data. Raises `PluginError` if it would not come back."""
    return {f.name: _plain_field(slot, f.name, plugin) for f in attrs.fields(type(slot))}


def _plain_field(slot: Any, name: str, plugin: str) -> Any:
    """Write a field as plain JSON if that reads back exactly, and otherwise with tags."""
    value = getattr(slot, name)
    with contextlib.suppress(*DAMAGE):
        exact = _tagged(value)
        for stored in (plain(value), {_EXACT: exact}):
            rewritten = json.loads(json.dumps(stored, sort_keys=True))  # as any JSON tool may
            with contextlib.suppress(*DAMAGE):
                if _tagged(field_from(type(slot), name, rewritten)) == exact:
                    return stored
    problem = f"its state cannot be saved: the field '{name}' would not come back as it is"
    raise UnsavableError(f"{problem}; annotate it with the classes that it holds", plugin)


def _tagged(value: Any) -> Any:
    """Write JSON that tells tuples, sets and lists apart, and keeps a dict's keys and order."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is list:
        return list(map(_tagged, value))
    if kind is tuple:
        return {"$tuple": list(map(_tagged, value))}
    if kind in (set, frozenset):
        return {f"${kind.__name__}": sorted(map(_tagged, value), key=json.dumps)}
    if kind is dict:
        return {"$dict": [[_tagged(key), _tagged(item)] for key, item in value.items()]}
    if attrs.has(kind):
        return {_OBJECT: _tagged(attrs.asdict(value, recurse=False))}
    base = next((each for each in _CONTAINERS.values() if isinstance(value, each)), plain)
    return {_OBJECT: _tagged(base(value))}


def _untagged(data: Any) -> Any:
    if not isinstance(data, dict):
        return list(map(_untagged, data)) if isinstance(data, list) else data
    ((tag, inner),) = data.items()
    return _untagged(inner) if tag == _OBJECT else _CONTAINERS[tag](_untagged(inner))


def _is_exact(stored: Any) -> bool:
    return isinstance(stored, dict) and _EXACT in stored


def _value(stored: Any) -> Any:
    return _untagged(stored[_EXACT]) if _is_exact(stored) else stored


def field_from(kind: type, name: str, stored: Any) -> Any:
    """Read one field of a state, from `plain_slot` or as a person would write it."""
    value = _value(stored)
    if _is_exact(stored) and _tagged(value) == stored[_EXACT]:
        return value
    value = structured(value, attrs.fields_dict(attrs.resolve_types(kind))[name].type or Any)
    fresh = getattr(kind(), name)
    if type(value) is dict and isinstance(fresh, dict) and type(fresh) is not dict:
        fresh.clear()  # a `Counter` or a `defaultdict` is often annotated as a plain dict
        dict.update(fresh, value)
        return fresh
    return value


def slot_from(stored: Mapping[str, Any], kind: type | None) -> Any:
    """Read what `plain_slot` wrote. Raises `ValueError`, naming a key that would be lost."""
    slot = kind() if kind else None
    for name, given in stored.items():
        if kind is None or name not in attrs.fields_dict(kind):
            raise ValueError(f"has the key '{name}', which the plugin no longer has")
        try:
            value = field_from(kind, name, given)
            lost = next(_differences(plain(_value(given)), plain(value), name), None)
        except DAMAGE:
            lost = name
        if lost:
            raise ValueError(f"has a value at '{lost}' that the plugin no longer takes")
        object.__setattr__(slot, name, value)  # the class may be frozen
    return slot


def _differences(given: Any, read: Any, path: str) -> Iterator[str]:
    """Yield each place where what was `read` lacks or has altered what was `given`."""
    if isinstance(given, dict) and isinstance(read, dict):
        for key, item in given.items():
            yield from _differences(item, read.get(key, ...), f"{path}.{key}")
    elif isinstance(given, list) and isinstance(read, list) and len(given) == len(read):
        if sorted(given, key=str) != sorted(read, key=str):  # a set has no order
            for place, item in enumerate(given):
                yield from _differences(item, read[place], f"{path}.{place}")
    elif given != read:
        yield path


def migrated_slot(stored: Mapping[str, Any], manifest: Manifest, version: str) -> Any:
    """Read a plugin's state from a save that its `version` wrote."""
    if manifest.migrate and version != manifest.version:
        given = {name: _value(item) for name, item in stored.items()}
        with blaming(f"migrate, from version {version}", manifest.id):
            stored = manifest.migrate(given, version)
            if not isinstance(stored, dict):
                raise TypeError("it must return the state as a dict")
    try:
        return slot_from(stored, manifest.state)
    except ValueError as error:
        raise SaveError(
            f"the state that '{manifest.id}' {version} saved {error} in version "
            f"{manifest.version}. Go back to the plugin as it was, or give it a new version and a "
            "`migrate` that converts the state"
        ) from None


@functools.cache
def _converter() -> cattrs.Converter:
    import cattrs  # slow to import, and only opening a save needs it

    # An annotation that cattrs has no reader for, such as `int | str`, leaves the data as it is.
    converter = cattrs.Converter(
        detailed_validation=False, structure_fallback_factory=lambda _: lambda data, _: data
    )

    def by_tuples(data: Any, kind: Any) -> dict[Any, Any]:
        key, item = typing.get_args(kind)
        read = converter.structure
        return {
            read(json.loads(text) if isinstance(text, str) else text, key): read(value, item)
            for text, value in data.items()
        }

    # Most events recur, and a long game opens in half the time if those share one instance.
    read_event = converter.get_structure_hook(Event)
    shared = functools.lru_cache(maxsize=4096)(lambda *items: read_event(dict(items), Event))

    def event(data: Any, kind: Any) -> Any:
        has_piece = "figure" in data or "card" in data
        return read_event(data, kind) if has_piece else shared(*data.items())

    converter.register_structure_hook(Event, event)
    converter.register_structure_hook_func(_has_tuple_keys, by_tuples)
    return converter


def _has_tuple_keys(kind: Any) -> bool:
    key = typing.get_args(kind)[0] if typing.get_origin(kind) is dict else None
    return (typing.get_origin(key) or key) is tuple


def structured(data: Any, kind: type[T]) -> T:
    """Read plain data as an annotated class."""
    return _converter().structure(data, kind)
