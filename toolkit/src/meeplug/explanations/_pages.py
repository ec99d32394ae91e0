"""The log's causes and remarks as a save holds them, so that they outlast a change of rules."""

import functools
import json
from typing import Any, NamedTuple

from meeplug import Cause, Event, Game
from meeplug._internal import plain_piece, structured

from ._record import KeptPage, kept_pages, restore_pages
from ._recorder import Entry

Numbers = dict[Cause | None, int]
_NO_CAUSES: Numbers = {}
_compact = json.JSONEncoder(separators=(",", ":")).encode


class _Written(NamedTuple):
    """A page's text, which holds for as long as it comes `after` the very same causes."""

    entries: tuple[Entry, ...]
    after: Numbers
    text: str
    causes: Numbers


def record_texts(game: Game, before: dict[int, Any], now: dict[int, Any]) -> dict[str, str]:
    """The record's parts as JSON. `before` has the last save's pages, and `now` gets this one's.

    Each entry is its event or that event's number, its round, its cause's number and remarks.
    """
    pages, texts, causes = kept_pages(game), [], _NO_CAUSES
    for page in pages:
        kept = before.get(id(page.entries)) if page.entries else None
        if not kept or kept.after is not causes:
            kept = _written(page.entries, causes)
        if page.entries:
            now[id(page.entries)] = kept
        texts.append(kept.text)
        causes = kept.causes
    numbers = dict(causes)
    pending = {
        str(place): [numbers.setdefault(cause, len(numbers)) for cause in page.pending]
        for place, page in enumerate(pages)
        if page.pending
    }
    return {
        "causes": f"[{','.join(map(_cause_text, numbers))}]",
        "pages": f"[{','.join(texts)}]",
        "pending": _compact(pending),
        "lost": _compact([place for place, page in enumerate(pages) if page.lost]),
    }


@functools.lru_cache(maxsize=4096)
def _cause_text(cause: Cause | None) -> str:
    return _compact(cause and plain_piece(cause))


def _written(entries: tuple[Entry, ...], known: Numbers) -> _Written:
    new = [cause for cause in dict.fromkeys(e.cause for e in entries) if cause not in known]
    numbers = known | {cause: n for n, cause in enumerate(new, len(known))} if new else known

    def row(entry: Entry) -> list[Any]:
        event = plain_piece(entry.event) if entry.number is None else entry.number
        return [event, entry.round, numbers[entry.cause], *entry.remarks]

    return _Written(entries, known, _compact(list(map(row, entries))), numbers)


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
