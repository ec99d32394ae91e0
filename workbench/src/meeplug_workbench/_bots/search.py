"""Monte Carlo over re-dealt hidden information.

A playout is quiet: everyone does as little as they can until the round ends. That shows what the
real rules make of a position, where random moves would mostly add noise.
"""

import math
from collections.abc import Callable

from meeplug import Game, Random, hooks
from meeplug.bots import Lookahead, Situation

from .greedy import Trials, spread, way_out
from .standing import Standing, standing

USUAL_BUDGET = 32
BUDGETS = range(2, 10_001)
_MOST_SCREENED = 200
_LONGEST_PLAYOUT = 40
_RIVALRY = 0.3
PLAYOUT_WEIGHT = 0.5  # beside the screening, which still sees what the seat had left to spend


def choose(turn: Situation, budget: int) -> str:
    """Screen the actions as greedy would; then share the playouts among the best of them."""
    if len(turn.actions) == 1:
        return turn.actions[0]
    deal = turn.sample()
    if escape := way_out(turn, deal):
        return escape
    judge = judge_for(deal, turn.seat)
    totals = shortlist(turn, deal, judge, math.isqrt(2 * budget))
    field: list[str] = list(totals)
    deals, played = budget // len(field), dict.fromkeys(field, Standing(0, 0))
    dropped = 3 * len(field) // (4 * (deals - 1)) if deals > 3 else 0
    for done in range(1, deals + 1):
        # One deal and one stream of choices for the whole field, so that luck cancels out.
        ahead, luck = Lookahead(turn.sample()), turn.random.below(1 << 48)
        for action in field:
            played[action] = played[action].plus(judge(playout(ahead.after(action), Random(luck))))
        scores = {a: totals[a].plus(played[a], PLAYOUT_WEIGHT / done) for a in field}
        # The hopeless need no more playouts.
        field = sorted(field, key=scores.__getitem__, reverse=True)[: max(len(field) - dropped, 2)]
    return field[0]


def shortlist(
    turn: Situation, deal: Game, judge: Callable[[Game], Standing], size: int
) -> dict[str, Standing]:
    """The actions that look best after one step, the best first."""
    trials = Trials(deal, turn.seat)
    trials.add(spread(turn.actions, _MOST_SCREENED, turn.random))
    ranked = trials.ranked()
    # Only the best, and each kind's, are judged for the rival too.
    screened = dict.fromkeys([*ranked[: -2 * size - 1 : -1], *{a.type: a for a in ranked}.values()])
    totals: dict[str, Standing] = {action: judge(trials.games[action]) for action in screened}
    return {a: totals[a] for a in sorted(totals, key=totals.__getitem__, reverse=True)[:size]}


def judge_for(deal: Game, seat: str) -> Callable[[Game], Standing]:
    """The seat's standing, less a part of the evaluation of the other seat that now does best.

    Only a part, so that partners, whose evaluations are alike, still seek their common good.
    """
    others = [other for other in deal.seats if other != seat]
    rival = max(others, key=lambda other: standing(deal, other), default=seat)

    def judge(game: Game) -> Standing:
        return standing(game, seat).plus(Standing(0, hooks.evaluate(game, rival)), -_RIVALRY)

    return judge


def playout(game: Game, luck: Random) -> Game:
    """An action with no fields, such as passing, is taken to be the quiet one."""
    start = game.round
    for _ in range(_LONGEST_PLAYOUT):
        if game.decision is None or game.round != start:
            break
        quiet = [action for action in game.decision.actions if not action.fields]
        game.apply(quiet[-1] if quiet else luck.choice(game.decision.actions))
    return game
