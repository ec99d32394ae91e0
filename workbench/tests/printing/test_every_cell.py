"""A sheet with cells added anywhere either uses them, or names them."""

import csv
import io
import random
import re

import openpyxl
import pytest
from openpyxl.utils import get_column_letter

import meeplug
from meeplug import Pack, PackError

TABLE = [
    ["kind", "id", "title", "owner", "copies", "cost", "text", "effects.1", "effects.1.amount"],
    ["chaos-card", "axe", "Axe", "khorne", "2", "1", "", "gain-vp", "2"],
    ["chaos-card", "", "Maul", "khorne", "", "3", "", "", ""],
    ["chaos-card", "battle-cry", "", "", "", "0", "", "", ""],
]
# None is a default, or is in the table already, so each must make a difference.
VALUES = ["17", "Zebra", "nurgle", "# 1 Fan", "#7", "see notes below", "#REF!", "draw-cards"]
HEADINGS = ["", "magic", "Flavour", "wording", "Artist", "Cost (see notes)", "# 2", "tags"]


def as_pack(sheets, is_workbook):
    if not is_workbook:
        csv.writer(text := io.StringIO()).writerows(sheets["cards"])
        return Pack(text.getvalue(), "cards.csv")
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([cell or None for cell in row])
    book.save(file := io.BytesIO())
    return Pack.from_bytes(file.getvalue(), "cards.xlsx")


def outcome(sheets, is_workbook):
    try:
        return list(meeplug.load("old-world", [as_pack(sheets, is_workbook)]).entries())
    except PackError as error:
        return str(error)


def laid_out(chance, is_workbook):
    """The table with its columns in any order, among empty rows, columns and sheets."""
    columns = [list(column) for column in zip(*TABLE, strict=True)]
    columns += [[heading, "", "", ""] for heading in chance.sample(HEADINGS, 3)]
    chance.shuffle(columns)
    rows = [list(row) for row in zip(*columns, strict=True)]
    for _ in range(3):
        rows.insert(chance.randint(0, len(rows)), [""] * len(columns))
    sheets = {"cards": rows}
    if is_workbook:
        sheets[chance.choice(["figure", "Cards (see notes)", "Sheet2"])] = [["", ""], ["", ""]]
    return sheets


def is_a_title(rows, row, column):
    """A lone cell above the table, and not to the right of its first column, is plainly a note."""
    header = next((at for at, cells in enumerate(rows) if "kind" in cells), 0)
    return row < header and sum(map(bool, rows[row])) == 1 and not any(rows[header][:column])


@pytest.mark.parametrize("is_workbook", [False, True], ids=["csv", "xlsx"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2))])
def test_each_added_cell_is_used_or_named(seed, is_workbook):
    chance, used, named = random.Random(seed), 0, 0
    for _ in range(25):
        sheets = laid_out(chance, is_workbook)
        before = outcome(sheets, is_workbook)
        assert isinstance(before, list), before
        for _ in range(4):
            title = chance.choice(["cards", "cards", *sheets])
            rows = sheets[title]
            row, column = chance.randrange(len(rows)), chance.randrange(len(rows[0]))
            if rows[row][column] or "kind" in rows[row]:
                continue
            rows[row][column] = chance.choice(VALUES)
            after = outcome(sheets, is_workbook)
            if isinstance(after, str):
                place = rf"cell {get_column_letter(column + 1)}{row + 1}\b|row {row + 1}\b"
                assert re.search(place if title == "cards" else re.escape(title), after), sheets
                rows[row][column] = ""
                named += 1
            elif not is_a_title(rows, row, column):
                assert after != before, sheets
                before = after
                used += 1
    assert used > 2
    assert named > 2
