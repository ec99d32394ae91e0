"""Printing. Users' text stays text: no markup is read, and no control character gets through."""

import contextlib
import json
import os
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_PIPED_WIDTH = 120
_LONGEST = 40  # a longer word may be broken
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value only.")


def _note_pdb(context: click.Context, parameter: click.Parameter, is_wanted: bool) -> None:
    context.meta["pdb"] = is_wanted


pdb_option = click.option(
    "--pdb",
    is_flag=True,
    expose_value=False,
    callback=_note_pdb,
    help="Open Python's debugger where a plugin raises an error.",
)


def debug_if_asked(error: BaseException | None) -> None:
    """Open the debugger at the plugin's code behind an error, if `--pdb` was given."""
    if error is not None and click.get_current_context().meta.get("pdb"):
        from meeplug.testing import debug

        debug(error)


def frames_of(error: BaseException) -> str:
    """Return the lines of a plugin's code that have led to an error, to put after its message."""
    from meeplug.testing import own_frames  # slow to import

    return f"\n{frames}" if (frames := own_frames(error)) else ""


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


def warn(problems: Iterable[str]) -> None:
    for problem in problems:
        say(f"Warning: {problem}", err=True)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A table of plain text. Columns that are empty in every row are left out."""
    from rich import box
    from rich.table import Table

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    used = [place for place in range(len(headers)) if any(row[place] for row in cells)]
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place in used:
        least = _longest_word([headers[place], *(row[place] for row in cells)])
        made.add_column(printable(headers[place]), overflow="fold", min_width=least)
    for row in cells:
        made.add_row(*(row[place] for place in used))
    return made


def show_table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table; or each row as a few lines, if the columns would break words apart."""
    made, screen = table(headers, rows), console()
    if sum((column.min_width or 0) + 2 for column in made.columns) <= screen.width:
        screen.print(made)
    else:
        show_rows(headers, rows)


def show_rows(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for first, *cells in rows:
        say(str(first), bold=True)
        for header, cell in zip(headers[1:], cells, strict=True):
            words = printable(f"{header}: {cell}".removeprefix(": ")) if str(cell) != "" else ""
            room = console().width - 2
            for line in textwrap.wrap(words, room, break_long_words=False, break_on_hyphens=False):
                say(f"  {line}")


def _longest_word(texts: Iterable[str]) -> int:
    return min(max((len(word) for text in texts for word in text.split()), default=0), _LONGEST)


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
    return f"{number:,} {noun}{'s' if number != 1 else ''}"


def plugins_muted() -> contextlib.AbstractContextManager[object]:
    """Send what plugins print to standard error, so that standard output stays ours."""
    return contextlib.redirect_stdout(sys.stderr)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))
