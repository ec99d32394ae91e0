"""Finding the tables in a sheet as people save it, and parting their content from their notes.

Each filled cell ends in a `Grid`, or is plainly a note, or raises an error with its place.
"""

import csv
import io
import re
from pathlib import PurePath

from attrs import frozen

from meeplug import PackError, slug
from meeplug._internal import SHEET_SUFFIXES, USUAL_KEYS, quoted

from ._cells import FAILED, UNREADABLE, is_toml
from ._workbooks import Rows, from_text, letters

_BLANKS = " \t\n\xa0\u200b\u202f\u3000\ufeff"
MANIFEST = re.compile(r"pack(\.[\w-]+)+", re.IGNORECASE)
HEADER_WITHIN = 30  # rows that are not empty
# An export's guard against text being taken for a formula, or for one that has failed.
_DEFUSED = re.compile(r"'+([-=+@]|#(?![\da-fA-F]+$)\S+$|Err:\d+$)")
_USUAL = {"kind", "id", "title", "owner", "copies", "cost", *USUAL_KEYS}
_COMMENT = re.compile(r"#(?!\s*\d)")  # before a digit it means "number"
_NOTES = re.compile(
    r"(.*\W)?(notes|comments|remarks|read.?me)\b|(.*\s)?(note|comment|remark)\b|generated.text",
    re.IGNORECASE,
)
# "Cards (see notes)" and "Cards with notes" only mention some.
_ASIDE = re.compile(r"(?<=\S)\s*[(\[].*|(\b(see|with|and)\b|[&+]) *\w+\W*$", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_EMPTY_CURLED = "\u201c\u201d"  # what a spreadsheet makes of "", which is an empty text
_NO_HEADER = "no row of column names, such as kind, id, title, cost"
_TO_SKIP = "to leave the sheet out, begin its name with #"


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

    def heading(self, column: int) -> str:
        return self.columns[column] if column < len(self.columns) else ""


def grids(text: str, name: str) -> list[Grid] | None:
    """The tables in a pack's text, with their notes emptied; None if it is to be read as TOML."""
    suffix = PurePath(name).suffix.lower()
    if (book := from_text(text, name)) is not None:
        found = [_sheet(title, rows, title in book.hidden, name) for title, rows in book.sheets]
    elif suffix in (*SHEET_SUFFIXES, ".txt", "") and not is_toml(text):
        lines = text[:20_000].splitlines() or [""]
        separator = max(",;\t|", key=lambda mark: max(_names(line.split(mark)) for line in lines))
        if (
            suffix not in SHEET_SUFFIXES
            and max(_names(line.split(separator)) for line in lines) < 2
        ):
            return None
        found = [_grid("", filled_rows(_separated(text, separator, name)), name)]
    else:
        return None
    if not any(found):
        raise PackError(f"{name}: it has {_NO_HEADER}")
    return list(filter(None, found))


def filled_rows(rows: Rows) -> Rows:
    """The rows that hold anything, without the blanks around their cells."""
    stripped = {number: [cell.strip(_BLANKS) for cell in row] for number, row in rows.items()}
    return {number: row for number, row in stripped.items() if any(row)}


def _separated(text: str, separator: str, name: str) -> Rows:
    # A strict reader takes no space after a closing quote.
    lines = io.StringIO(re.sub(rf'(?<!")" +(?=[{separator}\n]|$)', '"', text)).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: Rows = {}
    start = 0  # the line on which the next row begins
    try:
        for number, row in enumerate(reader, 1):
            _refuse_swallowed(row, number, separator, name)
            rows[number], start = list(map(_typed, row)), reader.line_num
    except csv.Error as error:
        if "limit" in str(error) and '"' not in lines[start]:
            raise PackError(f"{name}: row {len(rows) + 1}: it cannot be read: {error}") from None
        place, problem = f"row {len(rows) + 1}", 'a cell goes on after its closing "'
        if lines[start].count('"') % 2:
            first = csv.reader([lines[start][:100_000]], delimiter=separator, skipinitialspace=True)
            place = f"cell {letters(len(next(first)) - 1)}{len(rows) + 1}"
            problem = 'its opening " is never closed'
        advice = 'end that very cell with ", and write "" for each quote inside it'
        raise PackError(f"{name}: {place}: {problem}; {advice}") from None
    return rows


def _refuse_swallowed(row: list[str], number: int, separator: str, name: str) -> None:
    """A stray quote at the end of a later row closes an open one, and that is valid CSV."""
    for at, cell in enumerate(row):
        for line in cell.split("\n")[1:]:
            # Prose has a space after each comma.
            if len(re.findall(rf"[{separator}](?! )", line.rstrip(separator))) >= max(at, 2):
                problem = f'its opening " takes in {quoted(line)}, which looks like a row'
                advice = 'end that very cell with ", or put spaces in the line if it is text'
                raise PackError(f"{name}: cell {letters(at)}{number}: {problem}; {advice}")


def _typed(cell: str) -> str:
    """What was typed in a cell of a text file, which has no types to tell it from a formula."""
    if FAILED.fullmatch(cell.strip()):
        return (
            f"{UNREADABLE}its formula fails with {quoted(cell)}; if that is text, put ' before it"
        )
    return _unguarded(cell)


def _unguarded(cell: str) -> str:
    """An export's apostrophe stays in its cell when a CSV file is saved as a workbook."""
    return cell[1:] if _DEFUSED.match(cell) else cell


def _sheet(title: str, given: Rows, is_hidden: bool, name: str) -> Grid | None:
    rows = filled_rows({number: [*map(_unguarded, row)] for number, row in given.items()})
    if _is_note(title) or not rows:
        return None
    if is_hidden:
        # People hide a table to be rid of it, and also to tidy it away.
        if any(_names(row) > 1 or "id" in map(str.lower, row) for row in rows.values()):
            problem = f"it is hidden, and holds a table; show it to play with it, or {_TO_SKIP}"
            raise PackError(f"{name}: sheet {quoted(title)}: {problem}")
        return None
    if (grid := _grid(title, rows, name)) is None:
        raise PackError(f"{name}: sheet {quoted(title)}: it has {_NO_HEADER}; {_TO_SKIP}")
    return grid


def _is_note(name: str) -> bool:
    """Whether a sheet's or a column's name says that it holds notes."""
    if _COMMENT.match(name):
        return USUAL_KEYS.get(slug(name), slug(name)) != "copies"
    return "." not in name.rstrip(".") and bool(_NOTES.match(_ASIDE.sub("", name[:200])))


def _names(row: list[str]) -> int:
    """How much a row looks like one of column names. A manifest's leaves no doubt."""
    usual = _USUAL.intersection(slug(cell[:40]) for cell in row)
    return len(usual) + 2 * any(map(MANIFEST.fullmatch, row))


def _rank(row: list[str]) -> tuple[bool, int]:
    """A comment may list column names too, so a plain row of them comes first."""
    return _names(row) > 1 and not _COMMENT.match(row[0]), _names(row)


def _grid(sheet: str, rows: Rows, name: str) -> Grid | None:
    header = max(list(rows)[:HEADER_WITHIN], key=lambda n: _rank(rows[n]), default=None)
    if header is None or not _names(rows[header]):
        return None
    grid = Grid(sheet, header, rows[header], {})
    notes = {at for at, heading in enumerate(grid.columns) if _is_note(heading)}
    for number, row in rows.items():
        if row == grid.columns or _is_comment(grid, number, row, name):
            continue
        for at, text in enumerate(row):
            if at in notes and grid.columns[at].startswith("#") and _NUMBER.fullmatch(text):
                problem = (
                    f"{quoted(grid.columns[at])} may mean a number or a note; "
                    "name the column after its key, such as copies, or call it notes"
                )
                raise PackError(f"{name}: {grid.cell(number, at)}: {problem}")
        typed = ['""' if text == _EMPTY_CURLED else text for text in row]
        grid.rows[number] = ["" if at in notes else text for at, text in enumerate(typed)]
    columns = ["" if at in notes else heading for at, heading in enumerate(grid.columns)]
    return Grid(sheet, header, columns, grid.rows)


def _is_comment(grid: Grid, number: int, row: list[str], name: str) -> bool:
    """Whether a row is a title or a comment. One that may also be an entry is an error."""
    (at, text), *others = [(at, text) for at, text in enumerate(row) if text]
    if number < grid.header:
        first, *more = [at for at, heading in enumerate(grid.columns) if heading]
        if _COMMENT.match(text) or (more and not others and at <= first):
            return True
        problem = (
            f"it is above the column names in row {grid.header}; "
            "move it below them, or begin it with # if it is a note"
        )
    elif text.partition(" ")[0] != "#" or (others and not _COMMENT.match(text)):
        return False
    elif _COMMENT.match(text) and (not others or slug(grid.heading(at)) in ("", "kind", "id")):
        return True
    else:
        problem = (
            "it may be a value or a comment; drop the space after the #, "
            "or to leave the row out, put # in a first column with no name"
        )
    raise PackError(
        f"{name}: {grid.cell(number, at)}: {quoted(text.lstrip(UNREADABLE))}: {problem}"
    )
