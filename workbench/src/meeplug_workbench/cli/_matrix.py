"""The matrix of `--combinations`, in the terminal and as a page."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from meeplug.testing import Matrix

from . import _files
from ._output import counted, say

_LEGEND = (
    "Each cell is for the expansions of its row and its column together, and the last of a row for "
    "that one alone. 'differs' is meant by the author, and 'conflict' is declared in a manifest."
)

_FOLDERS = re.compile(r"(?<!\S)(?:[A-Z]:)?[/\\][^:\n]*[/\\]")

report_option = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="With --combinations, write the matrix as a page.",
)


def check_report(report: Path | None, combinations: bool) -> None:
    """Refuse now what could only fail after the work is done."""
    if report and not combinations:
        raise click.UsageError("--report writes the matrix, so add --combinations")
    if report:
        _files.check(report, _files.REPORT)


def print_matrix(matrix: Matrix) -> None:
    say(f"\n{' + '.join([matrix.game, *matrix.given])}", bold=True)
    width = max(map(len, matrix.others), default=0) + 4
    numbers = range(1, len(matrix.others) + 1)
    if matrix.others:
        say((" " * width + "".join(f"{number:<9}" for number in numbers)).rstrip())
    for number, name, cells in zip(numbers, matrix.others, matrix.cells, strict=True):
        row = "".join(f"{cell:<9}" for cell in map(_cell, cells))
        say(f"{f'{number:>2} {name}':<{width}}{row}".rstrip())
    for note in (*matrix.notes, _extent(matrix)):
        say(note)


def write_report(report: Path, title: str, matrices: Sequence[Matrix]) -> None:
    from .._lab.reports.findings import Findings, Row, Section  # slow to import
    from .._lab.reports.page import page

    sections = []
    for matrix in matrices:
        heading = " + ".join(matrix.titles[name] for name in (matrix.game, *matrix.given))
        rows = [
            Row(
                f"{len(cells)}. {matrix.titles[name]}",
                tuple(map(_cell, cells)),
                None,
                "fails" in cells,
            )
            for name, cells in zip(matrix.others, matrix.cells, strict=True)
        ]
        columns = ["Beside", *(str(number + 1) for number in range(len(rows)))]
        sections.append(Section(heading, [_extent(matrix)], columns, rows))
        if matrix.notes:  # the page is for others, who need not see the author's folders
            sections.append(Section("Why", [_FOLDERS.sub("", note) for note in matrix.notes]))
    text = page(Findings(title, [_LEGEND], sections))
    _files.write(report, _files.REPORT, lambda file: file.write(text))


def _cell(verdict: str) -> str:
    return verdict.upper() if verdict == "fails" else verdict


def _extent(matrix: Matrix) -> str:
    failed = list(matrix.sets.values()).count("fails")
    tried = f"Tried {counted(len(matrix.sets), 'set')}, of which {failed or 'none'} failed."
    left_out = f"Left out: {matrix.left_out}." if matrix.left_out else "No set was left out."
    return f"{tried} {left_out}"
