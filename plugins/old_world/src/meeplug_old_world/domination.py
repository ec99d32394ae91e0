"""The domination step."""

from __future__ import annotations

from meeplug import AtLeast, Game, Steps, hookimpl, step

from . import hooks
from .world import is_ruined


def standings(game: Game, area: str) -> dict[str, int]:
    """The domination value of each seat that has one in a region."""
    seats = game.seats
    if not game.answered(hooks.domination):
        present = {*game.controlled(area, "dominating"), *[c.owner for c in game.cards(area)]}
        seats = tuple([seat for seat in seats if seat in present])
    return {seat: value for seat in seats if (value := hooks.domination(game, area, seat)) > 0}


@hookimpl(rule="Resistance floor")
def resistance(game: Game, area: str) -> AtLeast:
    return AtLeast(0)


@step
def domination_step(game: Game) -> Steps:
    return [dominate(area) for area in game.areas]


@step
def dominate(game: Game, area: str) -> None:
    if is_ruined(game, area) or not (values := standings(game, area)):
        return
    best = max(values.values())
    leaders = [seat for seat, value in values.items() if value == best]
    if len(leaders) > 1 or best <= hooks.resistance(game, area):
        return
    seat, vp = leaders[0], max(hooks.conquest_value(game, area), 0)
    if not game.intercepted(hooks.region_dominated, seat=seat, area=area, amount=vp):
        gained = game.score(seat, vp, area=area, cause="domination")
        game.emit(hooks.region_dominated, seat=seat, area=area, amount=gained)
