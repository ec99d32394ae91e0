"""How well the Hunt is going, for bots that look one Action ahead."""

import math
from collections.abc import Collection

from meeplug import Add, Adjustment, Board, Figure, hookimpl

from .clock import CLOCK, midnight
from .content import Miniature
from .daylight import fears_daylight
from .den import (
    ASLEEP,
    DAYLIGHT,
    UNEXPLORED,
    Den,
    creatures_in,
    has_won,
    hunter_of,
    hunters_in,
    is_night,
    party,
    room_of,
)
from .hunts import current_hunt
from .moving import MOVES
from .objectives import goals, must_be_cleared
from .profiles import health
from .searching import CACHE, items_of

VICTORY = 1000.0
HUNTER, HUNTER_HEALTH, ITEM = 25.0, 1.2, 2.5
CREATURE, CREATURE_HEALTH, AWAKE = 2.5, 1.5, 0.7
# More than an Encounter of that level usually brings, so that doors get opened.
ROOM, ROOM_LEVEL = 10.0, 6.0
OVERREACH, PROSPECT, WANDERING = 6.0, 1.2, 0.01
SPARE_ROUND, UNFINISHED = 3, 10  # in a margin, which is counted in Health
GOAL, CARRYING, STEP, CARRIER_STEP = 0.5, 40.0, 0.8, 3.0


@hookimpl(rule="The Hunt")
def evaluate(game: Board, seat: str) -> Adjustment:
    return Add(_sign(game, seat) * _prospect_of_party(game, seat))


def _sign(game: Board, seat: str) -> int:
    """A seat that is no Hunter does as well as the Hunters do badly."""
    return 1 if seat in game.content(Miniature) else -1


def _prospect_of_party(game: Board, seat: str) -> float:
    if game.result is not None:
        return VICTORY if has_won(game) else -VICTORY
    # `fsum` gives the same last bits in any order.
    strength = math.fsum(_strength(game, hunter) for hunter in hunters_in(game))
    threat = math.fsum(_threat(game, creature) for creature in creatures_in(game))
    return strength - threat - _unexplored(game) - _overreach(game) + _progress(game, seat)


def _overreach(game: Board) -> float:
    """By Day, a party should finish one fight for each two Hunters before opening more doors."""
    if is_night(game):
        return 0.0
    fights = {room_of(game, one.area) for one in creatures_in(game) if must_be_cleared(game, one)}
    return OVERREACH * max(len(fights) - (len(party(game)) + 1) // 2, 0)


def _strength(game: Board, hunter: Figure) -> float:
    left = health(game, hunter) - hunter.wounds
    return HUNTER + HUNTER_HEALTH * left + ITEM * len(items_of(game, hunter.owner))


def _threat(game: Board, creature: Figure) -> float:
    if not must_be_cleared(game, creature):
        return 0.0
    threat = CREATURE + CREATURE_HEALTH * (health(game, creature) - creature.wounds)
    lit = DAYLIGHT in game.area(creature.area).marks and fears_daylight(game, creature)
    if lit and not game.content(Miniature)[creature.kind].elder:
        threat /= 2
    return threat + AWAKE * (ASLEEP not in creature.marks)


def _unexplored(game: Board) -> float:
    if game.slot(Den).improvised:
        return 0.0
    miniatures = game.content(Miniature)
    return math.fsum(
        ROOM
        + ROOM_LEVEL * room.level
        + sum(CREATURE + CREATURE_HEALTH * miniatures[kind].health for kind in room.creatures)
        for room in current_hunt(game).rooms.values()
        if UNEXPLORED in game.area(next(iter(room.areas))).marks
    )


def _progress(game: Board, seat: str) -> float:
    parts = [goal for goal in goals(game) if goal.left]
    worth = -GOAL * sum(goal.left for goal in parts)
    for goal in parts:
        if carrier := goal.seat and hunter_of(game, goal.seat):
            worth += CARRYING - CARRIER_STEP * _steps(game, carrier.area, goal.areas)
    hunter = hunter_of(game, seat)
    if hunter is None:
        return worth
    wanted = {area for goal in parts if goal.seat is None for area in goal.areas}
    wanted = wanted or {one.area for one in creatures_in(game) if must_be_cleared(game, one)}
    return worth + _prospects(game, hunter) - STEP * _steps(game, hunter.area, wanted)


def _prospects(game: Board, hunter: Figure) -> float:
    """Less than attacking or searching gains, but worth a step out of the way."""
    fight = any(must_be_cleared(game, one) for one in creatures_in(game, hunter.area))
    chance = PROSPECT if fight or game.tokens(CACHE, hunter.area) else 0.0
    return chance - WANDERING * game.count(hunter.owner, MOVES)


def _steps(game: Board, start: str, wanted: Collection[str]) -> int:
    """The distance to the nearest wanted Area, where a shut door counts as one more."""
    shut, distances, queue = game.slot(Den).shut, {start: 0}, [start]
    for area in queue:
        for other in game.area(area).links:
            distance = distances[area] + 1 + ((area, other) in shut)
            if distance < distances.get(other, distance + 1):
                distances[other] = distance
                queue.append(other)
    return min((distances[area] for area in wanted if area in distances), default=0)


@hookimpl(rule="The Hunt")
def margin(game: Board, seat: str) -> Adjustment:
    """For a win, the Health and the Rounds that are left. For a loss, less what is still to do.

    Health counts for nothing in a loss, or a Hunt that ends early would seem an easy one.
    """
    if has_won(game):
        left = sum(max(health(game, hunter) - hunter.wounds, 0) for hunter in hunters_in(game))
        left += SPARE_ROUND * max(midnight(game) - game.count(None, CLOCK), 0)
    else:
        left = -UNFINISHED - sum(goal.left for goal in goals(game))
    return Add(_sign(game, seat) * left)
