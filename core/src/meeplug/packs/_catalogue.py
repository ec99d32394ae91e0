"""A selection's content as plain data: to list, and to write back as a pack."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs

from .._model.content import Content, Effect
from .._model.errors import FAILURES, blame
from .._present.serialize import as_written
from .._rules import Rules, selection_of

_COMMON = frozenset(field.name for field in attrs.fields(Content))


def _written(value: Any) -> Any:
    """As in a data file, but with each number and switch spelt out, so that it can be edited."""
    if isinstance(value, tuple):
        return [_written(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _written(item) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    data: dict[str, Any] = {"effect": value.id} if isinstance(value, Effect) else {}
    given = as_written(value)
    for field in attrs.fields(type(value)):
        key, item = field.name.rstrip("_").replace("_", "-"), getattr(value, field.name)
        if key == "provenance":
            data[key] = item.numbers if item.numbers == item.effect else attrs.asdict(item)
        elif key in given or (isinstance(item, int) and not isinstance(value, Effect)):
            data[key] = _written(item)
    return data


def catalogue(rules: Rules) -> list[dict[str, Any]]:
    """Every entry, ready for JSON. `provenance` is the weaker of its numbers' and its effect's."""
    listing = []
    for entry in rules.entries():
        try:
            description = entry.describe(rules)
        except FAILURES as error:
            blame(error, entry.plugin, f"the description of '{entry.id}'")
        names = ("id", "kind", "plugin", "title", "owner", "copies", "colour", "symbol")
        listing.append(
            {name: getattr(entry, name) for name in names}
            | {
                "provenance": entry.provenance.weakest,
                "numbers_provenance": entry.provenance.numbers,
                "effect_provenance": entry.provenance.effect,
                "description": description,
                "values": {k: v for k, v in _written(entry).items() if k not in _COMMON},
            }
        )
    return listing


def export(rules: Rules, entries: Iterable[Content] | None = None) -> dict[str, Any]:
    """A pack, ready for a TOML writer, that restates these entries, or all, as they are now."""
    chosen = list(rules.entries() if entries is None else entries)
    pack: dict[str, Any] = {"pack": {"game": rules.game}}
    if expansions := list(rules.plugins)[1:]:
        pack["pack"]["requires"] = expansions
    if conditions := selection_of(rules).conditions:
        pack["pack"]["when"] = {name: rules.options[name] for name in conditions}
    if rules.packs and len(chosen) == len(list(rules.entries())):
        kept = {(entry.kind, entry.id) for entry in chosen if entry.plugin not in rules.packs}
        for kind, name in selection_of(rules).built_in:
            if (kind, name) not in kept:
                pack.setdefault("remove", {}).setdefault(kind, []).append(name)
    for entry in chosen:
        data = {key: value for key, value in _written(entry).items() if key not in ("id", "plugin")}
        change = "add" if entry.plugin in rules.packs else "replace"
        pack.setdefault(change, {}).setdefault(entry.kind, {})[entry.id] = data
    return pack
