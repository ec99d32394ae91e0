"""The step loop: run the stack until a seat must decide."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from attrs import define, field

from . import specs
from .actions import Action
from .answers import Instead
from .errors import PluginError, blame
from .listing import Changes, price_changes, price_of, turn_actions
from .markers import expecting
from .names import quoted, unknown
from .pieces import Event
from .questions import waiting_question, waiting_turn
from .steps import Step, Steps, as_steps, step

if TYPE_CHECKING:
    from .game import Game

MAX_STEPS = 20_000  # between two decisions; a whole game takes a few thousand
_WATCHED = 200


@define
class Decision:
    """A seat must take one of `actions`. `area` is the place in question, if there is one."""

    seat: str
    actions: tuple[Action, ...]
    prompt: str
    area: str | None = None
    _changes: Changes = field(default=(), eq=False, repr=False)  # to prices, as they were listed


@step
def perform(game: Game, seat: str, action: Action) -> Steps:
    try:
        then = game._registry.actions[action.type.text].perform(game, seat, action)
        return then and as_steps(then)
    except Exception as error:
        raise blame(error, game._registry.owners[action.type], f"action '{action.type.text}'")  # noqa: B904


@step
def unreplaced(game: Game, original: Step) -> Steps:
    """Holds a step that `replace_step` has kept, so that it is not offered a second time."""
    return None


def decision_at(game: Game) -> Decision | None:
    """The decision that the top of the stack waits for."""
    stack = game._state.stack
    if not stack:
        return None
    top = stack[-1]
    if top._type is waiting_turn:
        seat, menu, prompt = top._args
        changes = price_changes(game, seat)
        return Decision(seat, turn_actions(game, seat, menu, changes), prompt, None, changes)
    if top._type is waiting_question:
        seat, prompt, options, _, area = top._args
        return Decision(seat, tuple([option[0] for option in options]), prompt, area)
    return None


def take(game: Game, decision: Decision, index: int) -> None:
    """Answer the step that waits, with its legal action number `index`."""
    stack = game._state.stack
    top = stack.pop()
    if top._type is waiting_question:
        stack += reversed(top._args[2][index][1])
        return
    seat, action = decision.seat, decision.actions[index]
    kind = game._registry.actions[action.type.text]
    price = 0
    if kind.pays:
        price = price_of(game, seat, kind, action, decision._changes)
        counters = game._state.counters
        counters[seat, kind.pays] = counters.get((seat, kind.pays), 0) - price
    stack.append(perform(seat, action))
    game._emit(Event("action_taken", seat, None, "", kind._verb, price))


def advance(game: Game) -> Decision | None:
    state = game._state
    stack, reactions, live = state.stack, game._reactions, game._live
    watched: list[Any] = []
    for count in range(MAX_STEPS):
        if reactions:
            stack += reversed(reactions)
            reactions.clear()
        if not stack:
            return None
        current = stack.pop()
        kind = current._type
        if kind is unreplaced:
            current = current._args[0]
            kind = current._type
        elif live.get("replace_step") != () and _replaced(game, current):
            continue
        if kind is waiting_turn or kind is waiting_question:
            if _waits(game, current):
                stack.append(current)
                return decision_at(game)
            continue
        if count >= MAX_STEPS - _WATCHED:
            watched.append(kind)
        over = state.result
        try:
            then = kind.meeplug_run(game, *current._args)
            if then is None:
                continue
            following = [then] if type(then) is Step else list(then)
            for item in following:
                if type(item) is not Step:
                    raise TypeError(f"it returned {quoted(item)}, which is not a step")
        except Exception as error:
            raise blame(error, _owner(game, kind), f"step '{current.name}'")  # noqa: B904
        if state.result is over:
            following.reverse()
            stack += following
    raise _endless(game, watched)


def _waits(game: Game, waiting: Step) -> bool:
    state = game._state
    if state.result is not None:
        return False
    if waiting._args[0] not in state.seats:
        problem = f"a question was put to {quoted(waiting._args[0])}, who is not at the table"
        raise PluginError(problem, " or ".join(game.rules.plugins), f"phase '{state.phase}'")
    if waiting._type is waiting_turn:
        if waiting._args[1] not in game.rules._menus:
            problem = unknown("menu", waiting._args[1], filter(None, game.rules._menus))
            raise PluginError(problem, " or ".join(game.rules.plugins), f"phase '{state.phase}'")
        return True
    seat, _, options, always, area = waiting._args
    if len(options) > 1 or (options and always):
        return True
    if options:
        state.stack += reversed(options[0][1])
        game._emit(Event("choice_forced", seat, area, "", str(options[0][0])))
    return False


def _replaced(game: Game, current: Step) -> bool:
    instead = expecting(Instead, specs.replace_step, game, current)
    if instead is None:
        return False
    game._state.stack += reversed(_keeping(instead.steps, current))
    return True


def _keeping(value: Any, original: Step) -> Any:
    """Mark the original wherever it recurs, as in a question's option, so that it runs as it is."""
    if value is original:
        return unreplaced(original)
    if type(value) is Step:
        return Step(value._type, _keeping(value._args, original))
    return tuple([_keeping(item, original) for item in value]) if type(value) is tuple else value


def _owner(game: Game, kind: Any) -> str:
    return game._registry.owners.get(kind, kind.__module__)


def _endless(game: Game, watched: list[Any]) -> PluginError:
    kinds = [kind for kind, _ in Counter(watched).most_common()]
    kinds = [kind for kind in kinds if _owner(game, kind) != "meeplug"] or kinds
    owners = dict.fromkeys(_owner(game, kind) for kind in kinds)
    chain = ", ".join(f"{_owner(game, kind)}:{kind.__name__}" for kind in kinds[:6])
    problem = (
        f"an endless chain of steps was stopped after {MAX_STEPS:,}: {chain or 'replace_step'}"
    )
    return PluginError(problem, " or ".join(owners or game.rules.plugins), f"phase '{game.phase}'")
