"""Each plugin's own state as JSON, written and read so that it comes back exactly as it was."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from .._model.errors import FAILURES, PluginError, SaveError, blame
from .._plugins.manifest import Manifest
from .._present.serialize import plain
from ._structuring import DAMAGE, structured

_EXACT = "$exact"  # holds a field that plain JSON and its annotation would not give back
_OBJECT = "$object"  # holds a value whose class only the annotation can give
_CONTAINERS: dict[str, Any] = {"$dict": dict, "$tuple": tuple, "$set": set, "$frozenset": frozenset}


def plain_slot(slot: Any, plugin: str) -> dict[str, Any]:
    """A plugin's state, ready for JSON. Raises `PluginError` if a field could not be read back."""
    return {f.name: _plain_field(slot, f.name, plugin) for f in attrs.fields(type(slot))}


def _plain_field(slot: Any, name: str, plugin: str) -> Any:
    value = getattr(slot, name)
    with contextlib.suppress(*DAMAGE):
        exact = _tagged(value)
        for stored in (plain(value), {_EXACT: exact}):
            rewritten = json.loads(json.dumps(stored, sort_keys=True))  # as any JSON tool may
            with contextlib.suppress(*DAMAGE):
                if _tagged(field_from(type(slot), name, rewritten)) == exact:
                    return stored
    raise PluginError(
        f"its state cannot be saved: the field '{name}' would not come back as it is; "
        "annotate it with the classes that it holds",
        plugin,
    )


def _tagged(value: Any) -> Any:
    """JSON that also tells tuples, sets and lists apart, and keeps a dict's keys and order."""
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
    """One field of a state, from `plain_slot` or as a person would write it."""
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
    """The state that `plain_slot` wrote. Raises `ValueError`, naming a key that would be lost."""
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
    """Where what was `read` lacks or has altered what was `given`. It may have new keys."""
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
    """A plugin's state from a save that its `version` wrote."""
    if manifest.migrate and version != manifest.version:
        given = {name: _value(item) for name, item in stored.items()}
        try:
            stored = manifest.migrate(given, version)
            if not isinstance(stored, dict):
                raise TypeError("it must return the state as a dict")
        except FAILURES as error:
            blame(error, manifest.id, f"migrate, from version {version}")
    try:
        return slot_from(stored, manifest.state)
    except ValueError as error:
        raise SaveError(
            f"the state that '{manifest.id}' {version} saved {error} in version "
            f"{manifest.version}. Go back to the plugin as it was, or give it a new version and a "
            "`migrate` that converts the state"
        ) from None
