"""What the table shows beside the pieces."""

import functools
import itertools
from collections.abc import Iterator
from typing import get_args

from meeplug import Board, Card, Figure, Gauge, hookimpl, kit
from meeplug import hooks as core

from . import hooks
from .content import CORRUPTION, Dial, RuinationCard
from .domination import standings
from .ruination import ruins_left
from .world import Purpose, World, follower, is_ruined


@hookimpl
def gauges(game: Board) -> list[Gauge]:
    ruined = len(game.slot(World).ruins)
    found = [_gauge("Ruins", ruined, "", None, None, ruined + ruins_left(game))]
    for seat in game.seats:
        found.append(_gauge("Threat", hooks.threat(game, seat), "threat", None, seat, None))
        if dial := game.content(Dial).get(seat):
            found.append(
                _gauge("Dial", game.count(seat, "dial"), "", None, seat, len(dial.steps) - 1)
            )
    for area in game.areas:
        found += _region_gauges(game, area)
    return found


@hookimpl
def signs(game: Board) -> Iterator[Gauge]:
    yield Gauge("Rounds left after this", len(game.pile("old-world-deck")))
    for card in [*game.content(RuinationCard).values()][len(game.slot(World).ruins) :][:1]:
        yield Gauge("Next ruin's VP", card.vp)
    for figure in game.figures() if game.answered(core.controller) else ():
        yield from _control(game, figure)
    for area, seat in itertools.product(game.areas, game.seats):
        claim = 0 if is_ruined(game, area) else core.corruption_contribution(game, area, seat)
        if claim and claim != game.tokens(CORRUPTION, area, seat):  # which the map shows already
            asked, hook = {"area": area, "seat": seat}, "corruption_contribution"
            yield Gauge("Claim", claim, area=area, seat=seat, hook=hook, arguments=asked)


@hookimpl
def piece_gauges(game: Board, piece: Figure | Card) -> Iterator[Gauge]:
    if isinstance(piece, Figure):
        entry, asked = follower(game, piece), {"figure": piece.id}
        for hook, printed in (("attack", entry.attack), ("defence", entry.defence)):
            value = game.ask(hook, piece)
            yield Gauge(hook.title(), value, printed=printed, hook=hook, arguments=asked)
        for purposes in _takers(game, piece).values():
            if len(purposes) < len(get_args(Purpose)):
                yield Gauge("Only for", kit.joined(purposes))


def _takers(game: Board, figure: Figure) -> dict[str | None, list[str]]:
    """Whoever controls a figure in its owner's place, and for which purposes."""
    taken: dict[str | None, list[str]] = {}
    for purpose in get_args(Purpose):
        if (seat := core.controller(game, figure, purpose)) != figure.owner:
            taken.setdefault(seat, []).append(purpose)
    return taken


def _control(game: Board, figure: Figure) -> Iterator[Gauge]:
    for seat, purposes in _takers(game, figure).items():
        who, asked = (
            game.rules.title(seat or "nobody"),
            {"figure": figure.id, "purpose": purposes[0]},
        )
        yield Gauge("Controlled by", who, figure=figure.id, hook="controller", arguments=asked)


@functools.lru_cache(
    maxsize=4096, typed=True
)  # a view has dozens, and nearly all are as in the last
def _gauge(
    label: str, value: int, hook: str, area: str | None, seat: str | None, most: int | None
) -> Gauge:
    asked = {name: given for name, given in (("area", area), ("seat", seat)) if given and hook}
    return Gauge(label, value, area=area, seat=seat, most=most, hook=hook or None, arguments=asked)


def _region_gauges(game: Board, area: str) -> list[Gauge]:
    if not is_ruined(game, area):
        total, threshold = hooks.ruin_total(game, area), hooks.ruin_threshold(game, area)
        found = [
            _gauge("Resistance", hooks.resistance(game, area), "resistance", area, None, None),
            _gauge(
                "Conquest", hooks.conquest_value(game, area), "conquest_value", area, None, None
            ),
            _gauge("Ruin", total, "ruin_total", area, None, threshold),
        ]
        for seat, value in standings(game, area).items():
            found.append(_gauge("Domination", value, "domination", area, seat, None))
        return found
    seats = game.seats if area in game.slot(World).unscored else ()
    claims = {seat: core.corruption_contribution(game, area, seat) for seat in seats}
    hook = "corruption_contribution"
    return [_gauge("Claim", n, hook, area, seat, None) for seat, n in claims.items() if n]
