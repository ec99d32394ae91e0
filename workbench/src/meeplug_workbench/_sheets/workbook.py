"""Rows as a workbook: a sheet for each kind, with drop-down lists, and the decks' totals."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from meeplug import CardKind, Rules

from .._decks import decks_of
from .choices import Choices
from .rows import GENERATED, Row, Value, columns_of, defused, repeat_in

_SPARE_ROWS = 200  # that have the drop-down lists too
_WIDE, _NARROW = 60, 9
_HEAD = {
    "font": Font("Calibri", 11, bold=True, color="FFFFFF"),
    "fill": PatternFill("solid", fgColor="3B4252"),
}
_GENERATED = {
    "font": Font("Calibri", 11, italic=True, color="555555"),
    "fill": PatternFill("solid", fgColor="F2F2F2"),
}
_SUMMED = ("kind", "copies", "owner", "id", "title", "change")
_TOTALS = ("deck", "in this file", "elsewhere", "in all", "usual")
_NOT_READ = "This text is made from the effects. To say it your own way, use the column `wording`."


def as_workbook(rules: Rules, rows: list[Row]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    manifest = {name: value for name, value in rows[0].items() if name.startswith("pack.")}
    cards = {entry.kind for entry in rules.entries() if isinstance(entry, CardKind)}
    kinds = sorted(dict.fromkeys(str(row["kind"]) for row in rows), key=lambda k: k not in cards)
    choices, lists, tables = Choices(rules), _Lists(), {}
    for kind in kinds:
        own = [{k: v for k, v in row.items() if k not in manifest} for row in rows]
        own = [row for row in own if row["kind"] == kind]
        # So that a deleted row counts even if this sheet alone is saved, as a CSV file.
        repeat_in(own, {k: v for k, v in manifest.items() if k == f"pack.exported.{kind}"})
        spare = ("owner", "copies", "effects.1", "wording", "flavour") if kind in cards else ()
        columns = columns_of(own, ("title", *spare, "provenance", "notes"))
        sheet = _table(book.create_sheet(kind[:31]), columns, own)
        sheet.freeze_panes = "D2"
        for at, column in enumerate(columns, 1):
            if check := lists.check(column, choices.of(kind, column)):
                letter = get_column_letter(at)
                check.add(f"{letter}2:{letter}{len(own) + _SPARE_ROWS}")
                sheet.add_data_validation(check)
        tables[kind] = sheet.title, columns
    _totals(book, rules, rows, tables)
    _table(book.create_sheet("pack"), list(manifest), [manifest])
    lists.write(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _table(sheet: Worksheet, columns: Sequence[str], rows: Sequence[Row]) -> Worksheet:
    for at, column in enumerate(columns, 1):
        longest = max(len(str(row.get(column, ""))) for row in rows)
        width = min(max(longest, min(len(column), 14), _NARROW) + 2, _WIDE)
        sheet.column_dimensions[get_column_letter(at)].width = width
        _put(sheet, 1, at, column, **_HEAD)
        for number, row in enumerate(rows, 2):
            if column in row:
                _put(sheet, number, at, row[column], **(_GENERATED if column == GENERATED else {}))
    heights = [max(_lines(v) for k, v in row.items() if "exported" not in k) for row in rows]
    for number, lines in enumerate([_lines(max(columns, key=len), 15), *heights], 1):
        sheet.row_dimensions[number].height = min(15 * lines + 3, 400)
    return sheet


def _lines(value: Value, width: int = _WIDE) -> int:
    return sum(math.ceil(len(line) / width) or 1 for line in str(value).split("\n"))


def _put(sheet: Worksheet, row: int, column: int, value: Value, **style: Any) -> None:
    cell: Any = sheet.cell(row, column, defused(value) if str(value)[:1] == "'" else value)
    cell.alignment = Alignment(
        "left" if isinstance(value, str) else "center", "top", wrap_text=True
    )
    for name, each in style.items():
        setattr(cell, name, each)
    if cell.data_type in ("f", "e"):  # as openpyxl takes =1+1 and #N/A
        cell.data_type, cell.quotePrefix = "s", True


class _Lists:
    """The drop-down lists, which are too long to be anywhere but on a sheet of their own."""

    _SHEET = "# lists"

    def __init__(self) -> None:
        self._columns: dict[tuple[str, ...], int] = {}

    def check(self, column: str, words: Sequence[str]) -> DataValidation | None:
        if column == GENERATED:
            return DataValidation("custom", "FALSE", error=_NOT_READ, showErrorMessage=True)
        if not words:
            return None
        letter = get_column_letter(self._columns.setdefault(tuple(words), len(self._columns) + 1))
        # Other words are let in: a new id, or several with commas.
        cells = f"{quote_sheetname(self._SHEET)}!${letter}$1:${letter}${len(words)}"
        return DataValidation("list", cells, allow_blank=True, showErrorMessage=False)

    def write(self, book: Workbook) -> None:
        sheet = book.create_sheet(self._SHEET)
        sheet.sheet_state = "hidden"
        for words, column in self._columns.items():
            for row, word in enumerate(words, 1):
                _put(sheet, row, column, word)


def _totals(
    book: Workbook, rules: Rules, rows: list[Row], tables: Mapping[str, tuple[str, list[str]]]
) -> None:
    """Formulas, so that a total follows as copies are changed and rows are added."""
    totals: list[Row] = []
    formulas = []
    for deck in decks_of(rules):
        here = [r for r in rows if (r["kind"], r.get("owner")) == (deck.kind, deck.owner)]
        here = [row for row in here if row["change"] != "remove"]
        if here:
            title, columns = tables[deck.kind]
            kinds, copies, owners, ids, titles, changes = (
                f"{quote_sheetname(title)}!{letter}2:{letter}5000"
                for letter in (get_column_letter(columns.index(c) + 1) for c in _SUMMED)
            )
            theirs = f'(TRIM({owners})="{deck.owner or ""}")'
            in_play = f'({ids}&{titles}<>"")*({changes}<>"remove")'
            in_play += f'*(LEFT(TRIM({kinds}&{ids})&" ",2)<>"# ")'
            formulas.append(f'=SUMPRODUCT({theirs}*{in_play}*({copies}+({copies}="")))')
            elsewhere = deck.copies - sum(int(row["copies"]) for row in here)
            row: Row = {"deck": deck.title, "in this file": 0, "elsewhere": elsewhere, "in all": 0}
            totals.append(row | ({"usual": deck.usual} if deck.usual else {}))
    if totals:
        sheet = _table(book.create_sheet("# totals"), _TOTALS, totals)
        for number, formula in enumerate(formulas, 2):
            sheet.cell(number, 2).value = formula
            sheet.cell(number, 4).value = f"=B{number}+C{number}"
