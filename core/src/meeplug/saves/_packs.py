"""Packs as a save or a position holds them.

Release 0.2 stored a sheet's whole text, and read it more loosely than we do now. The game was
played by that reading, so the functions below keep it. They must never change.
"""

from __future__ import annotations

import csv
import io
import re
from pathlib import PurePath
from typing import Any

from .._model.errors import PackError
from .._model.names import slug
from .._rules import Rules
from ..packs import Pack, _stored, stored
from ..packs._cells import CURLY, Cell
from ..packs._grids import HEADER_WITHIN, MANIFEST, SUFFIXES, Grid, filled_rows
from ..packs._sheets import GUARDS, Sheet
from ..packs._toml import MAX_BYTES, decoded, is_toml
from ..packs._workbooks import Rows, from_text

_USUAL = {"kind", "id", "title", "name", "owner", "copies", "cost", "pack-game", "pack-id"}
_DEFUSED = re.compile(r"'+[-=+@]")
_NOTES = re.compile(
    r"\s*#|(.*\W)?(notes?|comments?|remarks?)\b(?!\.)|generated.text", re.IGNORECASE
)


def plain_packs(rules: Rules) -> list[dict[str, str]]:
    """The rules' packs, ready for JSON."""
    return [{"name": pack.name, "text": pack.text} for pack in stored(rules)]


def packs_from(plain: list[dict[str, str]]) -> list[Pack]:
    """The packs that `plain_packs` wrote, in this release or an earlier one."""
    return [_migrated(str(pack["text"]), str(pack["name"])) for pack in plain]


def _migrated(text: str, name: str) -> Pack:
    if _stored.is_stored(text):
        return Pack(text, name)
    if not (grids := _grids(decoded(text, name, MAX_BYTES, PackError), name)):
        return Pack(text, name)
    tables = Sheet(name, grids).tables
    del tables[GUARDS]
    return Pack(_stored.as_text(_straightened(tables)), name)


def _grids(text: str, name: str) -> list[Grid]:
    if (book := from_text(text, name)) is not None:
        found = (_grid(title, rows) for title, rows in book.sheets if not _is_note(title))
        return list(filter(None, found))
    if PurePath(name).suffix.lower() not in (*SUFFIXES, ".txt") or is_toml(text):
        return []
    lines = text[:20_000].splitlines() or [""]
    for mark in sorted(",;\t|", key=lambda m: -max(_names(line.split(m)) for line in lines)):
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True))
        except csv.Error:
            break
        plain = ([cell[1:] if _DEFUSED.match(cell) else cell for cell in row] for row in rows)
        if grid := _grid("", dict(enumerate(plain, 1))):
            return [grid]
    return []


def _grid(sheet: str, given: Rows) -> Grid | None:
    rows = filled_rows(given)
    for header, columns in list(rows.items())[:HEADER_WITHIN]:
        if _names(columns) > 1 or any(map(MANIFEST.fullmatch, columns)):
            notes = {at for at, heading in enumerate(columns) if _is_note(heading)}
            kept = {
                number: ["" if at in notes else text for at, text in enumerate(row)]
                for number, row in rows.items()
                if number == header
                or (number > header and row != columns and next(filter(None, row))[:2] != "# ")
            }
            return Grid(sheet, header, kept.pop(header), kept)
    return None


def _names(row: list[str]) -> int:
    return len(_USUAL.intersection(slug(cell[:40]) for cell in row))


def _is_note(heading: str) -> bool:
    return "." not in heading.rstrip(".") and _NOTES.match(heading) is not None


def _straightened(value: Any) -> Any:
    """Curly quotes were read as straight ones, except in a cell of TOML."""
    if isinstance(value, dict):
        return {key: _straightened(item) for key, item in value.items()}
    if not isinstance(value, Cell):
        return value
    is_list_or_table = value.startswith(("[", "{")) and is_toml(f"v = {value}".replace("\n", " "))
    return value if is_list_or_table else Cell(value.translate(CURLY))
