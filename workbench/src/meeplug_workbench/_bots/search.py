"""Monte Carlo over re-dealt hidden information, by successive halving.

Playouts are short and end in `evaluate`: a long one is mostly the noise of random moves.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from meeplug import Action, Game, Random, hooks
from meeplug.bots import Situation

from .greedy import Standing, after, best, spread, standing, way_out

USUAL_BUDGET = 32
BUDGETS = range(2, 10_001)
_MOST_SCREENED = 200
_OWN_MOVES, _OWN_TRIES = 3, 4
_RIVALS_MOVES = 6
_RIVALRY = 0.5


def choose(turn: Situation, budget: int) -> str:
    """Screen the actions as greedy would; then spend the playouts on fewer and fewer of them."""
    if len(turn.actions) == 1:
        return turn.actions[0]
    deal = turn.sample()
    if escape := way_out(turn, deal):
        return escape
    screened = spread(turn.actions, _MOST_SCREENED, turn.random)
    judge = _judge(deal, turn.seat)
    totals = {action: judge(after(deal, action)) for action in screened}

    def leaders(actions: list[Action], count: int) -> list[Action]:
        return sorted(actions, key=totals.__getitem__, reverse=True)[:count]

    field = leaders(screened, max(2, math.isqrt(budget)))
    share = budget // math.ceil(math.log2(len(field)))
    while len(field) > 1:
        for _ in range(share // len(field)):
            # One deal and one stream of choices for the whole field, so that luck cancels out.
            deal, luck = turn.sample(), turn.random.below(1 << 48)
            for action in field:
                fate, worth = judge(_playout(after(deal, action), turn.seat, Random(luck)))
                totals[action] = (totals[action][0] + fate, totals[action][1] + worth)
        field = leaders(field, math.ceil(len(field) / 2))
    return field[0]


def _judge(deal: Game, seat: str) -> Callable[[Game], Standing]:
    """The seat's standing, less a part of the evaluation of the other seat that now does best.

    Only a part, so that partners, whose evaluations are alike, still seek their common good.
    """
    others = [other for other in deal.seats if other != seat]
    rival = max(others, key=lambda other: hooks.evaluate(deal, other), default=seat)

    def judge(game: Game) -> Standing:
        fate, worth = standing(game, seat)
        return fate, worth - _RIVALRY * hooks.evaluate(game, rival)

    return judge


def _playout(game: Game, seat: str, luck: Random) -> Game:
    """The seat finishes what it began with some care; the others then reply at random."""
    for _ in range(_OWN_MOVES):
        if game.decision is not None and game.decision.seat == seat:
            game.apply(best(game, seat, spread(game.decision.actions, _OWN_TRIES, luck)))
    for _ in range(_RIVALS_MOVES):
        if game.decision is not None and game.decision.seat != seat:
            game.apply(luck.choice(game.decision.actions))
    return game
