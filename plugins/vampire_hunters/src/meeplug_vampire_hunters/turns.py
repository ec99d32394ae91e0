"""The Hunters' Turns, in the order that they choose."""

from collections.abc import Iterator

from attrs import frozen

from meeplug import (
    Action,
    ActionType,
    Board,
    Event,
    Game,
    Rules,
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
from .objectives import is_won, win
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


def _deferral(event: Event) -> str:
    change = f"{'more' if event.amount > 0 else 'fewer'} Action{'s' * (abs(event.amount) != 1)}"
    return f"{{seat}} will have {abs(event.amount)} {change} in their next Turn."


@hookspec.react(_deferral)
def actions_deferred(game: Board, event: Event) -> Steps:
    """Outside their Turn, `seat` has gained or lost `amount` Actions, which count in their next.

    Example:
        return groan(event.seat) if event.amount < 0 else None
    """


@frozen(kw_only=True)
class Gain(kit.Gain):
    """Adds `amount` to a `counter` of yours or of the table's, or takes it away down to 0.

    With `whose`, you take it from that player, or give it to them, as far as there is enough.
    Actions that a Hunter gains or loses outside their Turn count in their next one.
    """

    def resolve(self, game: Game, source: kit.Source) -> Steps:
        seat = kit.chooser(game, source)
        if self.counter != ACTIONS or _is_in_turn(game, seat):
            return kit.Gain.resolve(self, game, source)
        if amount := self.scaled(self.amount, game, source):
            game.emit(actions_deferred, seat=seat, amount=amount, cause=source.name)
        return None

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from kit.Gain.problems(self, rules)
        if self.counter == ACTIONS and self.whose:
            yield "Actions cannot change hands; let one Hunter lose some, and another gain them"


def _is_in_turn(game: Board, seat: str) -> bool:
    """Their Actions do not always tell, as the last one is paid for before it is carried out."""
    events = game.events(this_turn=True)
    acting = [event.seat for event in events if event.name in ("turn_started", "action_taken")]
    is_over = any((event.name, event.what) == ("phase_ended", "hunters.turn") for event in events)
    return game.count(seat, ACTIONS) > 0 or (seat in acting and not is_over)


def _deferred(game: Board, seat: str) -> int:
    """The Actions that a Hunter has gained, less those lost, since their last Turn began."""
    total = 0
    for event in reversed(game.events(whole_game=True)):
        if event.seat == seat and event.name == "turn_started":
            break
        if event.seat == seat and event.name == "actions_deferred":
            total += event.amount
    return total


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
    deferred = _deferred(game, seat) if kit.uses_effect(game.rules, Gain) else 0
    game.start_turn(seat)
    game.set_count(seat, MOVES, 0)
    game.set_count(seat, ACTIONS, max(actions_per_turn(game, seat) + deferred, 0))
    return next_action(seat)


@step
def next_action(game: Game, seat: str) -> Steps:
    if deaths := health_lost(game):
        return deaths, next_action(seat)
    if is_won(game):
        return win()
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
