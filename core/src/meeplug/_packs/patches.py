"""What a `[patch]` makes of an entry."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from .._model.content import Content, Provenance
from .._model.errors import PackError
from .._model.names import slug
from .._present.serialize import as_written
from .toml import spelt_as_ids

LOOKS = {"title", "colour", "symbol", "provenance", "wording", "flavour", "x", "y"}
Place = tuple[str, ...]


def leaves(table: dict[str, Any], where: str) -> Iterator[tuple[Place, Any]]:
    """Each value that a patch sets, with its place in the entry."""
    for key, value in spelt_as_ids(table, where, PackError).items():
        if isinstance(value, dict) and value:
            yield from (((key, *place), leaf) for place, leaf in leaves(value, f"{where}.{key}"))
        elif key != "provenance":
            yield (key,), value


def patched(old: Any, patch: Any, where: str) -> Any:
    """Tables merge. A list is replaced, unless a table names its items by number, from 1."""
    if not isinstance(patch, dict):
        return patch
    patch = spelt_as_ids(patch, where, PackError)
    if isinstance(old, dict):
        is_effect = "effect" in old and not where.endswith(".provenance")
        if is_effect and not _names(str(patch.get("effect", old["effect"])), old["effect"]):
            return patch
        if is_effect:
            patch = patch | {"effect": old["effect"]}
        return old | {
            key: patched(old.get(key), new, f"{where}.{key}") for key, new in patch.items()
        }
    if not (isinstance(old, list) and patch and all(key.isdecimal() for key in patch)):
        return patch
    items = list(old)
    for key, new in sorted(patch.items(), key=lambda pair: (len(pair[0]), pair[0])):
        if key == str(len(items) + 1) and (isinstance(new, str) or _is_effect(new)):
            items.append(None)
        if len(key) > 6 or not 1 <= int(key) <= len(items):
            raise PackError(f"{where}: there is no item {key}; they run from 1 to {len(items)}")
        items[int(key) - 1] = patched(items[int(key) - 1], new, f"{where}.{key}")
    return items


def _is_effect(value: Any) -> bool:
    return isinstance(value, dict) and "effect" in value


def _names(typed: str, effect: str) -> bool:
    return slug(typed) in (slug(effect), effect.rpartition(":")[2])


def credit(old: Content, patch: dict[str, Any], origin: Provenance) -> dict[str, Any]:
    """What a patch changes takes the pack's provenance, unless the patch gives its own."""
    if "provenance" in patch:
        return {}
    changed = patch.keys() - LOOKS
    provenance = old.provenance
    if changed & {"effects", "text"}:
        provenance = attrs.evolve(provenance, effect=origin.effect)
    if changed - {"effects", "text"}:
        provenance = attrs.evolve(provenance, numbers=origin.numbers)
    return {"provenance": as_written(provenance)}
