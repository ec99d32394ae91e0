"""The log: events told as sentences."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen

from .._hooks.dispatch import dispatcher_of
from .._hooks.markers import declare
from .._model.pieces import Event
from .._model.state import State

if TYPE_CHECKING:
    from .._rules import Rules

_FIELD = re.compile(r"\{(seat|area|origin|owner|figure|card|what|amount|cause)\}")


def _by_seat(acted: str, happened: str) -> Callable[[Event], str]:
    return lambda event: acted if event.seat else happened


_MAP_CHANGES = {
    "added": "{area} joins the map.",
    "removed": "{area} leaves the map.",
    "linked": "{origin} now leads to {area}.",
    "unlinked": "{origin} no longer leads to {area}.",
    "replaced": "A new map is laid out.",
}
# For the core's events. A plugin gives its own lines to `hookspec.react`.
_LINES: dict[str, str | Callable[[Event], str]] = {
    "round_started": "Round {amount}",
    "choice_forced": "{seat} has no other choice: {what}.",
    "figure_placed": _by_seat("{seat} places {figure} in {area}.", "{figure} appears in {area}."),
    "figure_moved": lambda event: (
        "{seat} moves {figure} from {origin} to {area}."
        if event.seat and event.figure and event.seat != event.figure.kind
        else "{figure} moves from {origin} to {area}."
    ),
    "figure_removed": _by_seat("{seat} removes {figure} from {area}.", "{figure} leaves {area}."),
    "figure_wounded": lambda event: (
        f"{{figure}} {'takes' if event.amount > 0 else 'heals'} {{amount}} "
        f"wound{'s' * (abs(event.amount) != 1)} in {{area}}."
    ),
    "tokens_placed": _by_seat(
        "{seat} adds {amount} {what} to {area}.", "{area} gains {amount} {what}."
    ),
    "tokens_removed": _by_seat(
        "{seat} removes {amount} {what} from {area}.", "{area} loses {amount} {what}."
    ),
    "tokens_moved": _by_seat(
        "{seat} moves {amount} {what} from {origin} to {area}.",
        "{amount} {what} moves from {origin} to {area}.",
    ),
    "scored": lambda event: (
        f"{{seat}} {'gains' if event.amount > 0 else 'loses'} {{amount}} {{what}}."
    ),
    "cards_drawn": lambda event: f"{{seat}} draws {{amount}} card{'s' * (event.amount != 1)}.",
    "card_played": lambda event: (
        ("{seat} plays {card}" if event.seat else "{card} comes into play")
        + (" in {area}." if event.area else ".")
    ),
    "card_discarded": lambda event: (
        ""
        if not event.seat
        else "{seat} discards {card}."
        if event.card
        else "{seat} discards a card."
    ),
    "figure_given": "{figure} in {area} now belongs to {owner}.",
    "card_given": lambda event: "{owner} gets " + ("{card}." if event.card else "a card."),
    "map_changed": lambda event: _MAP_CHANGES.get(event.what, ""),
    "game_ended": "The game ends: {what}.",
}


@declare("replace", str)
def narrate(rules: Rules, event: Event) -> str | None:
    """An event's line in the log, with its fields in braces; an empty text drops the line.

    Asked when the log is read.

    Example:
        return "{seat} banishes {figure}." if event.cause == "banish" else None
    """
    return None


@frozen
class LogLine:
    """One line of the log. `heading` is 1 for a round, 2 for a phase, and otherwise 0."""

    index: int
    round: int
    text: str
    heading: int
    event: Event


def lines(rules: Rules, state: State, start: int) -> list[LogLine]:
    found, index = [], 0
    pages = (*state.past, state.events)
    for number, page in enumerate(pages, state.round + 1 - len(pages)):
        for place in range(max(start - index, 0), len(page)):
            event = page[place]
            if text := sentence(rules, event):
                heading = {"round_started": 1, "phase_started": 2}.get(event.name, 0)
                found.append(LogLine(index + place, number, text, heading, event))
        index += len(page)
    return found


def sentence(rules: Rules, event: Event) -> str:
    line = narrate(rules, event)
    if line is None:
        if event.name == "phase_started":
            phase = rules.phases.get(event.what)
            title = phase.title if phase else ""
            return f"{title}: {rules.title(event.seat)}" if title and event.seat else title
        spec = dispatcher_of(rules).table.specs.get(event.name)
        given = (spec and spec.log) or _LINES.get(event.name, "")
        line = given(event) if callable(given) else given
        if event.name.startswith("tokens_") and event.area is None:
            line = "{owner} " + ("takes" if event.name == "tokens_placed" else "gives up")
            line += " {amount} {what}."
    text = _FIELD.sub(lambda field: _word(rules, event, field[1]), line)
    own = (event.card and event.card.name, event.figure and event.figure.kind, event.seat)
    if text and "{cause}" not in line and event.cause in rules.titles and event.cause not in own:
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
        title = rules.titles.get(value, value)
        foreign = (
            event.name.startswith("tokens_")
            and event.area
            and event.owner not in (None, event.seat)
        )
        return f"of {rules.title(event.owner or '')}'s {title}" if foreign else str(title)
    return rules.title(value)
