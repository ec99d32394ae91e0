"""Applying data files, in order, to arrive at a selection's content."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs
from attrs import define, field

from .._engine.definitions import Definitions
from .._model.content import (
    AreaKind,
    CardKind,
    Content,
    CounterKind,
    Effect,
    FrozenDict,
    MarkKind,
    PileKind,
    Tables,
    Term,
    TokenKind,
)
from .._model.errors import PackError
from .._model.names import quoted, slug, titled, unknown
from .._present.serialize import as_written
from .cells import CURLY, GUARDS, UNLESS_NEW, USUAL_HEADINGS
from .pack import CHANGES, Change, Pack, opened
from .patches import LOOKS, Place, credit, leaves, patched
from .toml import spelt_as_ids
from .typed import Reader, expect, fields_of

MAX_ENTRIES = 5_000
MAX_COPIES = 20_000  # of one kind of content, in all
_ENOUGH = 100  # problems, after which no more are looked for
_NEVER_IN_PLAY = (AreaKind, CounterKind, MarkKind, PileKind, TokenKind)
_COLOUR = re.compile(r"(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-zA-Z]{3,20})?")


@define
class _Entry:
    content: Content
    reader: Reader
    where: str
    edits: list[tuple[Place, Any, str, str]] = field(factory=list)  # place, value, author, file
    changed_by: str = ""


def _with_usual_keys(raw: dict[str, Any], kind: type[Content], where: str) -> dict[str, Any]:
    """An entry with, say, `copies` in place of `qty`."""
    fields, found = fields_of(kind), {}
    for key, value in raw.items():
        meant = USUAL_HEADINGS.get(key, key)
        meant = meant if meant in fields and key not in fields else key
        if meant in found:
            raise PackError(f"{where}.{key}: it gives '{meant}' a second time; keep one of them")
        found[meant] = value
    return found


def _plain(title: str) -> list[str]:
    return title.translate(CURLY).casefold().split()


class Merger:
    """Goes on after a mistake, and notes it in `problems`, so that all are reported at once."""

    def __init__(
        self,
        defined: Definitions,
        earlier: Mapping[str, frozenset[str]],
        way_to: Callable[[str, str], str],
    ) -> None:
        self._defined = defined
        self._earlier = earlier
        self._way_to = way_to  # how to get an entry that is not there, if that is known
        self._tables: dict[str, dict[str, _Entry]] = {kind: {} for kind in defined.kinds}
        self._removed: dict[tuple[str, str], tuple[str, str]] = {}
        self._conditions: dict[str, str] = {}  # the options that each file applies with
        self._authors: dict[str, str] = {}  # by file
        self._needs: list[tuple[str, str, Any, str, str]] = []  # kind, id, fields, author, file
        self._unread: set[tuple[str, str]] = set()  # entries that could not be added
        self._unsound: set[str] = set()  # the places of entries that name what is not there
        self._effects: Mapping[str, type[Effect]] = {}
        self._count = 0
        self.problems: list[str] = []
        self.breaks_a_need = False

    @contextlib.contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except PackError as error:
            self.problems.append(str(error))

    def apply(
        self,
        pack: Pack,
        author: str,
        effects: Mapping[str, type[Effect]],
        left_out: Change | None = None,
    ) -> None:
        """`effects` are what their plain names mean to this author."""
        header, changes = opened(pack)
        self._effects = effects
        self._authors[pack.name] = author
        self._conditions[pack.name] = ", ".join(f"{k}={v}".lower() for k, v in header.when.items())
        for change in (*CHANGES, "need"):
            section = f"{pack.name}: {change}"
            for kind, entries in spelt_as_ids(changes.get(change, {}), section, PackError).items():
                skipped = left_out[2] if left_out and left_out[:2] == (change, kind) else None
                with self._noting():
                    if kind not in self._tables:
                        raise PackError(
                            f"{section}: {unknown('kind of content', kind, self._tables)}"
                        )
                    if change == "remove":
                        self._remove(kind, entries, author, pack.name, skipped)
                    else:
                        self._change_all(change, kind, entries, author, pack, skipped)
                if self._count > MAX_ENTRIES:
                    problem = f"more than {MAX_ENTRIES:,} entries in all, the limit"
                    raise PackError(f"{section}.{kind}: {problem}")

    def _change_all(
        self, change: str, kind: str, entries: Any, author: str, pack: Pack, skipped: str | None
    ) -> None:
        where = f"{pack.name}: {change}.{kind}"
        table = spelt_as_ids(expect(entries, dict, "a table", where), where, PackError)
        self._count += len(table)
        for name, raw in table.items() if self._count <= MAX_ENTRIES else ():
            if change == "need":
                self._needs.append((kind, name, raw, author, pack.name))
            elif name != skipped and (kind, name) not in self._unread:
                with self._noting():
                    self._change(change, kind, name, raw, author, pack)
                if change in ("add", *UNLESS_NEW) and name not in self._tables[kind]:
                    self._unread.add((kind, name))

    def _change(self, change: str, kind: str, name: str, raw: Any, author: str, pack: Pack) -> None:
        file, (header, changes) = pack.name, opened(pack)
        where, table, origin = (
            f"{file}: {change}.{kind}.{name}",
            self._tables[kind],
            header.provenance,
        )
        raw = spelt_as_ids(expect(raw, dict, "a table", where), where, PackError)
        raw = _with_usual_keys(raw, self._defined.kinds[kind], where)
        if not slug(name) or len(name) > 80:
            raise PackError(f"{file}: {change}.{kind}: {quoted(name)} is no id of 1 to 80 letters")
        if given := raw.keys() & {"id", "plugin"}:
            raise PackError(f"{where}: '{min(given)}' is filled in for you; leave it out")
        if change in UNLESS_NEW:
            if GUARDS in changes:
                by_title = f"{kind}.{name}" in changes[GUARDS]["by-title"]
                self._check_meant(UNLESS_NEW[change], kind, name, raw, by_title, where)
            # Two sheets that bring the same new id did not mean the same entry.
            adder = table[name].content.plugin if name in table else None
            change = UNLESS_NEW[change] if adder in (author, *self._earlier[author]) else "add"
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
            edits = list(leaves(raw, where))
            whole = as_written(old.content, self._defined.ids)
            whole["provenance"] = attrs.asdict(old.content.provenance)
            if "effects" in raw:  # it would tell of the old ones
                whole.pop("wording", None)
            raw = patched(whole, raw, where) | credit(old.content, raw, origin)
        new = table[name] = self._read(kind, name, raw, old.content.plugin, where)
        new.edits = old.edits
        restated = attrs.evolve(new.content, provenance=old.content.provenance) == old.content
        new.changed_by = old.changed_by if restated else author
        for place, value in edits:
            self._note(new, place, value, author, file, where)

    def _check_meant(
        self, change: str, kind: str, name: str, raw: dict[str, Any], by_title: bool, where: str
    ) -> None:
        """A row may be a new entry with an old one's id by chance, or an old one that is gone."""
        if name not in self._tables[kind]:
            if (kind, name) in self._removed:
                advice = "if yours is new, write `add` in the column `change`"
                raise PackError(f"{where}: '{name}' {self._removal(kind, name)} ({advice})")
            return
        old = self._tables[kind][name].content
        is_theirs = slug(str(raw.get("owner", old.owner))) != slug(str(old.owner))
        if is_theirs or (
            by_title and _plain(str(raw.get("title", old.title))) != _plain(old.title)
        ):
            whose = f" of '{old.owner}'" if old.owner else ""
            raise PackError(
                f"{where}: it would take the place of {quoted(old.title)}{whose}; give yours an "
                f"`id` of its own, or to change that one, write `{change}` in the column `change`"
            )

    def _read(self, kind: str, name: str, raw: dict[str, Any], plugin: str, where: str) -> _Entry:
        reader = Reader(self._defined, self._effects)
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
            raise PackError(f"{where}: '{name}' {self._removal(kind, name)}")
        problem = self._way_to(kind, name) or unknown(kind, name, self._tables[kind])
        raise PackError(f"{where}: {problem}")

    def _removal(self, kind: str, name: str) -> str:
        author, file = self._removed[kind, name]
        if condition := self._conditions[file]:
            return f"was removed by '{author}' with the option {condition}; choose another value"
        return f"was removed by '{author}'; leave out one or the other"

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

    def _remove(self, kind: str, wanted: Any, author: str, file: str, skipped: str | None) -> None:
        table, where = self._tables[kind], f"{file}: remove.{kind}"
        for number, item in enumerate(wanted if isinstance(wanted, list) else [wanted], 1):
            with self._noting():
                if isinstance(item, dict):
                    key, fields = str(number), spelt_as_ids(item, where, PackError)
                    names = self._matching(kind, fields, where)
                else:
                    key = slug(expect(item, str, "an id, or a table of fields to match", where))
                    names = [key]
                for name in names if key != skipped else ():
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
            values[fields[key][0]] = Reader().read(value, fields[key][1], f"{where}.{key}")
        names = [
            name
            for name, entry in self._tables[kind].items()
            if all(getattr(entry.content, key) == value for key, value in values.items())
        ]
        if not names or not wanted:
            raise PackError(f"{where}: nothing matches {quoted(wanted)}")
        return names

    def so_far(self) -> dict[tuple[str, str], Content]:
        """Each entry as it is now, by kind and id."""
        return {
            (kind, name): entry.content
            for kind, table in self._tables.items()
            for name, entry in table.items()
        }

    def tables(self) -> Tables:
        """The content. Any id that it names or needs, and that is not there, is a problem."""
        for kind, table in self._tables.items():
            if sum(entry.content.copies for entry in table.values()) > MAX_COPIES:
                last = list(table.values())[-1].where
                self.problems.append(
                    f"{last}: more than {MAX_COPIES:,} copies of {kind}, the limit"
                )
            for entry in table.values():
                plugin = entry.content.plugin
                for where, kinds, name in entry.reader.references:
                    user = f"{where.rpartition(': ')[2].partition('.')[2]} of '{plugin}'"
                    if not self._is_there(kinds, name, where, user):
                        self._unsound.add(entry.where)
        so_far = len(self.problems)
        for need in self._needs:
            with self._noting():
                self._check_need(*need)
        self.breaks_a_need = len(self.problems) > so_far
        return {
            kind: FrozenDict({name: entry.content for name, entry in table.items()}, kind)
            for kind, table in self._tables.items()
        }

    def _is_there(self, kinds: tuple[str, ...], name: str, where: str, user: str) -> bool:
        if any(name in self._tables.get(kind, ()) for kind in kinds):
            return True
        for kind in kinds:
            if (kind, name) in self._unread or len(self.problems) > _ENOUGH:
                return False
            if (kind, name) in self._removed:
                author, file = self._removed[kind, name]
                writer = next(a for f, a in self._authors.items() if where.startswith(f"{f}: "))
                if author in self._earlier[writer]:
                    self.problems.append(f"{where}: '{name}' {self._removal(kind, name)}")
                elif not any(f"remove.{kind}: '{name}' is still" in p for p in self.problems):
                    self.problems.append(
                        f"{file}: remove.{kind}: '{name}' is still needed by {user}"
                    )
                return False
        known = [other for kind in kinds for other in self._tables.get(kind, ())]
        ways = filter(None, (self._way_to(kind, name) for kind in kinds))
        self.problems.append(
            f"{where}: {next(ways, '') or unknown(' or '.join(kinds), name, known)}"
        )
        return False

    def _check_need(self, kind: str, name: str, raw: Any, author: str, file: str) -> None:
        """An entry that a plugin's code uses must be there, with one of the listed values."""
        where = f"{file}: need.{kind}.{name}"
        wanted = spelt_as_ids(expect(raw, dict, "a table", where), where, PackError)
        purpose = f", for {wanted.pop('for')}" if "for" in wanted else ""
        if (kind, name) in self._removed and name not in self._tables[kind]:
            problem = f"'{author}' needs the {kind} '{name}'{purpose}; patch it instead"
            raise PackError(f"{self._removed[kind, name][1]}: remove.{kind}.{name}: {problem}")
        if not self._is_there((kind,), name, where, ""):
            return
        entry, fields = self._tables[kind][name], fields_of(self._defined.kinds[kind])
        for key, given in wanted.items():
            if key not in fields:
                raise PackError(f"{where}: {unknown('key', key, fields)}")
            choices = given if isinstance(given, list) else [given]
            allowed = [Reader().read(each, fields[key][1], f"{where}.{key}") for each in choices]
            if getattr(entry.content, fields[key][0]) not in allowed:
                values = " or ".join(json.dumps(each, default=str) for each in choices)
                problem = f"'{author}' needs it to be {values}{purpose}"
                raise PackError(f"{entry.where}.{key}: {problem}")

    @property
    def can_go_on(self) -> bool:
        """Whether all that is missing is cards, on which other entries' checks seldom depend."""
        return all(issubclass(self._defined.kinds[kind], CardKind) for kind, _ in self._unread)

    def places(self) -> list[tuple[str, Content | Effect | Term]]:
        """Each entry, effect and term that can check itself, with where it is written."""
        found: list[tuple[str, Content | Effect | Term]] = []
        for entry in (entry for table in self._tables.values() for entry in table.values()):
            if entry.where not in self._unsound:
                found += [*entry.reader.used, (entry.where, entry.content)]
        return found

    def editors(self) -> dict[tuple[str, str], str]:
        """Who last changed each entry in more than its looks."""
        return {
            (kind, name): author
            for kind, table in self._tables.items()
            for name, entry in table.items()
            for place, _, author, _ in entry.edits
            if not LOOKS.intersection(place[:1])
        }

    def changers(self) -> dict[tuple[str, str], str]:
        """Who last made another's entry differ at all."""
        return {
            (kind, name): entry.changed_by
            for kind, table in self._tables.items()
            for name, entry in table.items()
            if entry.changed_by not in ("", entry.content.plugin)
        }

    def last_change(self, kind: str) -> str:
        """The file most likely at fault for a problem with a whole kind of content."""
        files = [(a, f) for (its_kind, _), (a, f) in self._removed.items() if its_kind == kind]
        for entry in self._tables[kind].values():
            files += [(entry.content.plugin, entry.where.partition(": ")[0])]
            files += [edit[2:] for edit in entry.edits]
        order = list(self._earlier)
        return max(files, key=lambda pair: order.index(pair[0]))[1] if files else ""
