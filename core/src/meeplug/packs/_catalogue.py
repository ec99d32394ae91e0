"""A selection's content as plain data: to list, and to write back as a pack."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from .._model.content import Content, Effect, Term
from .._model.errors import FAILURES
from .._present.faces import descriptions
from .._present.serialize import as_written
from .._rules import Rules, selection_of

_COMMON = frozenset(field.name for field in attrs.fields(Content)) - {"tags"}


def _written(value: Any, ids: Mapping[Any, str], rules: Rules | None = None) -> Any:
    """As in a data file, but with each number and switch spelt out, so that it can be edited.

    With `rules`, so is each number that an effect's sentence tells of.
    """
    if isinstance(value, tuple):
        return [_written(item, ids, rules) for item in value]
    if isinstance(value, dict):
        return {str(key): _written(item, ids, rules) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    given = as_written(value, ids)
    data: dict[str, Any] = {"effect": given["effect"]} if isinstance(value, Effect) else {}
    for field in attrs.fields(type(value)):
        key, item = field.name.rstrip("_").replace("_", "-"), getattr(value, field.name)
        if key == "provenance":
            data[key] = item.numbers if item.numbers == item.effect else attrs.asdict(item)
        elif key in given or (isinstance(item, int) and _is_printed(value, key)):
            data[key] = _written(item, ids, rules)
        elif rules and type(item) is int and item and _is_told(value, field.alias, item, rules):
            data[key] = item
    return data


def _is_told(effect: Any, name: str, number: int, rules: Rules) -> bool:
    if not isinstance(effect, Effect):
        return False
    try:
        other: dict[str, Any] = {name: number + 1}
        return attrs.evolve(effect, **other).describe(rules) != effect.describe(rules)
    except FAILURES:  # it takes no other number
        return False


def _is_printed(holder: Any, key: str) -> bool:
    return not isinstance(holder, (Effect, Term)) and key not in ("spare", "per-team")


def catalogue(rules: Rules) -> list[dict[str, Any]]:
    """Every entry, ready for JSON. `provenance` is the weaker of its numbers' and its effect's.

    `description` is what a player reads. `generated` is what it would be with no `wording`.
    `changed_by` is the last plugin or pack to change an entry that another added.
    """
    listing, ids = [], selection_of(rules).definitions.ids
    changers = selection_of(rules).changers
    for entry in rules.entries():
        description, generated = descriptions(entry, rules)
        names = ("id", "kind", "plugin", "title", "owner", "copies", "colour", "symbol")
        listing.append(
            {name: getattr(entry, name) for name in names}
            | {
                "provenance": entry.provenance.weakest,
                "numbers_provenance": entry.provenance.numbers,
                "effect_provenance": entry.provenance.effect,
                "changed_by": changers.get((entry.kind, entry.id)),
                "description": description,
                "generated": generated,
                "values": {k: v for k, v in _written(entry, ids).items() if k not in _COMMON},
            }
        )
    return listing


def export(rules: Rules, entries: Iterable[Content] | None = None) -> dict[str, Any]:
    """A pack, ready for a TOML writer, that restates these entries, or all, as they are now."""
    chosen = list(rules.entries() if entries is None else entries)
    pack: dict[str, Any] = {"pack": {"game": rules.game}}
    if len(authors := {entry.plugin for entry in chosen}) == 1 and authors <= rules.packs.keys():
        own = rules.packs[authors.pop()]
        pack["pack"] |= {"title": own.title} | (
            {"description": own.description} if own.description else {}
        )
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
        written = _written(entry, selection_of(rules).definitions.ids, rules)
        data = {key: value for key, value in written.items() if key not in ("id", "plugin")}
        change = "add" if entry.plugin in rules.packs else "replace"
        pack.setdefault(change, {}).setdefault(entry.kind, {})[entry.id] = data
    return pack
