"""Bots. One is handed only what its seat can see, and randomness of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from attrs import frozen

from .chance import Random
from .errors import FAILURES, PluginError, QuestionError, blame
from .names import quoted

if TYPE_CHECKING:
    from .._engine.actions import Action
    from .._game import Game
    from .._rules import Rules


class Situation:
    """A decision as its `seat` knows it: the legal `actions`, the `rules`, and a `random`."""

    def __init__(self, game: Game) -> None:
        if game.decision is None:
            raise QuestionError("nobody is to act")
        self.__game = game
        self.seat: str = game.decision.seat
        self.actions: tuple[Action, ...] = game.decision.actions
        self.rules: Rules = game.rules
        self.random: Random = Random.derived("bot", game.seed, self.seat, game.decisions)

    def view(self) -> dict[str, Any]:
        """The seat's view."""
        return self.__game.view(self.seat)

    def sample(self) -> Game:
        """A game to try things in, with all that the seat cannot see dealt afresh on each call."""
        return self.__game.redeal(self.seat, self.random.below(1 << 48))


@frozen
class Bot:
    """A name and one function, `choose(situation)`, which returns one of the actions."""

    id: str
    choose: Callable[[Situation], str]
    help: str = ""

    def decide(self, game: Game) -> Action:
        """Its action for the seat that is to act. The same game always gets the same one."""
        situation = Situation(game)
        try:
            action = self.choose(situation)
            if action not in situation.actions:
                raise ValueError(f"it chose {quoted(action)}, which is not among the actions")
        except FAILURES as error:
            try:
                blame(error, self.id, f"bot '{self.id}'")
            except PluginError as blamed:
                blamed.seed = game.seed
                raise
        return situation.actions[situation.actions.index(action)]
