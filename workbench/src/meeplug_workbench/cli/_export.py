"""`meeplug content --export`: entries as a pack to edit, in TOML or as a spreadsheet."""

import os
from pathlib import Path
from typing import Any

import click

import meeplug
from meeplug import Rules, packs

from .._sheets.rows import as_csv, rows_of
from . import _files
from ._filters import Entry
from ._output import say
from ._selection import Selection

_SUFFIXES = ("", ".toml", ".txt", ".csv", ".xlsx")
_HEADER = """\
# A data pack that restates content as it is now. Edit it, then play with it:
#
#     meeplug play {selection} --with THIS-FILE.toml
#
# Each table stands for a whole entry. A `replace` that you leave unchanged may be deleted.
# `provenance` says where the values come from: official, community, unconfirmed or stand-in.
# Without it, what you change becomes a stand-in, and the rest stays as it was.
# Once you have typed in an entry from the box, set provenance = "official"; or, if only its
# numbers are as printed, provenance = {{ numbers = "official", effect = "stand-in" }}.

"""


def check(file: str) -> None:
    if _suffix(file) not in _SUFFIXES:
        raise meeplug.PackError(f"{file}: --export writes a .toml, .csv or .xlsx file; name one")


def _suffix(file: str) -> str:
    return os.path.splitext(file)[1].lower()


def export(rules: Rules, entries: list[Entry], file: str, selection: Selection) -> None:
    if not entries:
        raise meeplug.SelectionError("nothing matches, so there is nothing to export")
    keys = {(entry["kind"], entry["id"]) for entry in entries}
    pack = packs.export(rules, [e for e in rules.entries() if (e.kind, e.id) in keys])
    given = {meeplug.manifest_for(item, rules.game).id: item for item in selection.expansions}
    writers = {name for entry in entries for name in (entry["plugin"], entry["changed_by"])}
    replaced = writers.intersection(rules.packs).difference(pack["pack"].get("requires", ()))
    if len(entries) == len(list(rules.entries())):
        replaced = set(rules.packs)
    kept = {name: item for name, item in given.items() if name not in replaced}
    if (stem := meeplug.slug(Path(file).stem)) in kept:  # which would be its id too
        pack["pack"]["id"] = f"{stem}-edits"
    words = " --with ".join(map(_files.typed, [selection.game, *kept.values()]))
    for name, value in (selection.options | pack["pack"].get("when", {})).items():
        words += f" --option {_files.typed(f'{name}={value}'.lower())}"
    data = _written(rules, pack, _suffix(file), words)
    if file == "-":
        click.echo(data, nl=False)  # as bytes: TOML is UTF-8 whatever the terminal is
        return
    _files.write_bytes(file, _files.PACK, data)
    say(
        f"Wrote {file}. Edit it, then: meeplug play {words} --with {_files.typed(_as_a_path(file))}"
    )
    for name in sorted(replaced):
        say(f"It takes the place of {given[name]}: enable only one, and name it in your scenarios.")
        say(f"If another pack requires '{name}', give this one that id, as its `pack.id`.")
        say("That file's notes and comments are not copied, so keep it if you need them.")
    if _suffix(file) in (".csv", ".xlsx"):
        say("If you delete a row, its entry leaves the game.")


def _as_a_path(file: str) -> str:
    """A bare word would be taken for a plugin's id."""
    return file if _suffix(file) or os.path.dirname(file) else f"./{file}"


def _written(rules: Rules, pack: dict[str, Any], suffix: str, selection: str) -> bytes:
    if suffix == ".csv":
        return as_csv(rows_of(rules, pack))
    if suffix == ".xlsx":
        from .._sheets.workbook import as_workbook

        return as_workbook(rules, rows_of(rules, pack))
    import tomli_w

    return (_HEADER.format(selection=selection) + tomli_w.dumps(pack)).encode()
