"""A workbook's cells as text, so that a `Pack` can hold them. Only reading one needs openpyxl."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from attrs import frozen

from meeplug import PackError
from meeplug._internal import MAX_BYTES, quoted

from ._cells import FAILED, UNREADABLE

MAX_UNPACKED = 20_000_000
MAX_CELLS = 2_000_000  # with the empty ones before a row's last
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_LAST_ROW = 1_048_576
# Programs that write formulas but cannot work them out say so, and store 0 for each.
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"|calcMode="manual" calcOnSave="0"')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AS = "save it as .xlsx or .csv"

Rows = dict[int, list[str]]  # by number, from 1


@frozen
class Workbook:
    sheets: list[tuple[str, Rows]]
    hidden: list[str]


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
            book = {"workbook": 1, **_cells(data, name)}
    except PackError:
        raise
    except ImportError:
        raise PackError(f"{name}: a workbook needs openpyxl, which is not installed") from None
    except Exception as error:  # a damaged file can fail anywhere in zipfile or openpyxl
        raise PackError(f"{name}: the workbook cannot be read ({error}); {_SAVE_AS}") from None
    return json.dumps(book, ensure_ascii=False, separators=(",", ":"))


def from_text(text: str, name: str) -> Workbook | None:
    """The sheets, if `as_text` wrote this."""
    if not text.startswith('{"workbook":'):
        return None
    try:
        book = json.loads(text)
        if book["workbook"] == 1:
            sheets = [
                (title, {int(number): list(map(str, row)) for number, row in rows.items()})
                for title, rows in book["sheets"].items()
            ]
            return Workbook(sheets, list(book.get("hidden", ())))
    except ValueError, LookupError, TypeError, AttributeError, RecursionError:
        pass
    raise PackError(f"{name}: its cells are damaged, or are from a newer meeplug")


def _cells(data: bytes, name: str) -> dict[str, Any]:
    from openpyxl.reader.excel import ExcelReader

    stored, typed = (
        ExcelReader(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    stored.read()
    typed.read()
    files = {sheet.name: link.target for sheet, link in stored.parser.find_sheets()}
    is_stale = bool(_UNCALCULATED.search(stored.archive.read(stored.parser.workbook_part_name)))
    room, sheets = MAX_CELLS, {}
    for values, formulas in zip(stored.wb.worksheets, typed.wb.worksheets, strict=True):
        rows: Rows = {}
        for row, as_typed in zip(_rows(values), _rows(formulas), strict=True):
            if (room := room - len(row)) < 0:
                raise PackError(f"{name}: it has more than {MAX_CELLS:,} cells, the limit")
            cells = [_text(*pair, is_stale) for pair in zip(row, as_typed, strict=True)]
            if filled := [at for at, cell in enumerate(cells, 1) if cell]:
                rows[row[-1].row] = cells[: filled[-1]]
        _fill_merged(rows, stored.archive.read(files[values.title]))
        sheets[values.title] = rows
    hidden = [sheet.title for sheet in stored.wb.worksheets if sheet.sheet_state != "visible"]
    return {"sheets": sheets, "hidden": hidden}


def _rows(sheet: Any) -> Iterator[Any]:
    """Those with any cell. After a row is deleted, Calc writes an empty one at the very end."""
    sheet.reset_dimensions()  # some programs state them wrongly
    return filter(None, islice(sheet.iter_rows(), _LAST_ROW))


def _text(cell: Any, as_typed: Any, is_stale: bool) -> str:
    value, is_formula = cell.value, as_typed.data_type == "f"
    if is_formula and ((is_stale and not value) or (value is None and cell.data_type == "n")):
        advice = "open the file, recalculate all (in Calc, by Ctrl+Shift+F9), and save"
        return f"{UNREADABLE}its formula has no stored value; {advice}"
    if value is None:
        return ""
    if cell.data_type == "e" or (is_formula and FAILED.fullmatch(str(value))):
        return f"{UNREADABLE}its formula fails with {quoted(value)}"
    if cell.data_type == "d":
        return f"{UNREADABLE}it has become a date or time; format it as text, and type it again"
    return f"{value:.12g}" if isinstance(value, float) else _unescaped(str(value))


def _unescaped(text: str) -> str:
    """A workbook has _x000D_ for a carriage return, and so on. Word's line break is _x000B_."""
    from openpyxl.utils.escape import unescape

    # An emoji may be written as two escapes, which UTF-16 joins.
    plain = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "\n".join(plain.splitlines()).strip()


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
