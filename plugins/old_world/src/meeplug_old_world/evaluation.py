"""What a position is worth to a seat, in VP, for bots. By asking hooks, it sees all content."""

from __future__ import annotations

import math

from meeplug import Add, Game, hookimpl
from meeplug import hooks as core

from . import hooks
from .content import CORRUPTION, Dial, Follower, Power
from .domination import standings
from .effects.counters import DialCondition
from .ruination import ruin_shares, ruin_values
from .world import KILLED, World, is_ruined

DIAL_STEP = 6.0
COUNTER = 2.5
POWER_POINT = 0.7
CARD = 0.25
FIGURE = 0.45  # for each point of its cost
# Ending the summoning banks the round's VP, which would make passing look good. This outweighs it.
ROUND = 20.0
_BEFORE_BATTLE = ("", "setup", "old-world", "draw", "summoning")


@hookimpl(rule="Position")
def evaluate(game: Game, seat: str) -> Add:
    summoned = game.phase.partition(".")[0] not in _BEFORE_BATTLE
    worth = _banked(game, seat) - ROUND * (game.round + summoned)
    rivals = [_banked(game, other) for other in game.seats if other != seat]
    worth -= 0.3 * sum(rivals) / max(len(rivals), 1)
    worth += CARD * len(game.pile("hand", seat))
    if game.phase == "summoning":
        worth += POWER_POINT * game.count(seat, "power")
    worth += 2 * POWER_POINT * hooks.power_points(game, seat)
    printed = game.content(Follower)
    concerned = set()
    for figure in game.figures():
        if KILLED not in figure.marks:
            own = figure.owner == seat
            worth += FIGURE * printed[figure.kind].cost * (1 if own else -0.3)
            if own:
                concerned.add(figure.area)
    conditions = [e for e in game.content(Power)[seat].effects if isinstance(e, DialCondition)]
    for area in game.areas:
        present = area in concerned or any(card.owner == seat for card in game.cards(area))
        if present:
            worth += _battle(game, area, seat)
            worth += COUNTER * sum(each.prospect(game, seat, area) for each in conditions)
        if is_ruined(game, area):
            if area in game.slot(World).unscored:
                worth += ruin_shares(game, area).get(seat, 0)
        elif present:
            worth += _domination(game, area, seat) + _ruin(game, area, seat)
        elif game.tokens(CORRUPTION, area, seat):
            worth += _ruin(game, area, seat)
    return Add(worth)


def _banked(game: Game, seat: str) -> float:
    worth: float = game.count(seat, "vp")
    if dial := game.content(Dial).get(seat):
        worth += DIAL_STEP * 8 / len(dial.steps) * game.count(seat, "dial")
        worth += COUNTER * game.count(seat, "counters")
    return worth


def _domination(game: Game, area: str, seat: str) -> float:
    values = standings(game, area)
    own, resistance = values.pop(seat, 0), hooks.resistance(game, area)
    rival = max(values.values(), default=0)
    conquest, needed = hooks.conquest_value(game, area), max(rival, resistance) + 1
    denial = 0.3 * conquest * (own >= rival > resistance)
    if own >= needed:
        return conquest * (0.9 + 0.1 * (own > needed)) + denial
    return conquest * 0.7 * math.pow(own / needed, 1.5) + denial


def _ruin(game: Game, area: str, seat: str) -> float:
    takes = hooks.takes_token(game, area, CORRUPTION)
    adding = max(hooks.corruption_to_place(game, area, seat), 0) * takes
    own = core.corruption_contribution(game, area, seat) + adding
    total = hooks.ruin_total(game, area) + adding
    if not own or not total:
        return 0.0
    ripeness = min(total / max(hooks.ruin_threshold(game, area), 1), 1.0)
    share = own / (own + game.tokens(CORRUPTION, area) - game.tokens(CORRUPTION, area, seat))
    return (ruin_values(game, area)[0] * share + 2) * 0.7 * math.pow(ripeness, 1.3)


def _battle(game: Game, area: str, seat: str) -> float:
    """Expected kills less expected losses, taking a die to give 0.6 hits."""
    sides = game.controlled(area, "rolling")
    own = sides.pop(seat, [])
    if not sides or hooks.battles(game, area) <= 0:
        return 0.0
    dice = hooks.battle_dice(game, area, seat) + hooks.early_dice(game, area, seat)
    worth = 0.3 * FIGURE * min(0.6 * dice, sum(map(len, sides.values())))
    danger = sum(hooks.battle_dice(game, area, side) for side in sides if side) / len(sides)
    if own and danger > 0:
        weakest = max(min(hooks.defence(game, figure) for figure in own), 1)
        worth -= 1.5 * FIGURE * min(0.6 * danger / weakest, len(own))
    return worth
