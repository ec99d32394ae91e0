"""What a position is worth to a seat, in VP, for bots. By asking hooks, it sees all content."""

import functools
import math

from meeplug import Add, Board, Figure, Rules, hookimpl
from meeplug import hooks as core
from meeplug.bots import sum_over_areas

from . import hooks
from .content import CORRUPTION, Dial, Follower, Power, numbers
from .effects.counters import CounterForKilling, DialCondition
from .queries.battle import all_dice
from .queries.corruption import presence
from .ruination import ruin_shares
from .world import KILLED, World, is_ruined

DIAL = 48.0  # a whole dial
RUIN = 0.9
RIVALS = 0.3  # what their gains cost a seat
WORRY = 1 / 6  # what each step of its dial adds to that, for a rival that kills
DANGER = 2.5
COUNTER = 2.5
POWER_POINT = 0.7
PATIENCE = 1.5  # a power that fills its hand should play its free cards first, and so act last
CARD = 0.25
FIGURE = 0.45  # for each point of its cost
# Ending the summoning banks the round's VP, which would make passing look good. This outweighs it.
ROUND = 20.0
OTHER_WAY = 0.5
_BEFORE_BATTLE = ("", "setup", "old-world", "draw", "summoning")


@hookimpl(rule="Position")
def evaluate(game: Board, seat: str) -> Add:
    summoned = game.phase.partition(".")[0] not in _BEFORE_BATTLE
    # A power that fills its hand loses nothing by playing a card.
    cards = max(len(game.pile("hand", seat)), fills := game.content(Power)[seat].fills)
    worth = CARD * cards - ROUND * (game.round + summoned)
    worth += 2 * POWER_POINT * hooks.power_points(game, seat)
    if game.phase == "summoning":
        worth += POWER_POINT * (PATIENCE if fills else 1) * game.count(seat, "power")
    count = game.count
    for each, counter, weight in _weights(game.rules, game.seats, seat):
        worth += weight * count(each, counter)
    return Add(worth + sum_over_areas(game, _region, seat))


@functools.lru_cache(maxsize=256)
def _weights(rules: Rules, seats: tuple[str, ...], seat: str) -> list[tuple[str, str, float]]:
    """What each seat's counters are worth to this one."""
    weights, dials = [], rules.content(Dial)
    for each in seats:
        share = 1.0 if each == seat else -RIVALS / len(seats)
        weights.append((each, "vp", share))
        if each in dials:
            weights.append((each, "dial", share * DIAL / len(dials[each].steps)))
            weights.append((each, "counters", share * COUNTER))
    return weights


@functools.lru_cache(maxsize=64)
def _conditions(rules: Rules, seat: str) -> list[DialCondition]:
    return [e for e in rules.content(Power)[seat].effects if isinstance(e, DialCondition)]


def _region(game: Board, area: str, seat: str) -> float:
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
        for condition in _conditions(game.rules, seat):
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
    """A rival with no figure or card there is taken to have no value."""
    sides, cards = game.controlled(area, "dominating"), game.cards(area)
    for card in cards:
        sides.setdefault(card.owner, [])
    own = rival = 0
    is_adjusted = game.answered(hooks.domination)
    for side, figures in sides.items():
        if side is not None:
            value = (
                hooks.domination(game, area, side)
                if is_adjusted
                else presence(game, side, figures, cards)
            )
            if side == seat:
                own = max(value, 0)
            elif value > rival:
                rival = value
    resistance = hooks.resistance(game, area)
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
    dice = all_dice(game, area, seat)
    worth = RIVALS * FIGURE * min(0.6 * dice, enemies)
    if own and enemy_attack:
        toughness = max(hooks.defence(game, own[0]), 1)
        worth -= DANGER * FIGURE * min(0.6 * enemy_attack / toughness, len(own))
        rivals = dict.fromkeys(f.owner for f in game.figures(area) if f.owner != seat)
        worth -= math.fsum(_prey_for(game, area, rival) for rival in rivals if rival)
    return worth


def _prey_for(game: Board, area: str, rival: str) -> float:
    """To stand before a power that earns counters by killing is to turn its dial towards a win."""
    killing = [c for c in _conditions(game.rules, rival) if isinstance(c, CounterForKilling)]
    if not killing:
        return 0.0
    worry = RIVALS + WORRY * game.count(rival, "dial")
    return worry * COUNTER * math.fsum(each.prospect(game, rival, area) for each in killing)


@hookimpl(rule="Progress")
def margin(game: Board, seat: str) -> Add:
    """In VP, against the rivals' mean: the best rival's is noisier, and tells little more."""
    progress = {each: _progress(game, each) for each in game.seats}
    own = progress.pop(seat)
    return Add(own - math.fsum(progress.values()) / max(len(progress), 1))


def _progress(game: Board, seat: str) -> float:
    """The nearer of the two ways to win counts in full, and the other in part."""
    dial = game.content(Dial).get(seat)
    victory = next((n for n, step in enumerate(dial.steps) if step.victory), 0) if dial else 0
    turned = min(game.count(seat, "dial") / victory, 1) if victory else 0
    ways = (game.count(seat, "vp"), turned * hooks.vp_to_win(game, seat))
    return max(ways) + OTHER_WAY * min(ways)
