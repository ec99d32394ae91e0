"""What differs between two selections' content."""

from collections.abc import Iterator
from typing import Any

import attrs
from attrs import frozen

from meeplug import Rules, packs, slug

from ._sheets.rows import cells_of

Key = tuple[str, str]  # a kind and an id


@frozen
class Field:
    """A dotted place in an entry, as a sheet's column has it. A value that is not given is None."""

    field: str
    old: Any
    new: Any


@frozen
class Change:
    """An entry with its `text`, which for one that changed may differ from its `old_text`."""

    id: str
    kind: str
    title: str
    owner: str | None
    copies: int
    text: str
    old_text: str | None = None
    fields: tuple[Field, ...] = ()


@frozen
class Changes:
    added: list[Change]
    removed: list[Change]
    changed: list[Change]


def between(old: Rules, new: Rules) -> Changes:
    before, after = dict(_entries(old)), dict(_entries(new))
    changed = []
    for key in [key for key in after if key in before]:
        (was, old_cells), (now, cells) = before[key], after[key]
        kind, id = key
        old_cells |= _new_keys(old.content(kind)[id], new.content(kind)[id], cells)
        fields = tuple(
            Field(name, old_cells.get(name), cells.get(name))
            for name in {**cells, **old_cells}
            if old_cells.get(name) != cells.get(name)
        )
        if fields or was["description"] != now["description"]:
            changed.append(_change(now, old_text=was["description"], fields=fields))
    return Changes(
        [_change(entry) for key, (entry, _) in after.items() if key not in before],
        [_change(entry) for key, (entry, _) in before.items() if key not in after],
        changed,
    )


def _new_keys(was: Any, now: Any, cells: dict[str, Any]) -> dict[str, Any]:
    """A plugin's new key changes only the entries that give it a value of their own."""
    added = [each for each in attrs.fields(type(now)) if not hasattr(was, each.name)]
    unset = {slug(each.name) for each in added if getattr(now, each.name) == each.default}
    return {name: value for name, value in cells.items() if name in unset}


def _entries(rules: Rules) -> Iterator[tuple[Key, tuple[dict[str, Any], dict[str, Any]]]]:
    pack = packs.export(rules)
    for entry in packs.catalogue(rules):
        kind, name = entry["kind"], entry["id"]
        written = pack["add" if entry["plugin"] in rules.packs else "replace"][kind][name]
        written.pop("provenance", None)  # it follows from the other changes
        yield (kind, name), (entry, dict(cells_of("", written)))


def _change(entry: dict[str, Any], **more: Any) -> Change:
    common = (entry[name] for name in ("id", "kind", "title", "owner", "copies", "description"))
    return Change(*common, **more)
