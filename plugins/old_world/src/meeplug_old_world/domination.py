"""The domination step."""

from meeplug import AtLeast, Board, Game, Steps, hookimpl, step

from . import hooks
from .queries.corruption import presence
from .world import is_ruined


def standings(game: Board, area: str) -> dict[str, int]:
    """The domination value of each seat that has one in a region."""
    if game.answered(hooks.domination):
        values = {seat: hooks.domination(game, area, seat) for seat in game.seats}
    else:
        # Nothing adjusts it, so only those who are there need their value worked out.
        sides, cards = game.controlled(area, "dominating"), game.cards(area)
        for card in cards:
            sides.setdefault(card.owner, [])
        values = {s: presence(game, s, sides[s], cards) for s in game.seats if s in sides}
    return {seat: value for seat, value in values.items() if value > 0}


def best_standing(game: Board, area: str, values: dict[str, int]) -> int:
    """The highest of these standings, unless a rule makes it the lowest."""
    return (min if hooks.lowest_dominates(game, area) else max)(values.values())


def leader(game: Board, area: str, values: dict[str, int]) -> str | None:
    """The seat with the best of these standings, unless it is tied."""
    best = best_standing(game, area, values)
    leaders = [seat for seat, value in values.items() if value == best]
    if len(leaders) > 1:
        leaders = [seat for seat in leaders if hooks.wins_ties(game, area, seat)]
    return leaders[0] if len(leaders) == 1 else None


@hookimpl(rule="Resistance floor")
def resistance(game: Board, area: str) -> AtLeast:
    return AtLeast(0)


@step
def domination_step(game: Game) -> Steps:
    return [dominate(area) for area in game.areas]


@step
def dominate(game: Game, area: str) -> None:
    if is_ruined(game, area) or not (values := standings(game, area)):
        return
    if (seat := leader(game, area, values)) is None or values[seat] <= hooks.resistance(game, area):
        return
    vp = max(hooks.conquest_value(game, area), 0)
    if not game.intercepted(hooks.region_dominated, seat=seat, area=area, amount=vp):
        game.score(seat, vp, area=area, cause="domination")
        game.emit(hooks.region_dominated, seat=seat, area=area, amount=vp)
