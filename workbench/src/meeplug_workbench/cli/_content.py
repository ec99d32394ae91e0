"""`meeplug content`."""

from typing import Any

import attrs
import click

from .._decks import Deck, decks_of
from . import _export
from ._entries import fields, provenance
from ._filters import ORIGINS, Entry, Filters, filter_options
from ._output import json_option, plugins_muted, print_json, say, show_table
from ._selection import Selection, selection_arguments


@click.command("content")
@selection_arguments
@filter_options
@click.option("--summary", is_flag=True, help="Only the totals, by deck and by provenance.")
@click.option("--decks", "only_decks", is_flag=True, help="Only the totals by deck.")
@click.option(
    "--export",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write the entries as a pack to edit: a new .toml, .csv or .xlsx file, or else print it.",
)
@json_option
def command(
    selection: Selection,
    filters: Filters,
    summary: bool,
    only_decks: bool,
    export: str | None,
    as_json: bool,
) -> None:
    """List the figures, cards and tables in play, with their provenance."""
    if export is not None:
        if as_json or summary or only_decks:
            raise click.UsageError("--export goes with neither --json nor --summary nor --decks")
        _export.check(export)
    with plugins_muted():
        rules = selection.load()
        entries = filters.entries(selection, rules, with_seat=export is not None)
    listed = {(entry["kind"], entry["owner"]) for entry in entries}
    decks = [deck for deck in decks_of(rules) if (deck.kind, deck.owner) in listed]
    if export is not None:
        _export.export(rules, entries, export, selection)
    elif as_json and only_decks:
        print_json([attrs.asdict(deck) for deck in decks])
    elif as_json:
        print_json(_totals(entries) if summary else entries)
    elif not (decks if only_decks else entries):
        say("Nothing matches.")
    elif only_decks:
        _show_decks(decks)
    else:
        if not summary:
            _show_entries(entries)
        if decks:
            _show_decks(decks)
            say()
        _show_totals(_totals(entries))
    if not as_json and (blanks := [entry["title"] for entry in entries if entry["words_only"]]):
        note = f"Note: with words but no effect, these play as blanks: {', '.join(blanks)}."
        say(note, err=export == "-")


def _show_decks(decks: list[Deck]) -> None:
    show_table(
        ["Whole deck", "Different cards", "Copies"], [[d.title, d.cards, d.copies] for d in decks]
    )
    for deck in decks:
        if deck.is_unusual:
            say(f"Note: {deck.title} has {deck.copies} copies, where most have {deck.usual}.")


def _show_entries(entries: list[Entry]) -> None:
    for kind in dict.fromkeys(entry["kind"] for entry in entries):
        ours = [entry for entry in entries if entry["kind"] == kind]
        several = any(entry["copies"] != 1 for entry in ours)
        rows = [
            [
                entry["id"],
                entry["owner"] or "",
                entry["copies"] if several else "",
                "\n".join(filter(None, [fields(entry), entry["description"], entry["flavour"]])),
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
        empty = {"plugin": plugin, "kind": kind} | dict.fromkeys(("entries", *ORIGINS), 0)
        total = totals.setdefault((plugin, kind), empty)
        total["entries"] += 1
        total[entry["provenance"]] += 1
    return sorted(totals.values(), key=lambda total: total["plugin"])


def _show_totals(totals: list[dict[str, Any]]) -> None:
    counts = ("entries", *ORIGINS)
    overall = {"plugin": "all", "kind": ""} | {c: sum(t[c] for t in totals) for c in counts}
    rows = [
        [*total.values(), f"{total['stand-in'] / total['entries']:.0%}"]
        for total in (*totals, overall)
    ]
    show_table([*map(str.capitalize, overall), "Stand-in share"], rows)
