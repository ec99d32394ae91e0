"""An exported pack as rows: one for each entry, with a column for each place within one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from meeplug import Rules, packs

Value = str | int | float
Row = dict[str, Value]
GENERATED = "generated text (not read)"
_FIRST = ("kind", "id", "title", "owner", "copies", "cost")
_LAST = ("wording", "text", "flavour", "tags", "provenance", "notes", "change", "pack")
_WORD = re.compile(r"[\w:-]+")
# A formula, or what looks like one that failed. A colour does not.
_FORMULA = re.compile(r"'*([-=+@]|#(?![\da-fA-F]+$)\S+$|Err:\d+$)")
_LISTS = 25  # about the most rows that list the others; more would only make the file large


def rows_of(rules: Rules, pack: Mapping[str, Any]) -> list[Row]:
    """Every row has the manifest, so that any of them may be deleted."""
    added, replaced = pack.get("add", {}), pack.get("replace", {})
    gone = [(kind, name) for kind, names in pack.get("remove", {}).items() for name in names]
    rows: list[Row] = []
    for entry in packs.catalogue(rules):
        kind, name = entry["kind"], entry["id"]
        if (written := (added.get(kind, {}) | replaced.get(kind, {})).get(name)) is None:
            continue
        if name in added.get(kind, {}):
            change = "replace" if (kind, name) in gone else "add"
        else:  # `set` would refuse an entry that a pack has given to another owner
            change = "replace" if entry["changed_by"] in rules.packs else "set"
        row: Row = {"kind": kind, "id": name, GENERATED: entry["description"], "change": change}
        rows.append(row | dict(cells_of("", written)))
    for kind, name in gone:
        if name not in added.get(kind, {}):
            rows.append({"kind": kind, "id": name, "change": "remove"})
    # With this list, an entry whose row is deleted leaves the game.
    exported = {f"pack.exported.{kind}": ", ".join(table) for kind, table in replaced.items()}
    repeat_in(rows, exported)
    return [row | dict(cells_of("pack", pack["pack"])) for row in rows]


def repeat_in(rows: list[Row], cells: Mapping[str, Value]) -> None:
    """Add some cells to enough rows that they outlast the deletion of a few."""
    for row in rows[:: len(rows) // _LISTS + 1]:
        row.update(cells)


def cells_of(place: str, value: Any) -> Iterator[tuple[str, Value]]:
    if isinstance(value, bool):
        yield place, "yes" if value else "no"
    elif value in ("", [], {}):
        yield place, str(value) or '""'
    elif isinstance(value, dict):
        inner = dict(value)
        if "effect" in inner and place != "provenance":
            yield place, inner.pop("effect")
        for key, item in inner.items():
            yield from cells_of(f"{place}.{key}".lstrip("."), item)
    elif not isinstance(value, list):
        yield place, value
    elif all(isinstance(item, str) and _WORD.fullmatch(item) for item in value):
        yield place, ", ".join(value)
    else:
        for number, item in enumerate(value, 1):
            yield from cells_of(f"{place}.{number}", item)


def columns_of(rows: Iterable[Row], always: Iterable[str]) -> list[str]:
    """The plain fields, the text, and then what it is generated from, each part kept together."""
    names = list(dict.fromkeys([*(name for row in rows for name in row), *always]))
    order: dict[tuple[str, ...], int] = {}
    nested = {name.partition(".")[0] for name in names if "." in name}

    def rank(name: str) -> tuple[Any, ...]:
        parts = tuple(name.split("."))
        within = [
            (0, int(part)) if part.isdecimal() else (1, order.setdefault(parts[:at], len(order)))
            for at, part in enumerate(parts, 1)
        ]
        if parts[0] in _FIRST:
            return 0, _FIRST.index(parts[0]), within
        if parts[0] in _LAST:
            return 2, _LAST.index(parts[0]), within
        return 1, 1 if name == GENERATED else 2 * (parts[0] in nested), within

    return sorted(names, key=rank)


def as_csv(rows: list[Row]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns_of(rows, (*_FIRST, "provenance", "notes")))
    writer.writeheader()
    writer.writerows({name: defused(value) for name, value in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def defused(value: Value) -> Value:
    """Put an apostrophe, which reading takes away, before what could pass for a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
