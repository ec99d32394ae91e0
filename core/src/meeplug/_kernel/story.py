"""The log: events told as sentences."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from attrs import frozen

from . import specs
from .markers import expecting
from .pieces import Event

if TYPE_CHECKING:
    from .game import Game
    from .rules import Rules

_FIELD = re.compile(r"\{(seat|area|origin|owner|figure|card|what|amount|cause)\}")


@frozen
class LogLine:
    """One line of the log. `heading` is 1 for a round, 2 for a phase, and otherwise 0."""

    index: int
    round: int
    text: str
    heading: int
    event: Event


def lines(game: Game, start: int) -> list[LogLine]:
    found, index = [], 0
    pages = (*game._pages, game._state.events)
    for number, page in enumerate(pages, game.round + 1 - len(pages)):
        for place in range(max(start - index, 0), len(page)):
            event = page[place]
            if text := told(game.rules, event):
                heading = {"round_started": 1, "phase_started": 2}.get(event.name, 0)
                found.append(LogLine(index + place, number, text, heading, event))
        index += len(page)
    return found


def told(rules: Rules, event: Event) -> str:
    line = expecting(str, specs.narrate, rules, event)
    if line is None:
        if event.name == "phase_started":
            phase = rules.phases.get(event.what)
            title = phase.title if phase else ""
            return f"{title}: {rules.title(event.seat)}" if title and event.seat else title
        spec = rules._registry.specs.get(event.name)
        line = "" if spec is None else spec.log(event) if callable(spec.log) else spec.log
        if event.name.startswith("tokens_") and event.area is None:
            line = "{owner} " + ("takes" if event.name == "tokens_placed" else "gives up")
            line += " {amount} {what}."
    text = _FIELD.sub(lambda field: _word(rules, event, field[1]), line)
    own = (event.card and event.card.name, event.figure and event.figure.kind, event.seat)
    if text and "{cause}" not in line and event.cause in rules._titles and event.cause not in own:
        return f"{text.removesuffix('.')} ({rules.title(event.cause)})."
    return text


def _word(rules: Rules, event: Event, field: str) -> str:
    value = getattr(event, field)
    if field == "amount":
        return str(abs(value))
    if value is None:
        return "nobody" if field in ("seat", "owner") else "nothing"
    if field == "card":
        return rules.title(value.name, value.kind)
    if field == "figure":
        return rules.title(value.kind, "figure")
    if field == "what":
        title = rules._titles.get(value, value)
        foreign = (
            event.name.startswith("tokens_")
            and event.area
            and event.owner not in (None, event.seat)
        )
        return f"of {rules.title(event.owner or '')}'s {title}" if foreign else str(title)
    return rules.title(value)
