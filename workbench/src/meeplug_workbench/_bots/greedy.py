"""One action deep, on the game's own `evaluate`."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from meeplug import Action, Game, PileKind, Random, hooks
from meeplug.bots import Situation

MOST_TRIED = 24
LONG_ROUND = 600  # events: twice those of a crowded round in the shipped games

Standing = tuple[int, float]


def choose(turn: Situation) -> str:
    if len(turn.actions) == 1:
        return turn.actions[0]
    deal = turn.sample()
    if escape := way_out(turn, deal):
        return escape
    return best(deal, turn.seat, spread(turn.actions, MOST_TRIED, turn.random))


def way_out(turn: Situation, deal: Game) -> Action | None:
    """Now and then any kind of action, once a round has run far too long.

    A free action can look better than passing for ever. The other decisions are still made with
    care, as a game may simply have long rounds.
    """
    if len(deal.events()) > LONG_ROUND and turn.random.below(4) == 0:
        return spread(turn.actions, 1, turn.random)[0]
    return None


def best(game: Game, seat: str, actions: Iterable[Action]) -> Action:
    """All are tried on copies of the one game, so they meet the same cards and dice."""
    trials = purposeful(game, seat, actions)
    return max(trials, key=lambda action: standing(trials[action], seat))


def purposeful(game: Game, seat: str, actions: Iterable[Action]) -> dict[Action, Game]:
    """Each action with the game after it, but none that could be repeated for ever to no gain.

    Such a move often looks better than passing, which gives up what the seat has left to spend.
    """
    trials = {action: after(game, action) for action in actions}
    free = [
        a for a, trial in trials.items() if a.type.pays and _spends_nothing(game, trial, seat, a)
    ]
    if free:
        now = standing(game, seat)
        idle = {action for action in free if standing(trials[action], seat) <= now}
        return {action: trial for action, trial in trials.items() if action not in idle} or trials
    return trials


def _spends_nothing(game: Game, trial: Game, seat: str, action: Action) -> bool:
    pays = action.type.pays
    if trial.count(seat, pays) < game.count(seat, pays) or trial.round != game.round:
        return False
    piles = game.content(PileKind)
    return all(trial.pile(pile, seat) == game.pile(pile, seat) for pile in piles)


def after(game: Game, action: Action) -> Game:
    trial = game.copy()
    trial.apply(action)
    return trial


def standing(game: Game, seat: str) -> Standing:
    """1 for a won game, -1 for a lost one and otherwise 0; then the game's evaluation."""
    fate = 0 if game.result is None else 1 if seat in game.result.winners else -1
    return fate, hooks.evaluate(game, seat)


def spread(actions: Iterable[Action], most: int, random: Random) -> list[Action]:
    """A sample that takes from each kind of action in turn, so that it misses no rare kind."""
    kinds: dict[object, list[Action]] = {}
    for action in actions:
        kinds.setdefault((action.type, "" in action.fields.values()), []).append(action)
    rounds = itertools.zip_longest(*map(random.shuffled, kinds.values()))
    taken = [action for dealt in rounds for action in dealt if action is not None]
    # Shuffled again, or ties would go to the rare kinds.
    return random.shuffled(taken[: max(most, len(kinds))])
