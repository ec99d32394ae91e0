"""A spreadsheet as a pack: each row is an entry, and each column is a dotted place within it.

A sheet becomes the same tables as a TOML pack, so there is one set of checks and one merge.
"""

import functools
from typing import Any

from meeplug import PackError, slug, unknown
from meeplug._internal import GUARDS, MAX_DEPTH, MAX_ITEMS, USUAL_KEYS, Cell, Place, Problem, quoted

from ._cells import UNREADABLE, as_toml
from ._grids import Grid, grids

Keys = tuple[str, ...]

_TITLES = ["title", *(name for name, key in USUAL_KEYS.items() if key == "title")]
_CHANGES = ("set", "add", "replace", "patch", "remove")
_MOST_PROBLEMS = 50
_OWN = "\x00"  # the key of a place's own value, beside those within it


class Sheet:
    """`tables` is what the same pack in TOML would give.

    `strays` are the problems with cells in rows that have no entry.
    """

    def __init__(self, name: str, found: list[Grid]) -> None:
        self.tables: dict[str, Any] = {}
        self._name, self._count = name, 0
        self._cells: dict[Keys, str] = {}
        self._rows: dict[tuple[str, str], str] = {}
        self._manifest: dict[Keys, tuple[str, str]] = {}
        self._by_title: list[str] = []
        self._spare: list[tuple[str, str]] = []  # the kinds and changes of rows with no entry
        problems: list[str] = []
        for grid in found:
            columns = self._columns(grid)
            for number, row in grid.rows.items():
                try:
                    if len(problems) < _MOST_PROBLEMS:
                        self._take(grid, number, self._filled(grid, number, row, columns))
                except PackError as error:
                    problems.append(str(error))
                if self._count > MAX_ITEMS:
                    raise PackError(f"{name}: it has more than {MAX_ITEMS:,} values, the limit")
        if problems:
            raise PackError("\n".join(problems))
        if not self.tables:
            raise PackError(f"{name}: it has no entry; add a row below the column names")
        kinds = {kind for kind, _ in self._rows} | {slug(grid.sheet) for grid in found}
        self._remove_deleted(kinds)
        self.tables["pack"] = self._nested(("pack",), self._manifest)
        self.tables[GUARDS] = {"by-title": self._by_title}
        self.strays = [
            f"{name}: {cell}: {quoted(text)} has no entry in its row; begin a note with '# '"
            for text, cell in self._spare[:_MOST_PROBLEMS]
            if slug(text) not in (*kinds, *_CHANGES)
        ]

    def _remove_deleted(self, kinds: set[str]) -> None:
        """An export lists its rows, so that deleting one takes its entry out of the game."""
        for place in [place for place in self._manifest if place[0] == "exported" and place[1:]]:
            (names, cell), kind = self._manifest.pop(place), place[-1]
            for name in dict.fromkeys(filter(None, map(slug, names.split(",")))):
                if kind in kinds and (kind, name) not in self._rows:
                    self.tables.setdefault("remove", {}).setdefault(kind, []).append(name)
                    self._cells.setdefault(("remove", kind), cell)

    def _error(self, cell: str, problem: str) -> PackError:
        return PackError(f"{self._name}: {cell}: {problem}")

    def _columns(self, grid: Grid) -> dict[int, Keys]:
        """Each named column's place."""
        columns: dict[Keys, int] = {}
        for at, heading in enumerate(grid.columns):
            place = tuple(filter(None, map(slug, heading.split("."))))
            if place in columns or len(place) > MAX_DEPTH - 3:
                problem = "repeats an earlier one" if place in columns else "is nested too deeply"
                raise self._error(grid.cell(grid.header, at), f"{quoted(heading)} {problem}")
            if place:
                columns[place] = at
        return {at: place for place, at in columns.items()}

    def _filled(
        self, grid: Grid, number: int, row: list[str], columns: dict[int, Keys]
    ) -> dict[Keys, tuple[str, str]]:
        """The text of each place, with its cell."""
        filled = {}
        for at, text in enumerate(row):
            if text.startswith(UNREADABLE):
                raise self._error(grid.cell(number, at), text[1:])
            if text and at not in columns:
                problem = f"{quoted(text)} is in a column with no name; call it notes, if it is"
                raise self._error(grid.cell(number, at), problem)
            if text:
                filled[columns[at]] = text, grid.cell(number, at)
        self._count += len(filled)
        return filled

    def _take(self, grid: Grid, number: int, filled: dict[Keys, tuple[str, str]]) -> None:
        for place in [place for place in filled if place[0] == "pack" and place[1:]]:
            text, cell = filled.pop(place)
            first, its_cell = self._manifest.setdefault(place[1:], (text, cell))
            if slug(first) != slug(text):
                raise self._error(cell, f"the pack has one {place[-1]}, and {its_cell} differs")
        if filled.keys() <= {("kind",), ("change",)}:  # as when those are filled down
            self._spare += filled.values()
            return
        row = grid.cell(number)
        kind, kind_cell = filled.pop(("kind",), (grid.sheet, row))
        change, change_cell = filled.pop(("change",), ("", row))
        title = next((filled[key,] for key in _TITLES if (key,) in filled), None)
        has_id = ("id",) in filled
        name, id_cell = filled.pop(("id",), title or ("", row))
        kind, name, change = slug(kind), slug(name), slug(change)
        if not kind or not name:
            wanted = "an id or a title" if kind else "its kind of content, in the column `kind`"
            raise self._error(row, f"it needs {wanted}{self._misspelt(grid)}")
        if change and change not in _CHANGES:
            raise self._error(change_cell, unknown("change", change, _CHANGES))
        if (earlier := self._rows.setdefault((kind, name), row)) != row:
            advice = "give it another id" + ("" if name.isascii() else ", as ids ignore all marks")
            raise self._error(id_cell, f"'{name}' is also in {earlier}; {advice}")
        if not has_id:
            self._by_title.append(f"{kind}.{name}")
        # With no title, an unknown id is more likely misspelt than new.
        change = change or ("row" if title else "patch")
        self._cells.setdefault((change, kind), kind_cell)
        self._cells[change, kind, name] = id_cell
        section = self.tables.setdefault(change, {})
        if change == "remove":
            section.setdefault(kind, []).append(name)
        else:
            section.setdefault(kind, {})[name] = self._nested((change, kind, name), filled)

    def _misspelt(self, grid: Grid) -> str:
        for heading in grid.columns:
            meant = unknown("column", heading, ("kind", "id", "title"))
            if slug(heading) not in ("kind", "id", "title") and "did you mean" in meant:
                return f" ({meant})"
        return ""

    def _nested(self, entry: Keys, filled: dict[Keys, tuple[str, str]]) -> Any:
        tree: dict[str, Any] = {}
        for place, (text, cell) in filled.items():
            functools.reduce(lambda node, key: node.setdefault(key, {}), place, tree)[_OWN] = text
            self._cells[(*entry, *place)] = cell
            self._cells.setdefault((*entry, USUAL_KEYS.get(place[0], place[0])), cell)
            for depth in range(1, len(place)):
                self._cells.setdefault((*entry, *place[:depth]), cell)
        return self._value(entry, tree)

    def _value(self, place: Keys, node: dict[str, Any]) -> Any:
        """A place with a value of its own, and others within it, is an effect and its keys."""
        own = node.pop(_OWN, None)
        inner = {key: self._value((*place, key), each) for key, each in node.items()}
        if own is None:
            return inner
        if not inner:
            return "" if own == '""' and place[-1] != "title" else Cell(own)
        cell = self._cells[place]
        given = as_toml(own, f"{self._name}: {cell}") if own[0] in "[{" else {"effect": own}
        if not isinstance(given, dict) or given.keys() & inner.keys() or min(inner).isdecimal():
            other = self._cells[(*place, min(inner))]
            raise self._error(cell, f"{other} gives a part of this too; empty one of them")
        return given | inner

    def with_cell(self, problem: Problem, word: str) -> Problem:
        """Return a problem at its cell, with advice that fits a sheet."""
        path, words = problem.place.path, problem.text
        path = (*path, slug(word)) if len(path) == 1 and word else path
        if problem.code == "exists":
            words = f"{words.partition(';')[0]}; empty its `change`, or give it another id"
        elif problem.code == "unnamed-effect":
            words = "it needs the effect's name, in its own column"
        elif problem.code == "unknown-id" and len(path) == 2 and path[0] == "patch":
            words += " (a new entry needs a title)"
        elif problem.code == "unknown-id" and len(path) == 2:
            words += " (for a new entry, empty its `change`)"
        elif problem.code == "unknown-key" and path[2:] and not words.endswith("?"):
            words += " (to leave a column out, put the word notes in its name)"
        if (cell := nearest(self._cells, path, word)) is None:
            return problem
        within = f" ({'.'.join(path[2:])})" if path[2:] else ""
        return problem._replace(place=Place(f"{self._name}: {cell}{within}"), text=words)


def nearest[Spot](written: dict[Keys, Spot], place: Keys, word: str) -> Spot | None:
    """The cell or line of the deepest part of a place that is written, or of a `word` within it."""
    for depth in range(len(place), 0, -1):
        if place[:depth] in written:
            return written.get((*place[:depth], slug(word)), written[place[:depth]])
    return None


@functools.lru_cache(maxsize=16)
def sheet_in(text: str, name: str) -> Sheet | None:
    if (found := grids(text, name)) is None:
        return None
    sheet = Sheet(name, found)
    if sheet.strays:
        raise PackError("\n".join(sheet.strays))
    return sheet
