"""What a card or figure has used or chosen. It is kept among the events, so it needs no state."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any, Literal

from meeplug import Board, Card, Event, Figure, Steps, hookspec

from ._vocabulary import Source


@hookspec.react()
def ability_used(game: Board, event: Event) -> Steps:
    """The card or figure with the id `what` has used a limited effect, or begun one that lasts.

    `amount` tells its effects apart.

    Example:
        return tire(event.seat) if event.seat else None
    """


def _line(event: Event) -> str:
    if event.figure:
        return "{cause} singles out {figure} in {area}."
    return "{cause} names {seat}." if event.seat else "{cause} names {area}."


@hookspec.react(_line)
def choice_noted(game: Board, event: Event) -> Steps:
    """The card or figure with the id `what` remembers a `figure`, a `seat` or an `area`.

    Example:
        return warn(event.seat) if event.seat else None
    """


def last_noted(game: Board, source: Source, part: Literal["figure", "seat", "area"]) -> Any:
    """The latest of these that a card or figure has noted since it came into play, if any."""
    notes = (e for e in events_about(game, source) if e.name == "choice_noted")
    return next(filter(None, (getattr(e, part) for e in notes if e.what == source.id)), None)


def last_left(game: Board, source: Source) -> str | None:
    """The area from which a card in play has last moved, if it has."""
    moves = (e for e in events_about(game, source) if e.name == "card_moved")
    return next((e.origin for e in moves if e.card and e.card.id == source.id), None)


def _counters_line(event: Event) -> str:
    counters = f"{{amount}} {event.what.replace('-', ' ')} counter{'s' * (abs(event.amount) != 1)}"
    piece = "{figure}" if event.figure else "{card}"
    return f"{piece} {'gains' if event.amount > 0 else 'loses'} {counters}."


@hookspec.react(_counters_line)
def counters_changed(game: Board, event: Event) -> Steps:
    """The `figure` or `card` has gained `amount` counters of the name `what`, or has lost some.

    Example:
        return hiss() if event.what == "fuse" else None
    """


def is_entry(piece: Source, event: Event) -> bool:
    """Whether this card has come into play in an event."""
    return event.name == "card_played" and event.card is not None and event.card.id == piece.id


def events_about(game: Board, piece: Source) -> Iterator[Event]:
    """Those since a card or figure came into play, the latest first."""
    for event in reversed(game.events(whole_game=True)):
        if is_entry(piece, event):
            return
        yield event


def counters_on(game: Board, piece: Source) -> Counter[str]:
    """Count the counters on a card or figure, by name."""
    counts = Counter[str]()
    for event in events_about(game, piece):
        if event.name == "counters_changed" and (event.figure or event.card).id == piece.id:
            counts[event.what] += event.amount
    return counts


def notes_on(game: Board, figure: Figure) -> list[object]:
    """A figure's counters, each effect that it has used, and each piece that has chosen it."""
    notes: list[object] = [+counters_on(game, figure)]
    for number, event in enumerate(game.events(whole_game=True)):
        if event.name == "ability_used" and event.what == figure.id:
            notes.append((number, event.amount))  # two uses at different times may end apart
        elif event.name == "choice_noted" and event.figure and event.figure.id == figure.id:
            notes.append(event.what)
    return notes


Pointed = Literal["chosen", "active", "card-owner", "next"]
_BEGINNINGS = ("turn_started", "phase_started")


def pointed_seat(game: Board, source: Source, whose: str) -> str | None:
    """The player whom a card has noted, whose turn it is, who sits next, or whose card it is."""
    if whose == "active":
        begun = (e for e in reversed(game.events(whole_game=True)) if e.name in _BEGINNINGS)
        return next((event.seat for event in begun if event.seat), None)
    if whose == "next":
        seats = game.seats
        return (
            seats[(seats.index(source.owner) + 1) % len(seats)] if source.owner in seats else None
        )
    if whose == "chosen":
        return last_noted(game, source, "seat")  # type: ignore[no-any-return]
    if isinstance(source, Card) and source.kind == "token":
        return source.lender or source.owner
    # It may have left play by now, as when it was discarded to pay for this.
    past = (event.figure or event.card for event in reversed(game.events()))
    pieces = chain([game.figure(source.id), game.card(source.id)], past)
    piece = next((each for each in pieces if each and each.id == source.id), None)
    return piece.owner if piece else source.id if source.id in game.seats else None


def events_of(game: Board, period: str) -> list[Event]:
    """Those of this `turn`, `phase`, `round` or `game`, of the `last-round`, or of `two-rounds`."""
    if period in ("turn", "round", "game"):
        return game.events(this_turn=period == "turn", whole_game=period == "game")
    if period == "phase":  # one of the round's own, with all of its parts
        events = game.events()
        starts = [
            n for n, e in enumerate(events) if e.name == "phase_started" and "." not in e.what
        ]
        return events[starts[-1] :] if starts else events
    events = game.events(whole_game=True)
    starts = [0, 0, *(n for n, event in enumerate(events) if event.name == "round_started")]
    return events[starts[-2] : starts[-1] if period == "last-round" else None]
