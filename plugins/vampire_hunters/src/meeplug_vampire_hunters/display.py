"""What a table shows beside the pieces, and of a piece that a player reads."""

import functools
from collections.abc import Iterator
from typing import Any

from meeplug import Board, Card, Figure, Gauge, hookimpl, hooks

from .attacks import attack_dice, legal_targets, reach
from .clock import CLOCK, midnight, nightfall
from .den import BOARDED, Den, hunter_of, hunters_in, is_night, party
from .extractor import harpoons_left
from .hunts import Hunt, current_hunt, ruleset
from .objectives import goals
from .profiles import health, printed, speed

NIGHT = "#1d2250"


@hookimpl
def gauges(game: Board) -> Iterator[Gauge]:
    yield from _clock(game)
    yield from [_gauge(goal.label, goal.left) for goal in goals(game)]
    yield from _doors_and_windows(game)
    for figure in game.figures():
        yield _health(game, figure, figure=figure.id)
    for seat in party(game):
        yield from _hunter(game, seat)
    for event in game.events(hooks.phase_ended):
        if event.what == "hunters.turn":
            yield _gauge("Turn taken", "", seat=event.seat)


@hookimpl
def signs(game: Board) -> Iterator[Gauge]:
    if game.slot(Den).improvised:
        return
    if is_night(game):
        yield Gauge("Night", colour=NIGHT)
    else:
        left = midnight(game) - game.count(None, CLOCK)
        yield Gauge("Rounds to midnight", left, most=midnight(game))
    if (entrance := current_hunt(game).entrance) in game.areas:
        yield Gauge("Entrance", area=entrance, colour="#2f6b3a")


@hookimpl
def piece_gauges(game: Board, piece: Figure | Card) -> Iterator[Gauge]:
    if isinstance(piece, Figure):
        yield from _profile(game, piece)
    elif piece.kind == Hunt.kind:
        yield from (Gauge(goal.label, goal.left) for goal in goals(game))
        yield Gauge("Rounds of Day in this Hunt", nightfall(game), hook="nightfall")
        yield Gauge("Rounds in all in this Hunt", midnight(game), hook="midnight")


def _profile(game: Board, figure: Figure) -> Iterator[Gauge]:
    def gauge(label: str, value: int, hook: str, number: str, **more: str) -> Gauge:
        asked, base = {"figure": figure.id, **more}, printed(game, figure, number)
        return Gauge(label + at_night, value, printed=base, hook=hook, arguments=asked)

    at_night = " at Night" if is_night(game) and figure.owner is None else ""
    yield gauge("Full Health", health(game, figure), "health", "health")
    yield gauge("Speed", speed(game, figure), "speed", "speed")
    foes = hunters_in(game) if figure.owner is None else legal_targets(game, figure)
    by_dice = {attack_dice(game, figure, foe): foe for foe in reversed(foes)}
    for dice, foe in by_dice.items():
        against = (
            f" against {game.entry(foe).title}" if len(by_dice) > 1 or bool(figure.owner) else ""
        )
        yield gauge(f"Dice{against}", dice, "attack_dice", "dice", target=foe.id)
    if figure.owner is not None:
        yield Gauge("Reach", reach(game, figure), hook="reach", arguments={"figure": figure.id})


@functools.lru_cache(maxsize=4096, typed=True)  # a view has dozens, nearly all as in the last
def _gauge(label: str, value: int | str, hook: str = "", of: str = "", **where: Any) -> Gauge:
    return Gauge(label, value, hook=hook or None, arguments={"figure": of} if of else {}, **where)


def _health(game: Board, of: Figure, figure: str | None = None, seat: str | None = None) -> Gauge:
    most = health(game, of)
    return _gauge(
        "Health", max(most - of.wounds, 0), "health", of.id, most=most, figure=figure, seat=seat
    )


def _hunter(game: Board, seat: str) -> Iterator[Gauge]:
    hunter = hunter_of(game, seat)
    if hunter is None:
        yield _gauge("Out of the Hunt", "", seat=seat)
        return
    yield _health(game, hunter, seat=seat)
    limit = hooks.move_limit(game, hunter)
    yield _gauge(
        "Move limit", "none" if limit is None else limit, "move_limit", hunter.id, seat=seat
    )
    yield _gauge(
        "Targets", len(legal_targets(game, hunter)), "legal_targets", hunter.id, figure=hunter.id
    )


def _clock(game: Board) -> Iterator[Gauge]:
    clock = game.count(None, CLOCK)
    if not is_night(game):
        yield _gauge("Rounds to nightfall", nightfall(game) - clock, most=nightfall(game))
        yield _gauge("Harpoons", harpoons_left(game), most=ruleset(game).harpoons)
    elif game.slot(Den).improvised:
        yield Gauge("Night", colour=NIGHT)
    else:
        night = midnight(game) - nightfall(game)
        yield _gauge("Rounds to midnight", midnight(game) - clock, most=night)


def _doors_and_windows(game: Board) -> Iterator[Gauge]:
    den = game.slot(Den)
    yield from _doors(den.shut)
    # A boarded window is shown by its mark.
    for name in () if den.improvised else current_hunt(game).windows:
        # As a campaign lays out its next Den, the last Hunt's card is still in play.
        if name in game.areas and BOARDED not in game.area(name).marks:
            yield _gauge("Window", "open", area=name)


@functools.lru_cache(maxsize=256)
def _doors(shut: frozenset[tuple[str, str]]) -> list[Gauge]:
    return [Gauge("Door", "shut", link=door) for door in sorted(shut) if door[0] < door[1]]
