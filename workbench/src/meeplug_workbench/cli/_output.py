"""Printing. Users' text stays text: no markup is read, and no control character gets through."""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_PIPED_WIDTH = 120
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value only.")


def printable(text: str) -> str:
    return _CONTROL.sub("?", text)


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console  # slow to import, and --json does without it

    made = Console(markup=False, emoji=False, highlight=False, stderr=stderr)
    if not made.is_terminal and "COLUMNS" not in os.environ:
        made.width = _PIPED_WIDTH
    return made


def say(text: str = "", **style: Any) -> None:
    """Print a line, unwrapped, so that it can be searched for. `style` is as for `click.secho`."""
    click.secho(printable(text), **style)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A table of plain text. Columns that are empty in every row are left out."""
    from rich import box
    from rich.table import Table

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    used = [place for place in range(len(headers)) if any(row[place] for row in cells)]
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place in used:
        made.add_column(printable(headers[place]), overflow="fold")
    for row in cells:
        made.add_row(*(row[place] for place in used))
    return made


def flow(label: str, items: Iterable[str], margin: int, **style: Any) -> None:
    """Print a label and a list after it, in lines that break only between items."""
    room, lines = console().width - margin - 1, [""]
    for item in filter(None, items):
        if lines[-1] and len(lines[-1]) + len(item) >= room:
            lines.append("")
        lines[-1] += f"{item}, "
    lines[-1] = lines[-1].removesuffix(", ")
    for line in lines:
        say(label.ljust(margin), bold=True, nl=False)
        say(line.rstrip(), **style)
        label = ""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@contextlib.contextmanager
def plugins_muted() -> Iterator[None]:
    """Send what plugins print to standard error, so that standard output stays ours."""
    with contextlib.redirect_stdout(sys.stderr):
        yield


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))
