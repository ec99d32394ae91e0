"""Trying actions on copies, at less cost than `copy` and `apply`."""

import contextlib
import math
from collections.abc import Callable, Hashable
from typing import Any

from meeplug import Board, Game, PluginError

from ._trials import TrialGame, horizon_of


class Lookahead:
    """Tries the actions of one decision, each on a copy, faster than `copy` and `apply` would.

    `before` is the game as it stands, to evaluate but not to change. If the lookahead is `short`,
    each copy stops for good where a phase that is a `horizon` would end.
    """

    def __init__(self, game: Game, *, short: bool = False) -> None:
        self.before = TrialGame(game, {})
        self._horizon = horizon_of(game) if short else 0

    def after(self, action: str) -> Game:
        """The game after an action, which can be evaluated or played on."""
        decision = self.before.decision
        if decision is not None and action in decision.actions:
            with contextlib.suppress(PluginError):  # which `apply` puts down to the right plugin
                return self.before.after(decision, decision.actions.index(action), self._horizon)
        trial = self.before.copy()
        trial.apply(action)
        return trial


def sum_over_areas(game: Board, worth: Callable[..., float], *args: Hashable) -> float:
    """For `evaluate`: the sum of `worth(game, area, *args)` over the map.

    In the games of a `Lookahead`, it is asked only for the areas in which a piece, card or mark has
    changed. All are asked if the phase, a plugin's state or a card off the map has. So give a
    function that is defined once, and that looks mainly at its own area.
    """
    if not isinstance(game, TrialGame) or (changes := game.changed_areas()) is None:
        return math.fsum(worth(game, area, *args) for area in game.areas)
    known: dict[Any, float] = game.known.setdefault((worth, args), {})
    total = 0.0
    for area in game.areas:
        if (value := known.get(key := changes.get(area, area))) is None:
            value = known[key] = worth((game.origin or game) if key is area else game, area, *args)
        total += value
    return total
