"""The same game as other seeds set it up. What differs between them is owed to chance."""

import contextlib
import functools

from meeplug import MeeplugError, Random, Rules
from meeplug._internal import State

_MOST_DECISIONS = 200  # in a setup


@functools.lru_cache(maxsize=64)
def other_setups(rules: Rules, seats: tuple[str, ...], count: int) -> tuple[State, ...]:
    """States at the first decision of round 1. They are shared, so never change them."""
    states = []
    for number in range(count):
        chance = Random.derived("other setups", number)
        with contextlib.suppress(MeeplugError):
            game = rules.new_game(seats, seed=chance.below(1 << 48))
            while game.decision and not game.round and game.decisions < _MOST_DECISIONS:
                game.apply(chance.choice(game.decision.actions))
            states.append(game._state)
    return tuple(states)
