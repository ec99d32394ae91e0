"""The log's causes and remarks as a save holds them, so that they outlast a change of rules."""

from __future__ import annotations

from typing import Any

from meeplug import Cause, Event, Game
from meeplug._internal import plain_piece, structured

from ._record import KeptPage, kept_pages, restore_pages
from ._recorder import Entry


def plain_record(game: Game) -> dict[str, Any]:
    """Each entry is its event or that event's number, its round, its cause's number and remarks."""
    pages, numbers = kept_pages(game), dict[Cause | None, int]()

    def number(cause: Cause | None) -> int:
        return numbers.setdefault(cause, len(numbers))

    def plain_entry(entry: Entry) -> list[Any]:
        event = plain_piece(entry.event) if entry.number is None else entry.number
        return [event, entry.round, number(entry.cause), *entry.remarks]

    entries = [list(map(plain_entry, page.entries)) for page in pages]
    pending = {
        str(place): list(map(number, page.pending))
        for place, page in enumerate(pages)
        if page.pending
    }
    return {
        "causes": [cause and plain_piece(cause) for cause in numbers],
        "pages": entries,
        "pending": pending,
        "lost": [place for place, page in enumerate(pages) if page.lost],
    }


def restore_record(game: Game, save: dict[str, Any]) -> None:
    """A save of release 0.2 has at most the first page, as its `preface`."""
    events = game._state.all_events()
    data = save.get("record") or {"causes": [], "pages": [], "pending": {}, "lost": []}
    if first := save.get("preface"):
        data |= first | {"pages": [first["entries"]], "pending": {"0": first["pending"]}}
    causes, lost = [cause and structured(cause, Cause) for cause in data["causes"]], {*data["lost"]}

    def entry_from(given: Any, round: int, cause: int, *remarks: str) -> Entry:
        number = given if isinstance(given, int) else None
        event = structured(given, Event) if number is None else events[number]
        return Entry(event, int(round), number, causes[cause], tuple(map(str, remarks)))

    pages = [
        KeptPage(
            tuple(entry_from(*entry) for entry in entries),
            tuple(causes[number] for number in data["pending"].get(str(place), ())),
            place in lost,
        )
        for place, entries in enumerate(data["pages"])
    ]
    restore_pages(game, pages)
