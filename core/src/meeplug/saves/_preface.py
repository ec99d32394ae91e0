"""The causes and remarks of the log before a save's checkpoint, which no replay could give."""

from __future__ import annotations

from typing import Any

from .._model.pieces import Event
from .._model.state import State
from .._present.causes import Cause
from .._present.record import Preface
from .._present.recorder import Entry
from .._present.serialize import piece
from ._state import structured


def plain_preface(preface: Preface) -> dict[str, Any]:
    """Each entry is its event or that event's number, its round, its cause's number and remarks."""
    used = [*preface.causes, *(entry.cause for entry in preface.entries)]
    numbers = {cause: number for number, cause in enumerate(dict.fromkeys(used))}
    return {
        "causes": [cause and piece(cause) for cause in numbers],
        "pending": [numbers[cause] for cause in preface.causes],
        "entries": [
            [
                piece(e.event) if e.number is None else e.number,
                e.round,
                numbers[e.cause],
                *e.remarks,
            ]
            for e in preface.entries
        ],
    }


def preface_from(data: dict[str, Any], checkpoint: State) -> Preface:
    causes = [cause and structured(cause, Cause) for cause in data["causes"]]
    events, entries = checkpoint.all_events(), []
    for given, round, cause, *remarks in data["entries"]:
        number = given if isinstance(given, int) else None
        event = structured(given, Event) if number is None else events[number]
        entries.append(Entry(event, int(round), number, causes[cause], tuple(map(str, remarks))))
    return Preface(tuple(entries), tuple(causes[number] for number in data["pending"]))
