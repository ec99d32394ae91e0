"""Ruining a region, and scoring it in the end phase."""

from __future__ import annotations

from meeplug import Game, Set, Steps, hookimpl, step
from meeplug import hooks as core

from . import hooks
from .content import CORRUPTION, Region, RuinationCard
from .world import RUINED, World


def ruins_left(game: Game) -> int:
    return len(game.content(RuinationCard)) - len(game.slot(World).ruins)


def ruin_values(game: Game, area: str) -> tuple[int, int]:
    """A region's first and second values on its ruination card, or on the next one."""
    ruins, values = game.slot(World).ruins, game.content(Region)[area].ruin
    return values[min(ruins.index(area) if area in ruins else len(ruins), len(values) - 1)]


@hookimpl(rule="Corruption tokens")
def corruption_contribution(game: Game, area: str, seat: str) -> Set:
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


def ruin_shares(game: Game, area: str) -> dict[str, int]:
    """The VP that each ranked seat would take from a region's ruin."""
    counts = {seat: core.corruption_contribution(game, area, seat) for seat in game.seats}
    levels = sorted({count for count in counts.values() if count >= 1}, reverse=True)
    ranks = [[seat for seat in counts if counts[seat] == level] for level in levels]
    first, second = ruin_values(game, area)
    prizes = [first + second] if ranks and len(ranks[0]) > 1 else [first, second]
    pairs = zip(ranks, prizes, strict=False)
    return {seat: prize // len(tied) for tied, prize in pairs for seat in tied}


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
