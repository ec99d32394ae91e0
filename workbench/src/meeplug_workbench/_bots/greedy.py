"""One action deep, on the game's own `evaluate`."""

from __future__ import annotations

import itertools

from meeplug import Action, Game, hooks
from meeplug.bots import Situation

MOST_TRIED = 24


def choose(turn: Situation) -> str:
    if len(turn.actions) == 1:
        return turn.actions[0]
    return ranked(turn, MOST_TRIED)[0]


def ranked(turn: Situation, most: int) -> list[Action]:
    """Up to `most` of the actions, best first. All are tried on one deal, with the same dice."""
    sample = turn.sample()

    def worth(action: Action) -> tuple[int, float]:
        trial = sample.copy()
        trial.apply(action)
        return standing(trial, turn.seat)

    return sorted(_spread(turn, most), key=worth, reverse=True)


def standing(game: Game, seat: str) -> tuple[int, float]:
    """1 for a won game, -1 for a lost one and otherwise 0; then the game's evaluation."""
    fate = 0 if game.result is None else 1 if seat in game.result.winners else -1
    return fate, hooks.evaluate(game, seat)


def _spread(turn: Situation, most: int) -> list[Action]:
    """A sample that takes from each kind of action in turn, so that it misses no rare kind."""
    kinds: dict[object, list[Action]] = {}
    for action in turn.actions:
        kinds.setdefault((action.type, "" in action.fields.values()), []).append(action)
    rounds = itertools.zip_longest(*map(turn.random.shuffled, kinds.values()))
    taken = [action for dealt in rounds for action in dealt if action is not None]
    # Shuffled again, or ties would go to the rare kinds.
    return turn.random.shuffled(taken[: max(most, len(kinds))])
