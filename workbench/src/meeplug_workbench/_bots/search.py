"""Monte Carlo over re-dealt hidden information."""

from __future__ import annotations

import math

from meeplug import Game, Random
from meeplug.bots import Situation

from . import greedy

USUAL_BUDGET = 48
BUDGETS = range(2, 10_001)


def choose(turn: Situation, budget: int) -> str:
    if len(turn.actions) == 1:
        return turn.actions[0]
    field = greedy.ranked(turn, 200)[: max(2, budget // 8)]
    totals = dict.fromkeys(field, (0, 0.0))
    share = budget // math.ceil(math.log2(len(field)))
    while len(field) > 1:
        for _ in range(share // len(field)):
            deal, luck = turn.sample(), turn.random.below(1 << 48)
            for action in field:
                fate, worth = _playout(deal, action, turn.seat, Random(luck))
                totals[action] = (totals[action][0] + fate, totals[action][1] + worth)
        field = sorted(field, key=totals.__getitem__, reverse=True)[: (len(field) + 1) // 2]
    return field[0]


def _playout(deal: Game, action: str, seat: str, luck: Random) -> tuple[int, float]:
    game = deal.copy()
    game.apply(action)
    for _ in range(4):
        if game.decision is not None:
            game.apply(luck.choice(game.decision.actions))
    return greedy.standing(game, seat)
