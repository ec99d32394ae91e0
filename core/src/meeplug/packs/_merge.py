"""Applying data files, in order, to arrive at a selection's content."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

import attrs
from attrs import define, field

from .._engine.definitions import Definitions
from .._model.content import (
    AreaKind,
    Content,
    CounterKind,
    Effect,
    MarkKind,
    PileKind,
    Provenance,
    TokenKind,
)
from .._model.errors import PackError
from .._model.names import quoted, slug, titled, unknown
from .._present.serialize import as_written
from ._pack import CHANGES, Pack, opened
from ._toml import spelt_as_ids
from ._typed import Reader, expect, fields_of

MAX_ENTRIES = 5_000
MAX_COPIES = 20_000  # of one kind of content, in all
_LOOKS = {"title", "colour", "symbol", "provenance", "x", "y"}
_NEVER_IN_PLAY = (AreaKind, CounterKind, MarkKind, PileKind, TokenKind)
_COLOUR = re.compile(r"(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-zA-Z]{3,20})?")
Place = tuple[str, ...]


@define
class _Entry:
    content: Content
    reader: Reader
    where: str
    edits: list[tuple[Place, Any, str, str]] = field(factory=list)  # place, value, author, file


class Merger:
    def __init__(self, defined: Definitions, earlier: Mapping[str, frozenset[str]]) -> None:
        self._defined = defined
        self._earlier = earlier
        self._tables: dict[str, dict[str, _Entry]] = {kind: {} for kind in defined.kinds}
        self._removed: dict[tuple[str, str], tuple[str, str]] = {}
        self._count = 0

    def apply(self, pack: Pack, author: str) -> None:
        header, changes = opened(pack)
        for change in CHANGES:
            section = f"{pack.name}: {change}"
            for kind, entries in spelt_as_ids(changes.get(change, {}), section, PackError).items():
                where = f"{section}.{kind}"
                if kind not in self._tables:
                    raise PackError(f"{section}: {unknown('kind of content', kind, self._tables)}")
                if change == "remove":
                    self._remove(kind, entries, author, pack.name, where)
                    continue
                table = spelt_as_ids(expect(entries, dict, "a table", where), where, PackError)
                self._count += len(table)
                if self._count > MAX_ENTRIES:
                    raise PackError(f"{where}: more than {MAX_ENTRIES:,} entries in all, the limit")
                for name, raw in table.items():
                    self._change(change, kind, name, raw, author, pack.name, header.provenance)

    def _change(
        self,
        change: str,
        kind: str,
        name: str,
        raw: Any,
        author: str,
        file: str,
        origin: Provenance,
    ) -> None:
        where, table = f"{file}: {change}.{kind}.{name}", self._tables[kind]
        raw = spelt_as_ids(expect(raw, dict, "a table", where), where, PackError)
        if not slug(name) or len(name) > 80:
            raise PackError(f"{file}: {change}.{kind}: {quoted(name)} is no id of 1 to 80 letters")
        if given := raw.keys() & {"id", "plugin"}:
            raise PackError(f"{where}: '{min(given)}' is filled in for you; leave it out")
        if change == "add":
            if name in table:
                problem = f"'{table[name].content.plugin}' already has it"
                raise PackError(f"{where}: {problem}; use [replace.{kind}.{name}] or [patch...]")
            raw = {"provenance": as_written(origin), **raw}
            table[name] = self._read(kind, name, raw, author, where)
            return
        old = self._existing(kind, name, f"{file}: {change}.{kind}")
        if change == "replace":
            edits: list[tuple[Place, Any]] = [((), raw)]
            raw = {"provenance": as_written(origin), **raw}
        else:
            edits = list(_leaves(raw, where))
            whole = as_written(old.content) | {"provenance": attrs.asdict(old.content.provenance)}
            raw = _patched(whole, raw, where) | _credit(old.content, raw, origin)
        new = table[name] = self._read(kind, name, raw, old.content.plugin, where)
        new.edits = old.edits
        for place, value in edits:
            self._note(new, place, value, author, file, where)

    def _read(self, kind: str, name: str, raw: dict[str, Any], plugin: str, where: str) -> _Entry:
        reader = Reader(self._defined.effects)
        raw = {"title": titled(name), **raw, "id": name, "plugin": plugin}
        content: Content = reader.instance(raw, self._defined.kinds[kind], where)
        if not _COLOUR.fullmatch(content.colour):
            raise PackError(f"{where}.colour: expected a colour such as '#a03030' or 'teal'")
        if content.effects and type(content) in _NEVER_IN_PLAY:
            raise PackError(f"{where}.effects: they would never act; give them to a card or figure")
        return _Entry(content, reader, where)

    def _existing(self, kind: str, name: str, where: str) -> _Entry:
        if name in self._tables[kind]:
            return self._tables[kind][name]
        if (kind, name) in self._removed:
            raise PackError(f"{where}: '{name}' was removed by {self._removed[kind, name][1]}")
        raise PackError(f"{where}: {unknown(kind, name, self._tables[kind])}")

    def _note(
        self, entry: _Entry, place: Place, value: Any, author: str, file: str, where: str
    ) -> None:
        for other_place, other_value, other, other_file in entry.edits:
            overlap = all(a == b for a, b in zip(place, other_place, strict=False))
            same = place == other_place and str(value) == str(other_value)
            if overlap and not same and other != author and other not in self._earlier[author]:
                raise PackError(
                    f"{'.'.join((where, *place))}: {other_file} changes this too, and neither "
                    f'comes first; put after = ["{other}"] or before = ["{other}"] '
                    f"in the manifest of '{author}'"
                )
        entry.edits.append((place, value, author, file))

    def _remove(self, kind: str, wanted: Any, author: str, file: str, where: str) -> None:
        table = self._tables[kind]
        for item in wanted if isinstance(wanted, list) else [wanted]:
            if isinstance(item, dict):
                names = self._matching(kind, spelt_as_ids(item, where, PackError), where)
            else:
                names = [slug(expect(item, str, "an id, or a table of fields to match", where))]
            for name in names:
                entry = self._existing(kind, name, where)
                self._note(entry, (), None, author, file, f"{where}.{name}")
                del table[name]
                self._removed[kind, name] = (author, file)

    def _matching(self, kind: str, wanted: dict[str, Any], where: str) -> list[str]:
        fields = fields_of(self._defined.kinds[kind])
        values = {}
        for key, value in wanted.items():
            if key not in fields:
                raise PackError(f"{where}: {unknown('key', key, fields)}")
            values[fields[key][0]] = Reader({}).read(value, fields[key][1], f"{where}.{key}")
        names = [
            name
            for name, entry in self._tables[kind].items()
            if all(getattr(entry.content, key) == value for key, value in values.items())
        ]
        if not names or not wanted:
            raise PackError(f"{where}: nothing matches {quoted(wanted)}")
        return names

    def keys(self) -> tuple[tuple[str, str], ...]:
        """Each kind and id so far."""
        return tuple((kind, name) for kind, table in self._tables.items() for name in table)

    def tables(self) -> dict[str, dict[str, Content]]:
        """The content, once every id that it mentions is known to exist."""
        for kind, table in self._tables.items():
            if sum(entry.content.copies for entry in table.values()) > MAX_COPIES:
                last = list(table.values())[-1].where
                raise PackError(f"{last}: more than {MAX_COPIES:,} copies of {kind}, the limit")
            for entry in table.values():
                for where, kinds, name in entry.reader.references:
                    self._check_reference(where, kinds, name)
        return {
            kind: {name: entry.content for name, entry in table.items()}
            for kind, table in self._tables.items()
        }

    def _check_reference(self, where: str, kinds: tuple[str, ...], name: str) -> None:
        if any(name in self._tables.get(kind, ()) for kind in kinds):
            return
        for kind in kinds:
            if (kind, name) in self._removed:
                file = self._removed[kind, name][1]
                raise PackError(f"{file}: remove.{kind}: '{name}' is still needed by {where}")
        known = [other for kind in kinds for other in self._tables.get(kind, ())]
        raise PackError(f"{where}: {unknown(' or '.join(kinds), name, known)}")

    def places(self) -> list[tuple[str, Content | Effect]]:
        """Each effect and entry, with where it is written."""
        found: list[tuple[str, Content | Effect]] = []
        for entry in (entry for table in self._tables.values() for entry in table.values()):
            found += [*entry.reader.used, (entry.where, entry.content)]
        return found

    def last_change(self, kind: str) -> str:
        """The file most likely at fault for a problem with a whole kind of content."""
        files = [(a, f) for (its_kind, _), (a, f) in self._removed.items() if its_kind == kind]
        for entry in self._tables[kind].values():
            files += [(entry.content.plugin, entry.where.partition(": ")[0])]
            files += [edit[2:] for edit in entry.edits]
        order = list(self._earlier)
        return max(files, key=lambda pair: order.index(pair[0]))[1] if files else ""


def _leaves(table: dict[str, Any], where: str) -> Iterator[tuple[Place, Any]]:
    for key, value in spelt_as_ids(table, where, PackError).items():
        if isinstance(value, dict) and value:
            yield from (((key, *place), leaf) for place, leaf in _leaves(value, f"{where}.{key}"))
        elif key != "provenance":
            yield (key,), value


def _patched(old: Any, patch: Any, where: str) -> Any:
    """Tables merge. A list is replaced, unless a table names its items by number, from 1."""
    if not isinstance(patch, dict):
        return patch
    patch = spelt_as_ids(patch, where, PackError)
    if isinstance(old, dict):
        is_effect = "effect" in old and not where.endswith(".provenance")
        if is_effect and slug(str(patch.get("effect", old["effect"]))) != old["effect"]:
            return patch
        return old | {
            key: _patched(old.get(key), new, f"{where}.{key}") for key, new in patch.items()
        }
    if not (isinstance(old, list) and patch and all(key.isdecimal() for key in patch)):
        return patch
    items = list(old)
    for key, new in patch.items():
        if len(key) > 6 or not 1 <= int(key) <= len(items):
            raise PackError(f"{where}: there is no item {key}; they run from 1 to {len(items)}")
        items[int(key) - 1] = _patched(items[int(key) - 1], new, f"{where}.{key}")
    return items


def _credit(old: Content, patch: dict[str, Any], origin: Provenance) -> dict[str, Any]:
    """What a patch changes takes the pack's provenance, unless the patch gives its own."""
    if "provenance" in patch:
        return {}
    changed = patch.keys() - _LOOKS
    provenance = old.provenance
    if changed & {"effects", "text"}:
        provenance = attrs.evolve(provenance, effect=origin.effect)
    if changed - {"effects", "text"}:
        provenance = attrs.evolve(provenance, numbers=origin.numbers)
    return {"provenance": as_written(provenance)}
