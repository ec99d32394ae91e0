"""Sheets as release 0.2 stored them in saves and positions.

It stored a sheet's whole text, and read it more loosely than we do now. The game was played by
that reading, so the functions here keep it. They must never change.
"""

import csv
import io
import re
from pathlib import PurePath
from typing import Any

from meeplug import slug
from meeplug._internal import GUARDS, SHEET_SUFFIXES, Cell

from ._cells import CURLY, is_toml
from ._grids import HEADER_WITHIN, MANIFEST, Grid, filled_rows
from ._sheets import Sheet
from ._workbooks import Rows, from_text

_USUAL = {"kind", "id", "title", "name", "owner", "copies", "cost", "pack-game", "pack-id"}
_DEFUSED = re.compile(r"'+[-=+@]")
_NOTES = re.compile(
    r"\s*#|(.*\W)?(notes?|comments?|remarks?)\b(?!\.)|generated.text", re.IGNORECASE
)


def tables_as_stored(text: str, name: str) -> dict[str, Any] | None:
    """The tables that release 0.2 read from a stored text; None if it is no sheet."""
    if not (grids := _grids(text, name)):
        return None
    tables = Sheet(name, grids).tables
    del tables[GUARDS]
    return _straightened(tables)  # type: ignore[no-any-return]


def _grids(text: str, name: str) -> list[Grid]:
    if (book := from_text(text, name)) is not None:
        found = (_grid(title, rows) for title, rows in book.sheets if not _is_note(title))
        return list(filter(None, found))
    if PurePath(name).suffix.lower() not in (*SHEET_SUFFIXES, ".txt") or is_toml(text):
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
