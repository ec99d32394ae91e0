"""Actions out of turn. Each chance to take one is a turn, so every program can already play it."""

from __future__ import annotations  # else `inspect.signature` fails on the late names

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._model.errors import PluginError
from .._model.names import titled, unknown
from .._model.pieces import Event
from .._model.steps import Steps, step
from .actions import ActionType, Row
from .prompts import waiting_turn

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules

WINDOW = "interruption:"  # the menu of a window is this, and then its moment


class Interruption(ActionType):
    """Subclass this to declare an action that a seat may take out of turn.

    At each of its moments the game opens a *window*: a decision in which a seat may interrupt, as
    often as it can, or else take `do not interrupt`. Write `options` in the place of `offers`.
    """

    menu = WINDOW

    def moments(self, rules: Rules) -> Iterable[str]:
        """List when it may be taken. By default that is any time.

        Returns:
            Any of `action`, for after each action of a turn; the name of an event, for after that;
            and the id of a phase, for as that begins.
        """
        return "action", "turn_started", "phase_started"

    def seats(self, game: Game, event: Event) -> Iterable[str]:
        """List who gets a window, by default all. Everyone sees that, so go by no secret."""
        return game.seats

    def options(self, game: Game, seat: str, event: Event) -> Iterable[Row]:
        """List what one of those seats could do, as `ActionType.offers` does."""
        return super().offers(game, seat)

    def event(self, game: Game) -> Event:
        """Return the event that has opened the present window. After an action, `action_taken`."""
        steps = reversed(game._state.stack)
        return next(s.args[-1] for s in steps if s.function is window)  # type: ignore[no-any-return]

    def offers(self, game: Game, seat: str) -> Iterable[Row]:
        """List its `options`, unless the window is only there for another interruption."""
        event = self.event(game)
        return self.options(game, seat, event) if seat in self.seats(game, event) else ()


class DoNotInterrupt(ActionType):
    text = "do not interrupt"

    def is_needed(self, rules: Rules) -> bool:
        return bool(rules.moments)


def moments_of(rules: Rules, kind: Interruption) -> dict[str, str]:
    """Check an interruption's moments, and return the words for each."""
    defined = rules._definitions
    events = [name for name, spec in defined.specs.items() if spec.kind == "react"]
    words = {name: f"after the event '{name.replace('_', ' ')}'" for name in events}
    words |= {name: f"as {p.title or titled(name)} begins" for name, p in rules.phases.items()}
    words |= {"action": "after an action"}
    words |= {"turn_started": "as a turn begins", "phase_started": "as a phase begins"}
    with defined.blaming_action(kind):
        named = kind.moments(rules)
        given = [named] if isinstance(named, str) else list(named)
    for moment in given:
        if moment not in words:
            problem = unknown("moment", moment, words)
            raise PluginError(problem, defined.owners[type(kind)], f"action '{kind.text}'")
    return {moment: words[moment] for moment in given}


@step
def windows(game: Game, moment: str, event: Event) -> Steps:
    """Give each seat its window, in order. There are none in setup, or while a loop is tried."""
    if game.phase.partition(".")[0] != "setup" and not game._is_trying_loop:
        return [window(seat, moment, event) for seat in game.seats]
    return None


@step
def window(game: Game, seat: str, moment: str, event: Event) -> Steps:
    """Ask a seat again and again. `decide` drops this step when it does not interrupt."""
    for kind in game.rules._menus.by_name.get(WINDOW + moment, ()) if game.result is None else ():
        with game.rules._definitions.blaming_action(kind):
            if isinstance(kind, Interruption) and seat in kind.seats(game, event):
                prompt = f"You may interrupt {game.rules.moments[moment]}."
                return waiting_turn(seat, WINDOW + moment, prompt), window(seat, moment, event)
    return None
