"""Printing. Users' text stays text: no markup is read, and no control character gets through."""

from __future__ import annotations

import contextlib
import json
import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value only.")


def printable(text: str) -> str:
    return _CONTROL.sub("?", text)


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console  # slow to import, and --json does without it

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


@contextlib.contextmanager
def plugins_muted() -> Iterator[None]:
    """Send what plugins print to standard error, so that standard output stays ours."""
    with contextlib.redirect_stdout(sys.stderr):
        yield


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))
