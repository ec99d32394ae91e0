"""Taking up a Hunt that is under way."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from meeplug import Board, Instead, continue_phase, hookimpl, run_phase, unknown

from .acting import ACTIONS
from .clock import CLOCK, midnight, nightfall
from .content import Equipment
from .den import UNEXPLORED, Den, hunter_of, hunters_in, is_night
from .profiles import health
from .turns import choose_hunter, go_next, next_action


@hookimpl
def resume_phase(
    game: Board, phase: str, seat: str | None, acted: tuple[str, ...]
) -> Instead | None:
    """A Hunter with no Actions left has yet to begin their Turn."""
    waiting = tuple(s for s in game.seats if s not in acted and hunter_of(game, s))
    if seat is None:
        return Instead(choose_hunter(waiting)) if phase == "hunters" else None
    then = (
        run_phase("hunters.activation", seat),
        choose_hunter(tuple(s for s in waiting if s != seat)),
    )
    if phase == "hunters.activation":
        return Instead(*then)
    if phase not in ("hunters", "hunters.turn"):
        return None
    if not game.count(seat, ACTIONS):
        return Instead(go_next(seat, waiting))
    return Instead(continue_phase("hunters.turn", seat, (next_action(seat),)), *then)


@hookimpl
def position_defaults(game: Board, stated: frozenset[str]) -> Iterator[dict[str, Any]]:
    """The clock follows the Round, and Night the clock. A room with a figure in it is explored."""
    clock, night = game.count(None, CLOCK), is_night(game)
    if not stated & {f"counters.{CLOCK}", f"set.{CLOCK}"}:
        clock = max(clock, game.round - (game.phase != "round-end.check"))
        yield {CLOCK: clock}
    if not stated & {"set.night", "state.vampire-hunters.night"} and clock >= nightfall(game):
        yield {"night": (night := True)}
    for name, area in game.areas.items():
        is_free = not stated & {f"marks.{name}", f"set.areas.{name}.unexplored"}
        if is_free and UNEXPLORED in area.marks and (night or game.figures(name)):
            yield {"areas": {name: {"unexplored": False}}}
    for one, other in sorted(game.slot(Den).shut) if night else ():
        said = {
            "state.vampire-hunters.shut",
            f"set.areas.{one}.shut.{other}",
            f"set.areas.{other}.shut.{one}",
        }
        if not stated & said:
            yield {"areas": {one: {"shut": {other: False}}}}


@hookimpl
def position_problems(game: Board, seat: str | None) -> Iterator[str]:
    den = game.slot(Den)
    for area in sorted(
        {den.busy or "", *(end for door in den.shut for end in door)} - {"", *game.areas}
    ):
        yield f"state.vampire-hunters: {unknown('area', area, game.areas)}"
        return
    if not hunters_in(game):
        yield "figures: no Hunter is in the Den"
    elif seat and hunter_of(game, seat) is None:
        yield f"to-act: {seat} is not in the Den"
    if game.count(None, CLOCK) >= (last := midnight(game)) and game.phase != "round-end.check":
        yield f"round: midnight strikes after Round {last}, and the clock is past that"
    for card in game.cards(None):
        if card.kind == Equipment.kind and card.owner is None:
            yield f"cards: {card.name} needs an owner, the Hunter who carries it"
    for figure in game.figures():
        if figure.wounds and figure.wounds >= (most := health(game, figure)):
            problem = f"has {most} Health, so cannot stand with {figure.wounds} Wounds"
            yield f"figures: the {figure.kind} in {figure.area} {problem}"
