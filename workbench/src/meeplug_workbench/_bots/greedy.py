"""One action deep, on the game's own `evaluate`."""

from __future__ import annotations

from meeplug import hooks
from meeplug.bots import Situation

MOST_TRIED = 32


def choose(turn: Situation) -> str:
    if len(turn.actions) == 1:
        return turn.actions[0]
    sample = turn.sample()

    def worth(action: str) -> float:
        trial = sample.copy()
        trial.apply(action)
        return hooks.evaluate(trial, turn.seat)

    return max(turn.random.shuffled(turn.actions)[:MOST_TRIED], key=worth)
