"""Battles: early dice, normal rolls in power order, assigning hits, and the dead."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar

from meeplug import (
    Action,
    ActionType,
    Board,
    Field,
    Figure,
    Game,
    Refusal,
    Step,
    Steps,
    ask,
    kit,
    step,
)
from meeplug import hooks as core

from . import hooks
from .queries.battle import needs_of_dice
from .summoning import Pass
from .tokens import with_number
from .world import KILLED, World

BATTLE = "battle"


class Kill(ActionType):
    text = "kill {kind}[ #{nth}]"
    fields: ClassVar = {"kind": Field("figure"), "nth": Field("nth")}

    def why_not(self, game: Game, seat: str, action: Action) -> list[Refusal]:
        name, figure = game.rules.title(action.fields["kind"], "figure"), _named(game, action)
        if figure is None:
            return [Refusal(f"No such {name} is alive there.", rule="Targets")]
        if not (hits := _hits_to_assign(game)):
            return []  # a card kills, by terms of its own
        side = game.explain("controller", figure=figure, purpose="targeting")
        if own := side.refusals(f"That {name} is your own.", lambda s: s != seat, rule="Targets"):
            return own
        killable = game.explain("killable", figure=figure)
        defence = game.explain("defence", figure=figure)
        needs = kit.counted(_hits_needed(game, figure, seat), "hit")
        return killable.refusals(f"That {name} cannot die in battle.") or defence.refusals(
            f"That {name} has defence {defence.value}, so it needs {needs}, and you have {hits}.",
            lambda value: max(value, 1) - _early_hits(game, figure, seat) <= hits,
            rule="Defence",
        )

    def hint(self, game: Game, seat: str, action: Action) -> str:
        figure = _hits_to_assign(game) and _named(game, action, seat)
        return f"needs {kit.counted(_hits_needed(game, figure, seat), 'hit')}" if figure else ""


def _named(game: Game, action: Action, attacker: str | None = None) -> Figure | None:
    """The figure that an action names: among a seat's targets, or else among all the living."""
    area, (kind, nth) = game.decision.area if game.decision else None, action.fields.values()
    figures = _targets(game, area, attacker, None) if area and attacker else game.figures(area)
    alive = [figure for figure in figures if figure.kind == kind and KILLED not in figure.marks]
    return next((figure for figure, its_nth in game.distinct(alive) if its_nth == nth), None)


def _hits_to_assign(game: Game) -> int:
    """Only the prompt of `assign_hits` says how many are left."""
    found = re.match(r"Assign (\d+) ", game.decision.prompt if game.decision else "")
    return int(found[1]) if found else 0


def _early_hits(game: Board, figure: Figure, seat: str) -> int:
    return sum([n for f, by, n in game.slot(World).early_hits if (f, by) == (figure.id, seat)])


def _hits_needed(game: Board, figure: Figure, seat: str) -> int:
    return max(hooks.defence(game, figure) - _early_hits(game, figure, seat), 1)


def _targets(game: Board, area: str, seat: str, against: str | None) -> list[Figure]:
    return [
        figure
        for side, figures in game.controlled(area, "targeting").items()
        if side != seat and against in (None, side)
        for figure in figures
        if KILLED not in figure.marks and hooks.killable(game, figure)
    ]


class KillToken(ActionType):
    text = "kill {token}"
    fields: ClassVar = {"token": Field("token")}


class Wound(ActionType):
    text = "wound {kind}[ #{nth}]"
    fields: ClassVar = Kill.fields


@step
def battle_phase(game: Game) -> Steps:
    return [next_battle(area, 1) for area in game.areas]


@step
def next_battle(game: Game, area: str, number: int) -> Steps:
    if number > hooks.battles(game, area) or not (fight := _fight(game, area)):
        return None
    return [*fight, next_battle(area, number + 1)]


@step
def battle(game: Game, area: str) -> Steps:
    """A step that fights one battle in a region now, unless battles are ruled out there."""
    return _fight(game, area) if hooks.battles(game, area) > 0 else None


def _prey(game: Board, area: str) -> list[str]:
    return [token for token, _, _ in with_number(game.rules, "prey") if game.tokens(token, area)]


def _with_foes(game: Board, area: str) -> Sequence[str]:
    """The seats that have an enemy figure or a Peasant to aim at in a region."""
    sides = game.controlled(area, "targeting")
    if len(sides) > 1 or _prey(game, area):
        return game.seats
    return [seat for seat in game.seats if seat not in sides] if sides else ()


def _fight(game: Game, area: str) -> list[Step]:
    if not (seats := _with_foes(game, area)):
        return []
    sides = game.controlled(area, "rolling")
    present = [seat for seat in seats if seat in sides]
    # Dice from cards need no figure, so only then are absent seats worth asking.
    if game.answered(hooks.early_dice):
        early = [seat for seat in seats if hooks.early_dice(game, area, seat) > 0]
    elif game.answered(hooks.rolls_early):
        early = [seat for seat in present if hooks.early_dice(game, area, seat) > 0]
    else:
        early = []
    asked = seats if game.answered(hooks.battle_dice) else present
    normal = [seat for seat in asked if hooks.battle_dice(game, area, seat) > 0]
    if not early and not normal:
        return []
    game.emit(hooks.battle_started, area=area)
    if early:  # an early kill may free a figure, and so give dice to a seat that has none now
        normal = list(game.seats)
    order = core.turn_order(game, BATTLE)
    rolls = [roll(area, seat, True) for seat in order if seat in early]
    rolls += [roll(area, seat, False) for seat in order if seat in normal]
    return [*rolls, end_battle(area)]


@step
def roll(game: Game, area: str, seat: str, early: bool) -> Steps:
    dice = (hooks.early_dice if early else hooks.battle_dice)(game, area, seat)
    if dice <= 0 or seat not in _with_foes(game, area):
        return None
    results = game.roll(dice)
    if again := hooks.rerolls(game, area, seat):
        results = kit.reroll(game, results, needs_of_dice(game, area, seat, dice), again)
    results = kit.exploded(game, results, hooks.extra_die_roll(game, area, seat))
    hits = max(hooks.hits(game, area, seat, tuple(results)), 0)
    if early:
        game.slot(World).rolled_early += (seat,)
    shown, cause = " ".join(map(str, results)), "early" if early else ""
    game.emit(hooks.dice_rolled, seat=seat, area=area, what=shown, amount=hits, cause=cause)
    return [assign_hits(area, seat, hits, early), finish_hits(area, seat)] if hits else None


@step
def finish_hits(game: Game, area: str, seat: str) -> None:
    game.emit(hooks.hits_assigned, seat=seat, area=area)


@step
def assign_hits(
    game: Game, area: str, seat: str, hits: int, early: bool = False, against: str | None = None
) -> Steps:
    """A step in which a seat assigns hits in a battle; only `against` one rival, if given.

    The victims of `early` hits leave at once, so outside a battle, hits must be early ones.
    """
    if hits <= 0:
        return None
    world = game.slot(World)
    may_wound = early and seat in world.rolled_early and hooks.battle_dice(game, area, seat) > 0
    kills: list[tuple[Action, Steps]] = []
    wounds: list[tuple[Action, Steps]] = []
    for figure, nth in game.distinct(_targets(game, area, seat, against)):
        needed = max(hooks.defence(game, figure), 1)
        if against is None and world.early_hits:
            needed -= _early_hits(game, figure, seat)
        if needed <= hits:
            rest = assign_hits(area, seat, hits - max(needed, 1), early, against)
            kills.append((Kill.make(figure.kind, nth), [kill(figure, seat, BATTLE, early), rest]))
        elif may_wound:
            wounds.append((Wound.make(figure.kind, nth), leave_early_hits(figure, seat, hits)))
    for token in _prey(game, area) if against is None else ():
        rest = assign_hits(area, seat, hits - 1, early)
        kills.append((KillToken.make(token), [kill_token(token, area, seat), rest]))
    if kills and game.rules.options["may-waste-hits"]:
        wounds.append((Pass.make(), None))
    noun = "early hit" if early else "hit"
    prompt = f"Assign {hits} {noun}{'s' if hits > 1 else ''} in {game.rules.title(area)}."
    return ask.among(seat, prompt, kills + wounds, area=area)


@step
def leave_early_hits(game: Game, figure: Figure, seat: str, hits: int) -> None:
    if game.wound(figure, hits, by=seat, cause=BATTLE):
        game.slot(World).early_hits += ((figure.id, seat, hits),)


@step
def kill(game: Game, figure: Figure, seat: str | None, cause: str, at_once: bool = True) -> None:
    """A step in which a seat kills a figure. Unless `at_once`, it stays until the battle ends."""
    victim = game.figure(figure)
    if victim is None or KILLED in victim.marks:
        return
    facts: dict[str, Any] = {
        "seat": seat,
        "area": victim.area,
        "cause": cause,
        "owner": victim.owner,
    }
    if game.intercepted(hooks.figure_killed, figure=victim, **facts):
        return
    if game.remove(victim, by=seat, cause="kill") if at_once else game.mark(victim, KILLED):
        game.emit(hooks.figure_killed, figure=victim, **facts)


@step
def kill_token(game: Game, token: str, area: str, seat: str) -> None:
    if game.remove_tokens(token, area, by=seat, cause="kill"):
        game.add_tokens(token, None, owner=seat, by=seat, cause="kill")
        game.emit(hooks.token_killed, seat=seat, area=area, what=token)


@step
def end_battle(game: Game, area: str) -> None:
    world = game.slot(World)
    # Not just this region's: an effect may have moved the dead, or may save them now.
    dead = [figure for figure in game.figures() if KILLED in figure.marks]
    game.remove_together((figure, None, "kill") for figure in dead)
    for figure in dead:
        game.mark(figure, KILLED, False)
    for figure_id, _, hits in world.early_hits:
        if survivor := game.figure(figure_id):
            game.wound(survivor, -hits, cause=BATTLE)
    world.rolled_early = world.early_hits = ()
    game.emit(hooks.battle_ended, area=area)
