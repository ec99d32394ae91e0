"""The Hunters' Turns, in the order that they choose."""

from __future__ import annotations

from meeplug import (
    Action,
    ActionType,
    Board,
    Game,
    Steps,
    ask,
    hooks,
    hookspec,
    kit,
    run_phase,
    step,
)

from .acting import ACTIONS, MENU
from .den import Den, hunter_of, hunters_in, party
from .hunts import ruleset
from .moving import MOVES
from .sleep import wake
from .wounds import health_lost


@hookspec.adjust
def actions_per_turn(game: Board, seat: str) -> int:
    """How many Actions a Hunter has. Starts as the ruleset's `actions`.

    Asked as their Turn begins.

    Example:
        return Add(-1, rule="Dread") if is_night(game) else None
    """
    return ruleset(game).actions


@step
def hunters_act(game: Game) -> Steps:
    return choose_hunter(party(game))


@step
def choose_hunter(game: Game, waiting: tuple[str, ...]) -> Steps:
    standing = [hunter.kind for hunter in hunters_in(game)]
    ready = [seat for seat in waiting if seat in standing]
    return kit.in_chosen_order(ready, "Which Hunter goes next?", go_next)


@step
def go_next(game: Game, seat: str, waiting: tuple[str, ...]) -> Steps:
    others = tuple([other for other in waiting if other != seat])
    return (
        run_phase("hunters.turn", seat),
        run_phase("hunters.activation", seat),
        choose_hunter(others),
    )


@step
def take_turn(game: Game, seat: str) -> Steps:
    if hunter_of(game, seat) is None:
        return None
    game.start_turn(seat)
    game.set_count(seat, MOVES, 0)
    game.set_count(seat, ACTIONS, max(actions_per_turn(game, seat), 0))
    return next_action(seat)


@step
def next_action(game: Game, seat: str) -> Steps:
    if deaths := health_lost(game):
        return deaths, next_action(seat)
    hunter = hunter_of(game, seat)
    if hunter is not None and (game.count(seat, ACTIONS) > 0 or _has_free_action(game, seat)):
        game.slot(Den).busy = hunter.area
        return ask.turn(seat, MENU, "Take an Action, or end your Turn."), next_action(seat)
    game.slot(Den).busy = None
    game.set_count(seat, ACTIONS, 0)
    game.set_count(seat, MOVES, 0)
    if hunter is not None:
        wake(game, game.figures(hunter.area), "lingering")
    return None


def _has_free_action(game: Game, seat: str) -> bool:
    """With no Actions left, a Turn goes on for whatever costs none, until it is ended."""
    if any(event.what == "end" for event in game.events(hooks.action_taken, this_turn=True)):
        return False
    return any(action.type is not EndTurn for action in game.turn_actions(seat, MENU))


class EndTurn(ActionType):
    text = "end turn"
    menu = MENU

    def offers(self, game: Game, seat: str) -> list[tuple[()]]:
        return [()]

    def warnings(self, game: Game, seat: str, action: Action) -> list[str]:
        left = game.count(seat, ACTIONS)
        return [f"gives up {left} AP"] if left else []

    def perform(self, game: Game, seat: str, action: Action) -> None:
        game.set_count(seat, ACTIONS, 0)
