"""`meeplug content`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any

import click

import meeplug
from meeplug import Rules, packs

from . import _files
from ._entries import fields, provenance
from ._output import json_option, plugins_muted, print_json, say, show_table
from ._selection import Selection, selection_arguments

Entry = dict[str, Any]
Command = Callable[..., Any]
_ORIGINS = ("official", "community", "unconfirmed", "stand-in")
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


def _filter(name: str, metavar: str, help: str) -> Callable[[Command], Command]:
    return click.option(f"--{name}", multiple=True, metavar=metavar, help=help)


@click.command("content")
@selection_arguments
@_filter("kind", "KIND", "Only this kind, such as figure.")
@_filter("plugin", "ID", "Only what this plugin or pack added.")
@_filter("provenance", "WORD", f"Only {', '.join(_ORIGINS[:-1])} or {_ORIGINS[-1]} entries.")
@_filter("owner", "SEAT", "Only what this seat owns.")
@_filter("id", "ID", "Only this entry.")
@click.option("--text", default="", metavar="WORDS", help="Only entries that mention this.")
@click.option("--summary", is_flag=True, help="Only the totals by provenance.")
@click.option(
    "--export",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write the entries as a data pack to edit, in a new file or on standard output.",
)
@json_option
def command(
    selection: Selection,
    text: str,
    summary: bool,
    export: str | None,
    as_json: bool,
    **filters: tuple[str, ...],
) -> None:
    """List the figures, cards and tables in play, with their provenance."""
    if export is not None and (as_json or summary):
        raise click.UsageError("--export writes TOML, so it goes with neither --json nor --summary")
    if export and os.path.splitext(export)[1].lower() not in ("", ".toml", ".txt"):
        raise meeplug.PackError(f"{export}: --export writes only TOML; name a .toml file")
    with plugins_muted():
        rules = selection.load()
        named = selection.seats is not None or selection.players is not None
        seats = selection.new_game().seats if named else rules.seats
        entries = [e for e in packs.catalogue(rules) if _seat_of(e) in (None, *seats)]
    entries = [e for e in _filtered(rules, entries, filters) if _mentions(e, text)]
    if export is not None:
        _export(rules, entries, export)
    elif as_json:
        print_json(_totals(entries) if summary else entries)
    elif not entries:
        say("Nothing matches.")
    else:
        if not summary:
            _show_entries(entries)
        _show_totals(_totals(entries))


def _seat_of(entry: Entry) -> Any:
    return entry["id"] if entry["kind"] == meeplug.SeatKind.kind else entry["owner"]


def _filtered(
    rules: Rules, entries: list[Entry], filters: dict[str, tuple[str, ...]]
) -> list[Entry]:
    known: dict[str, Iterable[str]] = {
        "kind": [entry.kind for entry in rules.entries()],
        "plugin": [*rules.plugins, *rules.packs],
        "provenance": _ORIGINS,
        "owner": rules.seats,
        "id": [entry.id for entry in rules.entries()],
    }
    for key, given in filters.items():
        wanted = [meeplug.slug(word) for words in given for word in words.split(",")]
        for word in wanted:
            if word not in known[key]:
                raise meeplug.SelectionError(meeplug.unknown(key, word, known[key]))
        entries = [entry for entry in entries if not wanted or entry[key] in wanted]
    return entries


def _mentions(entry: Entry, text: str) -> bool:
    said = (entry["id"], entry["title"], entry["description"])
    return any(meeplug.slug(text) in meeplug.slug(words) for words in said)


def _show_entries(entries: list[Entry]) -> None:
    for kind in dict.fromkeys(entry["kind"] for entry in entries):
        ours = [entry for entry in entries if entry["kind"] == kind]
        several = any(entry["copies"] != 1 for entry in ours)
        rows = [
            [
                entry["id"],
                entry["owner"] or "",
                entry["copies"] if several else "",
                "\n".join(filter(None, [fields(entry), entry["description"]])),
                entry["plugin"],
                provenance(entry).replace(", ", ",\n"),
            ]
            for entry in ours
        ]
        show_table([kind, "Owner", "Copies", "Text", "Plugin", "Provenance"], rows)
        say()


def _totals(entries: list[Entry]) -> list[dict[str, Any]]:
    """By plugin and kind, how many entries have each provenance."""
    totals: dict[tuple[str, str], dict[str, Any]] = {}
    for entry in entries:
        plugin, kind = entry["plugin"], entry["kind"]
        empty = {"plugin": plugin, "kind": kind} | dict.fromkeys(("entries", *_ORIGINS), 0)
        total = totals.setdefault((plugin, kind), empty)
        total["entries"] += 1
        total[entry["provenance"]] += 1
    return sorted(totals.values(), key=lambda total: total["plugin"])


def _show_totals(totals: list[dict[str, Any]]) -> None:
    counts = ("entries", *_ORIGINS)
    overall = {"plugin": "all", "kind": ""} | {c: sum(t[c] for t in totals) for c in counts}
    rows = [
        [*total.values(), f"{total['stand-in'] / total['entries']:.0%}"]
        for total in (*totals, overall)
    ]
    show_table([*map(str.capitalize, overall), "Stand-in share"], rows)


def _export(rules: Rules, entries: list[Entry], file: str) -> None:
    import tomli_w

    if not entries:
        raise meeplug.SelectionError("nothing matches, so there is nothing to export")
    keys = {(entry["kind"], entry["id"]) for entry in entries}
    pack = packs.export(
        rules, [entry for entry in rules.entries() if (entry.kind, entry.id) in keys]
    )
    options = [f" --option {k}={v}".lower() for k, v in pack["pack"].get("when", {}).items()]
    selection = " --with ".join(rules.plugins) + "".join(options)
    text = _HEADER.format(selection=selection) + tomli_w.dumps(pack)
    if file == "-":
        click.echo(text.encode(), nl=False)  # as bytes: TOML is UTF-8 whatever the terminal is
        return
    _files.write(file, _files.PACK, lambda target: target.write(text))
    say(f"Wrote {file}. Edit it, then: meeplug play {selection} --with {_files.typed(file)}")
