"""Ruining a region, and scoring it in the end phase."""

from meeplug import Board, Game, Set, Steps, hookimpl, kit, step
from meeplug import hooks as core

from . import hooks
from .content import CORRUPTION, RuinationCard
from .world import RUINED, World


def ruins_left(game: Board) -> int:
    return len(game.content(RuinationCard)) - len(game.slot(World).ruins)


@hookimpl(rule="Corruption tokens")
def corruption_contribution(game: Board, area: str, seat: str) -> Set:
    return Set(game.tokens(CORRUPTION, area, seat))


@step
def check_ruin(game: Game, area: str) -> None:
    if hooks.ruin_total(game, area) < hooks.ruin_threshold(game, area) or ruins_left(game) <= 0:
        return
    world = game.slot(World)
    if game.intercepted(hooks.region_ruined, area=area, amount=len(world.ruins) + 1):
        return
    ruiners = hooks.ruiners(game, area)
    world.ruins += (area,)
    world.unscored += (area,)
    game.mark_area(area, RUINED)
    game.emit(hooks.region_ruined, area=area, amount=len(world.ruins))
    for seat in game.seats:
        if seat in ruiners:
            game.score(seat, hooks.ruiner_vp(game, area, seat), area=area, cause="ruiner")


@step
def score_ruins(game: Game) -> Steps:
    return [score_ruin(area) for area in game.areas if area in game.slot(World).unscored]


def ruin_shares(game: Board, area: str) -> dict[str, int]:
    """The VP that each ranked seat would take from a region's ruin."""
    counts = {seat: core.corruption_contribution(game, area, seat) for seat in game.seats}
    return kit.share_prizes(counts, hooks.ruin_prizes(game, area))


@step
def score_ruin(game: Game, area: str) -> None:
    for seat, vp in ruin_shares(game, area).items():
        game.score(seat, vp, area=area, cause="ruin")
    for seat in game.seats:
        game.remove_tokens(
            CORRUPTION, area, game.tokens(CORRUPTION, area), owner=seat, cause="ruin"
        )
    world = game.slot(World)
    world.unscored = tuple(other for other in world.unscored if other != area)
    game.emit(hooks.ruin_scored, area=area)
