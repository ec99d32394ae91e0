"""A workbook's cells as text, which is how a save keeps it. Only reading one needs openpyxl."""

from __future__ import annotations

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from .._model.errors import PackError
from .._model.names import quoted
from ._toml import MAX_BYTES

MAX_UNPACKED = 20_000_000
MAX_CELLS = 2_000_000  # with the empty ones before a row's last
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AS = "save it as .xlsx or .csv"

Rows = dict[int, list[str]]  # by number, from 1
UNREADABLE = "\x00"  # begins a cell that holds no usable value, and is followed by the reason


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def letters(column: int) -> str:
    """A spreadsheet's name for a column that is numbered from 0."""
    return (letters(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


def as_text(data: bytes, name: str) -> str:
    if len(data) > MAX_BYTES:
        raise PackError(f"{name}: it is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    if data.startswith(_OLD_EXCEL):
        raise PackError(f"{name}: it is in Excel's old format, or has a password; {_SAVE_AS}")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and the like, which are not read
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                limit = MAX_UNPACKED // 1_000_000
                raise PackError(f"{name}: unpacked, it is larger than the limit of {limit} MB")
            if "[Content_Types].xml" not in archive.namelist():
                raise PackError(f"{name}: it is no Excel workbook; {_SAVE_AS}")
            sheets = dict(_sheets(data, name))
    except PackError:
        raise
    except ImportError:
        raise PackError(
            f"{name}: a workbook needs the `sheets` extra; "
            'in a clone of meeplug, run: pip install "./workbench[sheets]"'
        ) from None
    except Exception as error:  # a damaged file can fail anywhere in zipfile or openpyxl
        raise PackError(f"{name}: the workbook cannot be read ({error}); {_SAVE_AS}") from None
    return json.dumps({"workbook": 1, "sheets": sheets}, ensure_ascii=False, separators=(",", ":"))


def from_text(text: str, name: str) -> dict[str, Rows] | None:
    """The sheets, if `as_text` wrote this."""
    if not text.startswith('{"workbook":'):
        return None
    try:
        book = json.loads(text)
        if book["workbook"] == 1:
            return {
                title: {int(number): list(map(str, row)) for number, row in rows.items()}
                for title, rows in book["sheets"].items()
            }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise PackError(f"{name}: its cells are damaged, or are from a newer meeplug")


def _sheets(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    from openpyxl.reader.excel import ExcelReader

    stored, typed = (
        ExcelReader(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    stored.read()
    typed.read()
    files = {sheet.name: link.target for sheet, link in stored.parser.find_sheets()}
    room = MAX_CELLS
    for values, formulas in zip(stored.wb.worksheets, typed.wb.worksheets, strict=True):
        rows: Rows = {}
        for number, pairs in enumerate(zip(_rows(values), _rows(formulas), strict=True), 1):
            if (room := room - len(pairs[0]) - 1) < 0:
                raise PackError(f"{name}: it has more than {MAX_CELLS:,} cells, the limit")
            cells = list(map(_text, *pairs))
            if filled := [at for at, cell in enumerate(cells, 1) if cell]:
                rows[number] = cells[: filled[-1]]
        _fill_merged(rows, stored.archive.read(files[values.title]))
        yield values.title, rows


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs state them wrongly
    return sheet.iter_rows()


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        unsaved: bool = formula.data_type == "f" and cell.data_type == "n"
        return f"{UNREADABLE}its formula has no stored value; open the file and save it" * unsaved
    if cell.data_type == "e":
        return f"{UNREADABLE}its formula fails with {quoted(value)}"
    if cell.data_type == "d":
        return f"{UNREADABLE}it has become a date or time; format it as text, and type it again"
    if isinstance(value, float):
        return f"{value:.12g}"
    # Excel writes a carriage return so.
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").strip()


def _fill_merged(rows: Rows, source: bytes) -> None:
    """A cell that is merged down over several rows, such as an owner, is meant for each."""
    columns = {letters(at): at for at in range(max(map(len, rows.values()), default=0))}
    done: dict[int, int] = {}  # so that ranges which overlap cost no more
    ranges = sorted((int(a), int(b), c.decode()) for c, a, b in _MERGED.findall(source))
    for first, last, column in ranges:
        at = columns.get(column, MAX_CELLS)
        if at < len(rows.get(first, ())) and first > done.get(at, 0):
            done[at] = last
            for number in range(first + 1, min(last, next(reversed(rows))) + 1):
                if row := rows.get(number):
                    row += [""] * (at + 1 - len(row))
                    row[at] = row[at] or rows[first][at]
