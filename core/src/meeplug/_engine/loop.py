"""The step loop: run the stack until a seat must decide."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from .._model.errors import FAILURES, PluginError, blame
from .._model.names import quoted, unknown
from .._model.pieces import Event
from .._model.steps import Step, Steps, as_steps, step
from .actions import Action, syntax_of
from .engine import Engine, History
from .menus import Decision
from .prompts import waiting_question, waiting_turn
from .verbs import engine_of

if TYPE_CHECKING:
    from .._game import Game

MAX_STEPS = 20_000  # between two decisions; a whole game takes a few thousand
_WATCHED = 200  # the last of those, in which the culprit of an endless chain is looked for


@step
def perform(game: Game, seat: str, action: Action) -> Steps:
    definitions = engine_of(game).rulebook.definitions
    kind = definitions.actions[action.type.text]
    try:
        then = kind.perform(game, seat, action)
        return then and as_steps(then)
    except FAILURES as error:
        definitions.blame_action(error, kind)


@step
def unreplaced(game: Game, original: Step) -> Steps:
    """Holds a step that `replace_step` has kept, so that it is not offered a second time."""
    return None


def decision_at(game: Game, engine: Engine) -> Decision | None:
    """The decision that the top of the stack waits for."""
    stack = engine.state.stack
    if not stack:
        return None
    top = stack[-1]
    if top.function is waiting_turn:
        return engine.rulebook.menus.turn(game, *top.args)
    if top.function is waiting_question:
        seat, prompt, options, _, area = top.args
        return Decision(seat, tuple([option[0] for option in options]), prompt, area)
    return None


def decide(game: Game, engine: Engine, decision: Decision, index: int) -> None:
    """Take the decision's action number `index`, and play on to the next one."""
    state, action = engine.state, decision.actions[index]
    state.decisions += 1
    waiting = state.stack.pop()
    if waiting.function is waiting_question:
        state.stack += reversed(waiting.args[2][index][1])
    else:
        seat, pays, price = decision.seat, action.type.pays, 0
        if pays:
            price = engine.rulebook.menus.price(game, decision, action)
            state.counters[seat, pays] = state.counters.get((seat, pays), 0) - price
        state.stack.append(perform(seat, action))
        engine.emit(game, Event("action_taken", seat, None, "", syntax_of(action.type).verb, price))
    engine.decision = advance(game, engine)
    engine.history = History(engine.history.checkpoint, engine.history, action)


def advance(game: Game, engine: Engine) -> Decision | None:
    """Run steps until one waits for a seat, or none is left."""
    state, reactions, hooks = engine.state, engine.reactions, engine.rulebook.hooks
    stack, replaceable = (
        state.stack,
        hooks.functions["replace_step"] or "replace_step" in hooks.effects,
    )
    watched: list[Any] = []
    for left in range(MAX_STEPS, 0, -1):
        if reactions:
            stack += reversed(reactions)
            reactions.clear()
        if not stack:
            return None
        current = stack.pop()
        function = current.function
        if function is unreplaced:
            current = current.args[0]
            function = current.function
        elif replaceable and _replaced(game, engine, current):
            continue
        if function is waiting_turn or function is waiting_question:
            if _waits(game, engine, current):
                stack.append(current)
                return decision_at(game, engine)
            continue
        if left <= _WATCHED:
            watched.append(function)
        result = state.result
        try:
            then = function.meeplug_run(game, *current.args)
            if then is None:
                continue
            following = [then] if type(then) is Step else list(then)
            for item in following:
                if type(item) is not Step:
                    raise TypeError(f"it returned {quoted(item)}, which is not a step")
        except FAILURES as error:
            blame(error, _owner(engine, function), f"step '{current.name}'")
        if state.result is result:  # a step that ends the game drops what would have followed
            following.reverse()
            stack += following
    raise _endless(game, engine, watched)


def _waits(game: Game, engine: Engine, waiting: Step) -> bool:
    """Whether a seat must decide. A prompt with a single option is answered at once."""
    state, menus = engine.state, engine.rulebook.menus.by_name
    if state.result is not None:
        return False
    if waiting.args[0] not in state.seats:
        problem = f"a prompt was put to {quoted(waiting.args[0])}, who is not at the table"
        raise PluginError(problem, " or ".join(game.rules.plugins), f"phase '{state.phase}'")
    if waiting.function is waiting_turn:
        if waiting.args[1] not in menus:
            problem = unknown("menu", waiting.args[1], filter(None, menus))
            raise PluginError(problem, " or ".join(game.rules.plugins), f"phase '{state.phase}'")
        return True
    seat, _, options, always, area = waiting.args
    if len(options) > 1 or (options and always):
        return True
    if options:
        state.stack += reversed(options[0][1])
        engine.emit(game, Event("choice_forced", seat, area, "", str(options[0][0])))
    return False


def _replaced(game: Game, engine: Engine, current: Step) -> bool:
    instead = engine.dispatcher.ask("replace_step", game, current)
    if instead is not None:
        engine.state.stack += reversed(_keeping(instead.steps, current))
    return instead is not None


def _keeping(value: Any, original: Step) -> Any:
    """Mark the original wherever it recurs, as in a prompt's option, so that it runs as it is."""
    if value is original:
        return unreplaced(original)
    if type(value) is Step:
        return Step(value.function, _keeping(value.args, original))
    return tuple([_keeping(item, original) for item in value]) if type(value) is tuple else value


def _owner(engine: Engine, function: Any) -> str:
    return engine.rulebook.definitions.owners.get(function, function.__module__)


def _endless(game: Game, engine: Engine, watched: list[Any]) -> PluginError:
    steps = [(_owner(engine, f), f.__name__) for f, _ in Counter(watched).most_common()]
    steps = [(owner, name) for owner, name in steps if owner != "meeplug"] or steps
    chain = ", ".join(f"{owner}:{name}" for owner, name in steps[:6]) or "replace_step"
    owners = dict.fromkeys(owner for owner, _ in steps) or game.rules.plugins
    problem = f"an endless chain of steps was stopped after {MAX_STEPS:,}: {chain}"
    return PluginError(problem, " or ".join(owners), f"phase '{game.phase}'")
