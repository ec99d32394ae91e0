"""Finding the table in a sheet as people save it: its separator, its header and its rows."""

from __future__ import annotations

import csv
import io
import re
from pathlib import PurePath

from attrs import frozen

from .._model.errors import PackError
from .._model.names import quoted, slug
from ._toml import parsed
from ._workbooks import Rows, from_text, letters

SUFFIXES = (".csv", ".tsv", ".xlsx")
_USUAL = {"kind", "id", "title", "name", "owner", "copies", "cost", "pack-game", "pack-id"}
_NOTES = re.compile(
    r"\s*#|(.*\W)?(notes?|comments?|remarks?)\b(?!\.)|generated.text", re.IGNORECASE
)
_MANIFEST = re.compile(r"pack(\.[\w-]+)+", re.IGNORECASE)
_BLANKS = " \t\n\xa0\u200b\u202f\u3000\ufeff"
_DEFUSED = re.compile(r"'+[-=+@]")  # an export's guard against being run as a formula
_END = "\uffff"
_HEADER_WITHIN = 30  # rows that are not empty


@frozen
class Grid:
    """A table. Only a workbook's has a `sheet` name. `header` is the number of that row."""

    sheet: str
    header: int
    columns: list[str]
    rows: Rows

    def cell(self, row: int, column: int | None = None) -> str:
        place = f"row {row}" if column is None else f"cell {letters(column)}{row}"
        return f"sheet {quoted(self.sheet)}, {place}" if self.sheet else place


def is_note(heading: str) -> bool:
    return "." not in heading.rstrip(".") and _NOTES.match(heading) is not None


def grids(text: str, name: str) -> list[Grid] | None:
    """The tables in a pack's text; None if that is to be read as TOML."""
    suffix = PurePath(name).suffix.lower()
    if (sheets := from_text(text, name)) is not None:
        found = [_grid(title, rows) for title, rows in sheets.items() if not is_note(title)]
    elif suffix in (*SUFFIXES, ".txt") and not _is_toml(text):
        found = [_separated(text, name)]
    else:
        return None
    if not any(found) and (sheets is not None or suffix != ".txt"):
        raise PackError(f"{name}: it has no row of column names, such as kind, id, title, cost")
    return list(filter(None, found)) or None


def _is_toml(text: str) -> bool:
    try:
        return bool(parsed(text, "", PackError))
    except PackError:
        return False


def _separated(text: str, name: str) -> Grid | None:
    for separator in sorted(",;\t|", key=lambda mark: -_most_names(text, mark)):
        lines = io.StringIO(f"{text}\n{_END}")
        try:
            *rows, last = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        except csv.Error as error:
            raise PackError(f"{name}: it cannot be read as a sheet: {error}") from None
        plain = ([cell[1:] if _DEFUSED.match(cell) else cell for cell in row] for row in rows)
        if grid := _grid("", dict(enumerate(plain, 1))):
            if last != [_END]:
                place = grid.cell(len(rows) + 1, len(last) - 1)
                raise PackError(f'{name}: {place}: its opening " is never closed')
            return grid
    return None


def _most_names(text: str, separator: str) -> int:
    return max((_names(line.split(separator)) for line in text[:20_000].splitlines()), default=0)


def _names(row: list[str]) -> int:
    return len(_USUAL.intersection(slug(cell[:40]) for cell in row))


def _grid(sheet: str, given: Rows) -> Grid | None:
    stripped = ((number, [cell.strip(_BLANKS) for cell in row]) for number, row in given.items())
    rows = [(number, row) for number, row in stripped if any(row)]
    for at, (number, row) in enumerate(rows[:_HEADER_WITHIN]):
        if _names(row) > 1 or any(map(_MANIFEST.fullmatch, row)):
            below = {n: cells for n, cells in rows[at + 1 :] if cells != row}
            return Grid(sheet, number, row, below)
    return None
