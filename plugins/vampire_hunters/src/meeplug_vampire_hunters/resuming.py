"""Taking up a Hunt that is under way."""

from collections.abc import Iterator
from typing import Any

from meeplug import Board, Instead, continue_phase, hookimpl, run_phase, unknown

from .acting import ACTIONS
from .clock import CLOCK, midnight, nightfall
from .content import ActivationCard, EncounterCard, Equipment
from .den import ASLEEP, UNEXPLORED, Den, hunter_of, hunters_in, is_night
from .hunts import Hunt, current_hunt
from .profiles import health
from .turns import choose_hunter, go_next, next_action
from .wounds import SPARED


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
    for one, other in sorted(den.shut):
        if other not in game.area(one).links or (other, one) not in den.shut:
            yield f"state.vampire-hunters.shut: {one} and {other} need a door, listed both ways"
    if not hunters_in(game):
        yield "figures: no Hunter is in the Den"
    elif seat and hunter_of(game, seat) is None:
        yield f"to-act: {seat} is not in the Den"
    if game.count(None, CLOCK) >= (last := midnight(game)) and game.phase != "round-end.check":
        yield f"round: midnight strikes after Round {last}, and the clock is past that"
    yield from _card_problems(game)
    yield from _figure_problems(game)


def _card_problems(game: Board) -> Iterator[str]:
    for area, cards in game.cards_by_area.items():
        for card in cards:
            if card.kind == Equipment.kind and card.owner is None:
                yield f"cards: {card.name} needs an owner, the Hunter who carries it"
            elif card.kind == Hunt.kind and area is not None:
                yield f"cards: {card.name} does not lie in an Area; leave its area out"
            elif card.kind == EncounterCard.kind and area is None and card.owner is None:
                yield f"cards: {card.name} needs the area in which it lies, or an owner"
            elif card.kind == ActivationCard.kind:
                yield f"cards: {card.name} does not stay in play; put it in the pile 'discard'"
            elif card.kind == Hunt.kind and card.name != current_hunt(game).id:
                yield f"cards: {card.name} is not the Hunt that is played; choose it under options"


def _figure_problems(game: Board) -> Iterator[str]:
    for figure in game.figures():
        start = f"figures: the {figure.kind} in {figure.area}"
        if figure.wounds and figure.wounds >= (most := health(game, figure)):
            if SPARED not in figure.marks:
                yield f"{start} has {most} Health, so cannot stand with {figure.wounds} Wounds"
        elif figure.kind in game.rules.seats and figure.owner != figure.kind:
            yield f"{start} is a Hunter, and belongs to their own seat; leave its owner out"
        elif figure.kind in game.rules.seats and ASLEEP in figure.marks:
            yield f"{start} is a Hunter, and never asleep"
