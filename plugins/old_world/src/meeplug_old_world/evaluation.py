"""What a position is worth to a seat, in VP, for bots. By asking hooks, it sees all content."""

from __future__ import annotations

import math

from meeplug import Add, Board, Figure, hookimpl
from meeplug import hooks as core

from . import hooks
from .content import CORRUPTION, Dial, Follower, Power, numbers
from .domination import standings
from .effects.counters import DialCondition
from .ruination import ruin_shares
from .world import KILLED, World, is_ruined

DIAL = 48.0  # a whole dial
RUIN = 0.9
RIVALS = 0.3  # what their gains cost a seat
DANGER = 2.5
COUNTER = 2.5
POWER_POINT = 0.7
CARD = 0.25
FIGURE = 0.45  # for each point of its cost
# Ending the summoning banks the round's VP, which would make passing look good. This outweighs it.
ROUND = 20.0
_BEFORE_BATTLE = ("", "setup", "old-world", "draw", "summoning")


@hookimpl(rule="Position")
def evaluate(game: Board, seat: str) -> Add:
    summoned = game.phase.partition(".")[0] not in _BEFORE_BATTLE
    worth = CARD * len(game.pile("hand", seat)) - ROUND * (game.round + summoned)
    worth += 2 * POWER_POINT * hooks.power_points(game, seat)
    if game.phase == "summoning":
        worth += POWER_POINT * game.count(seat, "power")
    dials, count = game.content(Dial), game.count
    for each in game.seats:
        banked: float = count(each, "vp")
        if each in dials:
            banked += DIAL * count(each, "dial") / len(dials[each].steps)
            banked += COUNTER * count(each, "counters")
        worth += banked if each == seat else -RIVALS * banked / len(game.seats)
    conditions = [e for e in game.content(Power)[seat].effects if isinstance(e, DialCondition)]
    for area in game.areas:
        worth += _region(game, area, seat, conditions)
    return Add(worth)


def _region(game: Board, area: str, seat: str, conditions: list[DialCondition]) -> float:
    printed = game.content(Follower)
    worth, own, enemy_attack, enemies = 0.0, [], 0, 0
    for figure in game.figures(area):
        kind = printed[figure.kind]
        if figure.owner == seat:
            own.append(figure)
            worth += FIGURE * kind.cost * (KILLED not in figure.marks)
        else:
            enemy_attack += kind.attack
            enemies += 1
            worth -= RIVALS * FIGURE * kind.cost * (KILLED not in figure.marks)
    present = bool(own)
    for card in game.cards(area):
        present = present or card.owner == seat
    if present:
        if enemies and hooks.battles(game, area) > 0:
            worth += _battle(game, area, seat, own, enemies, enemy_attack)
        for condition in conditions:
            worth += COUNTER * condition.prospect(game, seat, area)
    if is_ruined(game, area):
        unscored = area in game.slot(World).unscored
        return worth + (ruin_shares(game, area).get(seat, 0) if unscored else 0)
    if present:
        worth += _domination(game, area, seat)
    if present or game.tokens(CORRUPTION, area, seat):
        worth += _ruin(game, area, seat, present)
    return worth


def _domination(game: Board, area: str, seat: str) -> float:
    values = standings(game, area)
    own, resistance = values.pop(seat, 0), hooks.resistance(game, area)
    rival = max(values.values(), default=0)
    conquest, needed = hooks.conquest_value(game, area), max(rival, resistance) + 1
    denial = RIVALS * conquest * (own >= rival > resistance)
    if own >= needed:
        return conquest * (0.9 + 0.1 * (own > needed)) + denial
    return conquest * 0.7 * math.pow(own / needed, 1.5) + denial


def _ruin(game: Board, area: str, seat: str, present: bool) -> float:
    adding = max(hooks.corruption_to_place(game, area, seat), 0) if present else 0
    if adding and not hooks.takes_token(game, area, CORRUPTION):
        adding = 0
    own = core.corruption_contribution(game, area, seat) + adding
    everyone = game.tokens(CORRUPTION, area)
    if own <= 0 or not everyone + adding:
        return 0.0
    ripeness = min((everyone + adding + 0.5) / max(numbers(game.rules).ruin, 1), 1.0)
    share = own / (own + everyone - game.tokens(CORRUPTION, area, seat))
    return (
        (max(hooks.ruin_prizes(game, area), default=0) * share + 2) * RUIN * math.pow(ripeness, 1.2)
    )


def _battle(
    game: Board, area: str, seat: str, own: list[Figure], enemies: int, enemy_attack: int
) -> float:
    """Expected kills less expected losses, taking a die to give 0.6 hits."""
    dice = hooks.battle_dice(game, area, seat) + hooks.early_dice(game, area, seat)
    worth = RIVALS * FIGURE * min(0.6 * dice, enemies)
    if own and enemy_attack:
        toughness = max(hooks.defence(game, own[0]), 1)
        worth -= DANGER * FIGURE * min(0.6 * enemy_attack / toughness, len(own))
    return worth
