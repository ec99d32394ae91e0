"""The options that choose among a selection's entries, for `content` and `print`."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

import click
from attrs import frozen

import meeplug
from meeplug import Rules, packs

from ._selection import Selection

Entry = dict[str, Any]
ORIGINS = ("official", "community", "unconfirmed", "stand-in")
_OPTIONS = {
    "kind": ("KIND", "Only this kind, such as figure."),
    "plugin": ("ID", "Only what this plugin or pack added, or changed last."),
    "provenance": ("WORD", f"Only {', '.join(ORIGINS[:-1])} or {ORIGINS[-1]} entries."),
    "owner": ("SEAT", "Only what this seat owns."),
    "id": ("ID", "Only this entry."),
}


@frozen
class Filters:
    words: dict[str, tuple[str, ...]]
    text: str

    def entries(self, selection: Selection, rules: Rules, *, with_seat: bool) -> list[Entry]:
        """Those of the catalogue that pass. `with_seat` takes a seat's own entry as owned by it."""
        named = selection.seats is not None or selection.players is not None
        seats = selection.seated(rules) if named else rules.seats
        entries = [e for e in packs.catalogue(rules) if seat_of(e) in (None, *seats)]
        for key, wanted in self._checked(rules).items():
            by_seat = with_seat and key == "owner"
            entries = [
                e
                for e in entries
                if (seat_of(e) if by_seat else e[key]) in wanted
                or (key == "plugin" and e["changed_by"] in wanted)
            ]
        return [entry for entry in entries if self._is_mentioned(entry)]

    def _checked(self, rules: Rules) -> dict[str, list[str]]:
        known: dict[str, Iterable[str]] = {
            "kind": [entry.kind for entry in rules.entries()],
            "plugin": [*rules.plugins, *rules.packs],
            "provenance": ORIGINS,
            "owner": rules.seats,
            "id": [entry.id for entry in rules.entries()],
        }
        wanted = {
            key: [meeplug.slug(word) for words in given for word in words.split(",")]
            for key, given in self.words.items()
            if given
        }
        for key, words in wanted.items():
            for word in words:
                if word not in known[key]:
                    raise meeplug.SelectionError(meeplug.unknown(key, word, known[key]))
        return wanted

    def _is_mentioned(self, entry: Entry) -> bool:
        said = (entry["id"], entry["title"], entry["description"])
        return any(meeplug.slug(self.text) in meeplug.slug(words) for words in said)


def seat_of(entry: Entry) -> Any:
    return entry["id"] if entry["kind"] == meeplug.SeatKind.kind else entry["owner"]


def filter_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options to a command, whose function then takes `filters`."""

    @click.option("--text", default="", metavar="WORDS", help="Only entries that mention this.")
    @functools.wraps(function)
    def command(*args: Any, text: str, **rest: Any) -> Any:
        words = {name: rest.pop(name) for name in _OPTIONS}
        return function(*args, filters=Filters(words, text), **rest)

    for name, (metavar, help) in reversed(_OPTIONS.items()):
        click.option(f"--{name}", multiple=True, metavar=metavar, help=help)(command)
    return command
