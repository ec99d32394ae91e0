"""Placing corruption: in the corruption step, and by effects."""

from meeplug import Game, Steps, step

from . import hooks
from .content import CORRUPTION
from .ruination import check_ruin
from .world import is_ruined


def add_corruption(game: Game, area: str, seat: str, amount: int, cause: str = "") -> int:
    """Place a seat's corruption, if the region takes any. Returns how much."""
    if amount <= 0 or not hooks.takes_token(game, area, CORRUPTION):
        return 0
    return game.add_tokens(CORRUPTION, area, amount, owner=seat, by=seat, cause=cause)


@step
def corruption_step(game: Game) -> Steps:
    return [corrupt(area) for area in game.areas]


@step
def corrupt(game: Game, area: str) -> Steps:
    if is_ruined(game, area):
        return None
    seats = game.seats
    if not game.answered(hooks.corruption_to_place):
        sides = game.controlled(area, "corrupting")
        seats = tuple([seat for seat in seats if seat in sides])
    amounts = [(seat, hooks.corruption_to_place(game, area, seat)) for seat in seats]
    placed = [(seat, add_corruption(game, area, seat, amount)) for seat, amount in amounts]
    for seat, amount in placed:
        if amount:
            game.emit(hooks.region_corrupted, seat=seat, area=area, amount=amount)
    game.emit(hooks.ruin_approaching, area=area)
    return check_ruin(area)
