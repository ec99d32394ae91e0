"""`meeplug content --export`: entries as a pack to edit, in TOML or as a spreadsheet."""

from __future__ import annotations

import os
from typing import Any

import click

import meeplug
from meeplug import Rules, packs

from .. import _sheets
from .._extras import needing
from . import _files
from ._filters import Entry
from ._output import say

_SUFFIXES = ("", ".toml", ".txt", ".csv", ".xlsx")
_HEADER = """\
# A data pack that restates content as it is now. Edit it, then play with it:
#
#     meeplug play {selection} --with THIS-FILE.toml
#
# Each table stands for a whole entry. Delete the ones that you leave unchanged.
# `provenance` says where the values come from: official, community, unconfirmed or stand-in.
# Once you have typed in an entry from the box, set provenance = "official"; or, if only its
# numbers are as printed, provenance = {{ numbers = "official", effect = "stand-in" }}.

"""


def check(file: str) -> None:
    if _suffix(file) not in _SUFFIXES:
        raise meeplug.PackError(f"{file}: --export writes a .toml, .csv or .xlsx file; name one")


def _suffix(file: str) -> str:
    return os.path.splitext(file)[1].lower()


def export(rules: Rules, entries: list[Entry], file: str, typed: dict[str, str]) -> None:
    if not entries:
        raise meeplug.SelectionError("nothing matches, so there is nothing to export")
    keys = {(entry["kind"], entry["id"]) for entry in entries}
    pack = packs.export(rules, [e for e in rules.entries() if (e.kind, e.id) in keys])
    needed = typed | pack["pack"].get("when", {})
    options = [f" --option {name}={value}".lower() for name, value in needed.items()]
    selection = " --with ".join(rules.plugins) + "".join(options)
    data = _written(rules, pack, _suffix(file), selection)
    if file == "-":
        click.echo(data, nl=False)  # as bytes: TOML is UTF-8 whatever the terminal is
        return
    _files.write_bytes(file, _files.PACK, data)
    say(f"Wrote {file}. Edit it, then: meeplug play {selection} --with {_files.typed(file)}")


def _written(rules: Rules, pack: dict[str, Any], suffix: str, selection: str) -> bytes:
    if suffix == ".csv":
        return _sheets.as_csv(_sheets.rows_of(rules, pack))
    if suffix == ".xlsx":
        with needing("sheets", "a workbook"):
            from .._sheets.workbook import as_workbook
        return as_workbook(rules, _sheets.rows_of(rules, pack))
    import tomli_w

    return (_HEADER.format(selection=selection) + tomli_w.dumps(pack)).encode()
