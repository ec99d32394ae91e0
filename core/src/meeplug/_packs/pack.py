"""One data file: its header, the changes that it asks for, and the form in which it is stored."""

import functools
import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Annotated, Any

from attrs import field, frozen

from .._model.content import Provenance, Ref
from .._model.errors import PackError, Place, PluginError, SelectionError, mistake
from .._model.names import quoted, slug, titled, unknown
from .._plugins.discovery import Plugin
from .._plugins.manifest import API_VERSION, Manifest, OptionValue, parse_option
from .._plugins.selection import check_versions, option_named
from .._toolkit import required, toolkit
from .reader import Cell, Reader, table
from .toml import MAX_BYTES, MAX_DEPTH, decoded, parsed, read_bytes

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
# A sheet's row need not know whether its id is new. These verbs add the entry if it is, and
# otherwise do as this other verb does.
UNLESS_NEW = {"set": "replace", "row": "patch"}
_VERBS = ("remove", "add", *UNLESS_NEW, "replace", "patch", "need")  # in the order that they apply
_SECTIONS = ("pack", "need", "remove", "add", "replace", "patch")  # that a TOML file may have
# A section that only a sheet has. It lists, as KIND.ID, the rows whose ids were made from titles.
GUARDS = "guards"
_START = '{"meeplug-pack":'
_CELL = ""  # the only key of an object that stands for a cell, whose field gives it a type
_ENTRIES = 2  # the depth of a table of entries: section, then kind

Ids = tuple[Annotated[str, Ref()], ...]


@frozen
class Pack:
    """A data pack, which `load` takes among the expansions.

    Attributes:
        text: Its TOML; or its sheet, if the name ends in `.csv` or `.tsv`; or what
            `meeplug.packs.stored` gives.
        name: The name of its file, which its errors mention.
    """

    text: str
    name: str = "pack.toml"

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Pack:
        """Read the pack in a file. Raises `PackError` if it is not text, a workbook or a zip."""
        if _is_zip(str(path)):
            return required("packs", str(path)).zipped_pack(Path(path), str(path))  # type: ignore[no-any-return]
        return cls.from_bytes(read_bytes(Path(path), MAX_BYTES, PackError), str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Pack:
        """Read the pack in a file's bytes: text in UTF-8 or UTF-16, a workbook, or a zip."""
        if _is_zip(name):
            return required("packs", name).zipped_pack(data, name)  # type: ignore[no-any-return]
        sheets = sheet_reader(name)
        given = sheets.as_text(data, name) if sheets and sheets.is_workbook(data) else data
        return cls(decoded(given, name, MAX_BYTES, PackError), name)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


@frozen(kw_only=True)
class Header:
    """A data file's `[pack]` table, which is its manifest."""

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
class Change:
    """What a file does to one entry: `[patch.figure.hound]` has the `verb` patch.

    A removal that picks its entries by their `fields` has no `id`. `name` is the id as typed.
    """

    verb: str
    kind: str
    id: str
    fields: Any
    place: Place
    name: str = ""

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.id

    @property
    def title(self) -> str:
        """The title of an entry that is given none. An id has lost its signs and capitals."""
        name = unicodedata.normalize("NFC", self.name).replace("_", " ")
        is_id = re.fullmatch(r"[a-z0-9]+([- ][a-z0-9]+)*|[A-Z0-9]+([- ][A-Z0-9]+)*", name)
        if is_id or (self.verb != "add" and self.id.isascii()):
            return titled(self.id)
        return titled(name) if name.islower() and " " not in name else name


@frozen(eq=False)
class DataFile:
    """A pack that has been parsed. `guards` are a sheet's; see `GUARDS`."""

    pack: Pack
    header: Header
    changes: tuple[Change, ...]
    guards: Any = None

    def manifest(self, plugins: Sequence[str]) -> Manifest:
        """Make its manifest, given the ids of the enabled plugins, the game's first."""
        header = self.header
        if not self.changes and header == Header():
            raise PackError(f"{self.pack.name}: it is empty; begin with, say, [patch.KIND.ID]")
        stem = slug(PurePath(self.pack.name).stem) or "pack"
        name = header.id or (f"{stem}-pack" if stem in plugins else stem)
        copied = ("version", "description", "requires", "conflicts", "before", "after")
        values = {key: getattr(header, key) for key in copied}
        title, game = header.title or titled(name), header.game or plugins[0]
        return Manifest(id=name, title=title, game=game, **values)

    @property
    def requires(self) -> tuple[str, ...]:
        """The ids of the plugins that it needs."""
        return self.manifest([""]).requires if self.header.requires else ()

    def has_its_plugins(self, plugins: Sequence[Manifest]) -> bool:
        """Tell whether all that it requires, and nothing that it conflicts with, is enabled."""
        enabled = {manifest.id: manifest.version for manifest in plugins}
        if enabled.keys() & self.header.conflicts or set(self.requires) - enabled.keys():
            return False
        if self.header.requires:
            check_versions(self.manifest(list(enabled)), enabled)
        return True

    def unmet(
        self, plugins: Sequence[Manifest], options: Mapping[str, OptionValue], author: str = ""
    ) -> str:
        """Say which option it is for, that is not chosen. Returns an empty text if it applies."""
        for key, words in (("when", "the option"), ("unless", "any option but")):
            for name, value in getattr(self.header, key).items():
                plugin = name.rpartition(".")[0]
                is_set = False
                if plugin in ("", *(manifest.id for manifest in plugins)):
                    option, wanted = self._condition(key, name, value, plugins, author)
                    is_set = options[option] == wanted
                if is_set != (key == "when"):
                    return f"{words} {name}={value}".lower()
        return ""

    def _condition(
        self, key: str, name: str, value: object, plugins: Sequence[Manifest], author: str
    ) -> tuple[str, OptionValue]:
        place = Place(self.pack.name, ("pack", key), self.pack)
        try:
            option = option_named(name, plugins, (author, *self.requires))
        except SelectionError as error:
            advice = f" (for that of a plugin that may be absent, write {key}.PLUGIN.{name})"
            raise mistake(place, str(error) if "." in name else f"{error}{advice}") from None
        try:
            return option.id, parse_option(option, value)
        except SelectionError as error:
            raise mistake(place, str(error)) from None


@functools.lru_cache(maxsize=128)
def opened(pack: Pack) -> DataFile:
    """Parse a pack. Raises `PackError` if it is not made of the right tables."""
    place = Place(pack.name, (), pack)
    try:
        tables = _tables(pack)
        header = _header(tables.get("pack", {}), place / "pack")
        changes = [each for v in _VERBS for each in _changes(v, tables.get(v, {}), place / v)]
    except PackError as error:
        raise with_advice(error) from None
    return DataFile(pack, header, tuple(changes), tables.get(GUARDS))


def with_advice(error: Exception, *files: Any) -> Exception:
    """Let the toolkit, if it is there, add the line or cell of each problem, and ways out."""
    return packs.with_advice(error, *files) if (packs := toolkit("packs")) else error


@functools.lru_cache(maxsize=128)
def content_of(pack: Pack) -> Pack:
    """Return a pack that gives the same rules, and holds no note, comment or folder."""
    return Pack(stored_text(_tables(pack)), PurePath(pack.name).name)


def sheet_reader(name: str) -> Any:
    """Return the toolkit's `meeplug.sheets`. Without it we read TOML alone, and refuse a sheet."""
    if (sheets := toolkit("sheets")) is None and name.lower().endswith(SHEET_SUFFIXES):
        raise PackError(f"{name}: reading a sheet needs meeplug-toolkit, which is not installed")
    return sheets


def _tables(pack: Pack) -> dict[str, Any]:
    if is_stored(pack.text):
        return _stored_tables(pack.text, pack.name)
    text, place = decoded(pack.text, pack.name, MAX_BYTES, PackError), Place(pack.name, (), pack)
    if (sheets := sheet_reader(pack.name)) and (sheet := sheets.sheet_in(text, pack.name)):
        return sheet.tables  # type: ignore[no-any-return]
    tables = table(parsed(text, pack.name, PackError), place)
    for key in tables:
        if key not in _SECTIONS:
            advice = "content goes under, say, [patch.KIND.ID]"
            raise mistake(place, f"{unknown('section', key, _SECTIONS)} ({advice})", word=key)
    return tables


def _header(given: Any, place: Place) -> Header:
    keys = table(given, place)
    conditions = {key: table(keys.pop(key, {}), place / key) for key in ("when", "unless")}
    header: Header = Reader().instance(keys, Header, place)
    for key, options in conditions.items():
        for name, value in options.items():
            # An option that is given under its plugin's id goes by `plugin.option`.
            inner = table(value, place / key) if isinstance(value, dict) else {}
            dotted = {f"{name}.{option}": each for option, each in inner.items()}
            getattr(header, key).update(dotted or {name: value})
    if header.api != API_VERSION:
        raise PackError(f"{place.file}: it is for API {header.api}; upgrade meeplug to use it")
    return header


def _changes(verb: str, section: Any, place: Place) -> Iterator[Change]:
    for kind, entries in table(section, place).items():
        if verb != "remove":
            for name, typed in zip(table(entries, place / kind), entries, strict=True):
                yield Change(verb, kind, name, entries[typed], place / kind / name, typed.strip())
            continue
        for number, item in enumerate(entries if isinstance(entries, list) else [entries], 1):
            if not isinstance(item, (str, dict)):
                problem = f"expected an id, or a table of fields to match, not {quoted(item)}"
                raise mistake(place / kind, problem)
            name = slug(item) if isinstance(item, str) else ""
            yield Change(verb, kind, name, item, place / kind / (name or number))


def data_files(plugin: Plugin) -> Iterator[Pack]:
    """Read the data files that a plugin's manifest lists."""
    for pattern in plugin.manifest.data:
        found = (_matches(folder, pattern) for folder in plugin.folders)
        paths = [Path(pattern)] if os.path.isabs(pattern) else next(filter(None, found), [])
        if not paths:
            folder = plugin.folders[-1]
            problem = f"its manifest lists the data '{pattern}', which is not in {folder}"
            raise PluginError(problem, plugin.id)
        yield from map(Pack.read, paths)


def _matches(folder: Path, pattern: str) -> list[Path]:
    """macOS, Emacs and Excel leave files of their own beside one, with the same suffix."""
    return [p for p in sorted(folder.glob(pattern)) if not p.name.startswith(("._", ".#", "~$"))]


# Saves, positions and sites hold a pack's tables as JSON. They must give the same rules for ever,
# so this is the form after all reading of layout: a later release may read a sheet otherwise.


def is_stored(text: str) -> bool:
    """Tell whether `stored_text` has written a pack's text."""
    return text.startswith(_START)


def stored_text(tables: dict[str, Any]) -> str:
    """Write a pack's tables as JSON."""
    stored = {"meeplug-pack": 1, "tables": _plain(tables, 0)}
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"), default=str)


def _plain(value: Any, depth: int) -> Any:
    """Keys are sorted where their order means nothing, so that equal content gives equal text."""
    if isinstance(value, Cell):
        return {_CELL: str(value)}
    if isinstance(value, list):
        return [_plain(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    is_record = depth != _ENTRIES and (depth <= _ENTRIES + 1 or "effect" in value)
    return {key: _plain(value[key], depth + 1) for key in (sorted(value) if is_record else value)}


def _stored_tables(text: str, name: str) -> dict[str, Any]:
    """Read what `stored_text` has written."""
    try:
        stored = json.loads(text)
        tables: dict[str, Any] = _with_cells(stored["tables"], 0)
        are_tables = all(isinstance(section, dict) for section in tables.values())
        has_sound_guards = GUARDS not in tables or isinstance(tables[GUARDS]["by-title"], list)
        if stored["meeplug-pack"] == 1 and are_tables and has_sound_guards:
            return tables
    except ValueError, LookupError, AttributeError, RecursionError:
        pass
    raise PackError(f"{name}: its content is damaged, or is from a newer meeplug")


def _with_cells(value: Any, depth: int) -> Any:
    if depth > 2 * MAX_DEPTH:  # a cell that is that deep may hold a table that is that deep
        raise ValueError("too deep")
    if isinstance(value, list):
        return [_with_cells(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {_CELL}:
        return Cell(value[_CELL])
    return {key: _with_cells(item, depth + 1) for key, item in value.items()}
