"""The lab in the terminal: a progress bar, then the findings."""

import contextlib
from collections.abc import Callable, Iterator

from rich import box
from rich.progress import MofNCompleteColumn, Progress, TextColumn
from rich.table import Table

from .._lab.playing import Outcome
from .._lab.reports.findings import Findings, Section
from ._output import console, printable, show_rows

_ROOM_FOR_LABELS = 22


@contextlib.contextmanager
def progress(what: str, done: int, total: int) -> Iterator[Callable[[Outcome], None]]:
    """A bar on standard error, and the function that adds a game to it."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    failures = TextColumn("{task.fields[failures]}", style="red")
    with Progress(*columns, failures, console=console(stderr=True), refresh_per_second=4) as bar:
        task, failed = bar.add_task(what, total=total, completed=done, failures=""), 0

        def advance(outcome: Outcome) -> None:
            nonlocal failed
            failed += bool(outcome.error)
            bar.update(task, advance=1, failures=f"{failed} failed" if failed else "")

        yield advance


def print_findings(findings: Findings) -> None:
    out = console()
    out.print(printable(findings.title), style="bold")
    for note in findings.notes:
        out.print(printable(note))
    for section in findings.sections:
        out.print(f"\n{printable(section.heading)}", style="bold")
        for note in section.notes:
            out.print(printable(note))
        rows = [(row.label, *row.cells) for row in section.rows[: section.brief]]
        widths = [max(map(len, column)) + 2 for column in zip(section.columns, *rows, strict=True)]
        if sum(widths[1:]) + min(sum(widths[:1]), _ROOM_FOR_LABELS) > out.width:
            show_rows(section.columns, rows)
        elif rows:
            out.print(_table(section))
        if section.brief and len(section.rows) > section.brief:
            out.print(f"--report and --json have the other {len(section.rows) - section.brief}.")


def _table(section: Section) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(section.columns[0], overflow="fold")
    for column in section.columns[1:]:
        table.add_column(column, justify="right", no_wrap=True)
    for row in section.rows[: section.brief]:
        table.add_row(printable(row.label), *row.cells, style="bold" if row.marked else None)
    return table
