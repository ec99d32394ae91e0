"""One data file: its manifest, and the changes that it asks for."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Annotated, Any

from attrs import field, frozen

from .._model.content import Provenance, Ref
from .._model.errors import PackError, PluginError
from .._model.names import slug, titled, unknown
from .._plugins.discovery import Plugin
from .._plugins.manifest import API_VERSION, Manifest
from .._toolkit import toolkit
from . import stored
from .cells import SUFFIXES, UNLESS_NEW
from .lines import line_of, with_line
from .toml import MAX_BYTES, decoded, parsed, read_bytes, spelt_as_ids
from .typed import Reader, expect

_SECTIONS = ("pack", "need", "remove", "add", "replace", "patch")
CHANGES = ("remove", "add", *UNLESS_NEW, "replace", "patch")  # in the order in which they apply
Change = tuple[str, str, str]  # which of those, the kind of content, and the id
Ids = tuple[Annotated[str, Ref()], ...]


@frozen(kw_only=True)
class Header:
    id: Annotated[str, Ref()] = ""
    title: str = ""
    version: str = "0"
    game: Annotated[str, Ref()] = ""
    description: str = ""
    api: int = API_VERSION
    requires: tuple[str, ...] = ()
    conflicts: Ids = ()
    before: Ids = ()
    after: Ids = ()
    when: dict[str, bool | str] = field(factory=dict)
    unless: dict[str, bool | str] = field(factory=dict)
    provenance: Provenance = field(factory=Provenance)


@frozen
class Pack:
    """A data pack's `text`, with the file `name` that its errors mention.

    The text is TOML, or a sheet if the name ends in `.csv` or `.tsv`, or what `packs.stored`
    gives.
    """

    text: str
    name: str = "pack.toml"

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Pack:
        """The pack in a file."""
        return cls.from_bytes(read_bytes(Path(path), MAX_BYTES, PackError), str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Pack:
        """The pack in a file's bytes: text in UTF-8 or UTF-16, or an `.xlsx` workbook."""
        sheets = sheet_reader(name)
        given = sheets.as_text(data, name) if sheets and sheets.is_workbook(data) else data
        return cls(decoded(given, name, MAX_BYTES, PackError), name)


@functools.lru_cache(maxsize=128)
def opened(pack: Pack) -> tuple[Header, dict[str, Any]]:
    tables = dict(_tables(pack))
    try:
        return _opened(pack, tables)
    except PackError as error:
        problems = [located(each, pack) for each in str(error).split("\n")]
        raise PackError("\n".join(problems)) from None


def _text(pack: Pack) -> str:
    return decoded(pack.text, pack.name, MAX_BYTES, PackError)


def _tables(pack: Pack) -> dict[str, Any]:
    if stored.is_stored(pack.text):
        return stored.tables_in(pack.text, pack.name)
    return sheet.tables if (sheet := _sheet(pack)) else _toml_tables(pack)


def sheet_reader(name: str) -> Any:
    """The toolkit's `meeplug.sheets`. Without it we read TOML alone, and refuse a sheet's name."""
    sheets = toolkit("sheets")
    if sheets is None and name.lower().endswith(SUFFIXES):
        raise PackError(f"{name}: reading a sheet needs meeplug-toolkit, which is not installed")
    return sheets


def _sheet(pack: Pack) -> Any:
    sheets = None if stored.is_stored(pack.text) else sheet_reader(pack.name)
    return sheets and sheets.sheet_in(_text(pack), pack.name)


@functools.lru_cache(maxsize=128)
def content_of(pack: Pack) -> Pack:
    """A pack that gives the same rules, and holds nothing else: no note, comment or folder."""
    return Pack(stored.as_text(_tables(pack)), PurePath(pack.name).name)


def located(problem: str, pack: Pack) -> str:
    """A problem with its line or cell, if it is in this file."""
    if problem.startswith(f"{pack.name}: ") and (sheet := _sheet(pack)):
        return str(sheet.with_cell(problem))
    if stored.is_stored(pack.text):
        return problem
    return with_line(problem, pack.name, pack.text)


def _toml_tables(pack: Pack) -> dict[str, Any]:
    text = _text(pack)
    data = spelt_as_ids(parsed(text, pack.name, PackError), pack.name, PackError)
    for key, value in data.items():
        if key not in _SECTIONS:
            problem = unknown("section", key, _SECTIONS)
            problem += f" (content goes under, say, [patch.KIND.ID]) (line {line_of(text, (key,))})"
            raise PackError(f"{pack.name}: {problem}")
        expect(value, dict, "a table", f"{pack.name}: {key}")
    return data


def _opened(pack: Pack, data: dict[str, Any]) -> tuple[Header, dict[str, Any]]:
    table = spelt_as_ids(data.pop("pack", {}), f"{pack.name}: pack", PackError)
    when, unless = (
        _options(table.pop(k, {}), f"{pack.name}: pack.{k}") for k in ("when", "unless")
    )
    header: Header = Reader().instance(table, Header, f"{pack.name}: pack")
    header.when.update(when)
    header.unless.update(unless)
    if header.api != API_VERSION:
        raise PackError(f"{pack.name}: it is for API {header.api}; upgrade meeplug to use it")
    return header, data


def _options(given: Any, where: str) -> dict[str, Any]:
    """Values by option. One that is given under its plugin's id goes by `plugin.option`."""
    found: dict[str, Any] = {}
    for name, value in spelt_as_ids(
        expect(given, dict, "a table", where), where, PackError
    ).items():
        inner = spelt_as_ids(value, where, PackError) if isinstance(value, dict) else {}
        found |= {f"{name}.{option}": each for option, each in inner.items()} or {name: value}
    return found


def manifest_of(pack: Pack, plugins: Sequence[str]) -> Manifest:
    header, changes = opened(pack)
    if not changes and header == Header():
        raise PackError(f"{pack.name}: it is empty; begin with, say, [patch.KIND.ID]")
    stem = slug(PurePath(pack.name).stem) or "pack"
    name = header.id or (f"{stem}-pack" if stem in plugins else stem)
    return Manifest(
        id=name,
        title=header.title or titled(name),
        version=header.version,
        game=header.game or plugins[0],
        description=header.description,
        requires=header.requires,
        conflicts=header.conflicts,
        before=header.before,
        after=header.after,
    )


def changes_in(pack: Pack) -> list[Change]:
    """The entries that a file changes. A removal by matching fields goes by its number."""
    return [
        (change, slug(kind), slug(name) if isinstance(name, str) else str(number))
        for change in CHANGES
        for kind, entries in opened(pack)[1].get(change, {}).items()
        for number, name in enumerate(_listed(entries, change), 1)
    ]


def _listed(entries: Any, change: str) -> Any:
    is_many = isinstance(entries, list) or (isinstance(entries, dict) and change != "remove")
    return entries if is_many else [entries]


def _matches(folder: Path, pattern: str) -> list[Path]:
    """macOS, Emacs and Excel leave files of their own beside one, with the same suffix."""
    found = sorted(folder.glob(pattern))
    return [path for path in found if not path.name.startswith(("._", ".#", "~$"))]


def data_files(plugin: Plugin) -> Iterator[Pack]:
    for pattern in plugin.manifest.data:
        folders = plugin.folders
        found = (_matches(folder, pattern) for folder in folders)
        paths = [Path(pattern)] if os.path.isabs(pattern) else next(filter(None, found), [])
        if not paths:
            problem = f"its manifest lists the data '{pattern}', which is not in {folders[-1]}"
            raise PluginError(problem, plugin.id)
        yield from map(Pack.read, paths)
