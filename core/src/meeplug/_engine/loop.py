"""The step loop: run the stack until a seat must decide."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from .._model.errors import FAILURES, Culprit, PluginError, blame
from .._model.names import quoted, unknown
from .._model.pieces import new_event
from .._model.steps import Step, Steps, as_steps, replaced, step, steps_in
from .._model.templates import quick_maker
from .actions import Action, syntax_of
from .draws import note_drawn
from .engine import Engine
from .history import History
from .menus import Decision
from .phases import effect_culprit, resolve_effect
from .prompts import waiting_question, waiting_turn
from .sealed import seal
from .verbs import engine_of

if TYPE_CHECKING:
    from .._game import Game

MAX_STEPS = 20_000  # between two decisions; a whole game takes a few thousand
MAX_PROMPTS = 5_000  # in a row, within a round, with no turn between them
_WATCHED = 200  # the last steps, in which the culprit of an endless chain is looked for


@step
def perform(game: Game, seat: str, action: Action) -> Steps:
    definitions = engine_of(game).rulebook.definitions
    kind = definitions.performers[action.type]
    try:
        then = kind.perform(game, seat, action)
        return then and as_steps(then)
    except FAILURES as error:
        definitions.blame_action(error, kind)


@step
def unreplaced(game: Game, original: Step) -> Steps:
    """Holds a step that `replace_step` has kept, so that it is not offered a second time."""
    return None


_history = quick_maker(History)
_SPECIAL = frozenset({unreplaced, waiting_turn, waiting_question})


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
        secret = any(pending.function is seal for pending in options[0][1][:1])
        return Decision(seat, tuple([option[0] for option in options]), prompt, area, (), secret)
    return None


def decide(game: Game, engine: Engine, decision: Decision, index: int) -> None:
    """Take the decision's action number `index`, and play on to the next one."""
    state, action = engine.state, decision.actions[index]
    state.decisions += 1
    waiting, history, round, prompts = state.stack.pop(), engine.history, state.round, 0
    if waiting.function is waiting_question:
        if (prompts := history.prompts + 1) > MAX_PROMPTS:
            raise _endless_prompts(game, engine, waiting)
        state.stack += reversed(waiting.args[2][index][1])
    else:
        seat, pays, price = decision.seat, action.type.pays, 0
        if pays:
            price = engine.rulebook.menus.price(game, decision, action)
            state.counters[seat, pays] = state.counters.get((seat, pays), 0) - price
        state.stack.append(perform(seat, action))
        engine.emit(
            game, new_event("action_taken", seat, None, "", syntax_of(action.type).verb, price)
        )
    engine.decision = advance(game, engine)
    engine.history = _history(history.checkpoint, history, action, prompts * (round == state.round))


def advance(game: Game, engine: Engine) -> Decision | None:
    """Run steps until one waits for a seat, or none is left."""
    was_running, engine.running = engine.running, True
    engine.before_draw = None  # an edit or a re-deal may have drawn
    try:
        return _run_steps(game, engine)
    finally:
        engine.running = was_running


def _run_steps(game: Game, engine: Engine) -> Decision | None:
    state, reactions, hooks = engine.state, engine.reactions, engine.rulebook.hooks
    stack, replaceable = (
        state.stack,
        hooks.functions["replace_step"] or "replace_step" in hooks.effects,
    )
    run = engine.dispatcher.run_step if engine.dispatcher.strict else None
    watched: list[Any] = []
    # From there on, each step needs a look.
    special = 0 if replaceable or engine.records else MAX_STEPS - _WATCHED
    for taken in range(MAX_STEPS):
        if reactions:
            stack += reversed(reactions)
            reactions.clear()
        if not stack:
            return None
        current = stack.pop()
        function = current.function
        if taken >= special or function in _SPECIAL:
            if function is unreplaced:
                current = current.args[0]
                function = current.function
            elif replaceable and _replaced(game, engine, current):
                continue
            if engine.records:
                engine.meet(game, current)
            if function is waiting_turn or function is waiting_question:
                if _waits(game, engine, current):
                    stack.append(current)
                    return decision_at(game, engine) if engine.lists else None
                continue
            if taken >= MAX_STEPS - _WATCHED:
                watched.append(function)
        result = state.result
        try:
            then: Any = run(game, current) if run else function.meeplug_run(game, *current.args)
            if engine.before_draw is not None:
                note_drawn(state, engine.before_draw, engine.rulebook.definitions.slots)
                engine.before_draw = None
            if then is None:
                continue
            if type(then) is Step and state.result is result:
                stack.append(then)
                continue
            following = (then,) if type(then) is Step else tuple(then)
            for item in following:
                if type(item) is not Step:
                    raise TypeError(f"it returned {quoted(item)}, which is not a step")
        except FAILURES as error:
            blame(error, _owner(engine, function), f"step '{current.name}'")
        if state.result is result:  # a step that ends the game drops what would have followed
            stack += following[::-1]
    raise _endless(game, engine, watched)


def _waits(game: Game, engine: Engine, waiting: Step) -> bool:
    """Whether a seat must decide. A prompt with a single option is answered at once."""
    state, menus = engine.state, engine.rulebook.menus.by_name
    if state.result is not None:
        return False
    if waiting.args[0] not in state.seats:
        problem = f"a prompt was put to {quoted(waiting.args[0])}, who is not at the table"
        raise PluginError(problem, " or ".join(game.rules.plugins), _place(game))
    if waiting.function is waiting_turn:
        if waiting.args[1] not in menus:
            problem = unknown("menu", waiting.args[1], filter(None, menus))
            raise PluginError(problem, " or ".join(game.rules.plugins), _place(game))
        return True
    seat, _, options, always, area = waiting.args
    if len(options) > 1 or (options and always):
        return True
    if options:
        state.stack += reversed(options[0][1])
        engine.emit(game, new_event("choice_forced", seat, area, "", str(options[0][0])))
    return False


def _replaced(game: Game, engine: Engine, current: Step) -> bool:
    instead = engine.dispatcher.ask("replace_step", game, current)
    if instead is not None:
        # The original is marked wherever it recurs, as in a prompt's option, so that it runs.
        engine.state.stack += reversed(
            replaced(instead.steps, lambda v: unreplaced(v) if v is current else v)
        )
    return instead is not None


def _owner(engine: Engine, function: Any) -> str:
    return engine.rulebook.definitions.owners.get(function, function.__module__)


def _endless(game: Game, engine: Engine, watched: list[Any]) -> PluginError:
    problem = f"an endless chain of steps was stopped after {MAX_STEPS:,}"
    culprits = engine.dispatcher.looping()
    if not culprits and resolve_effect in watched:  # a card may repeat its effects too often
        waiting = [step for step in engine.state.stack if step.function is resolve_effect]
        culprits = [effect_culprit(game, *step.args) for step in waiting[-1:]]
        culprits += [Culprit(_owner(engine, function)) for function in watched]
    return _never_ending(game, engine, problem, watched, culprits)


def _endless_prompts(game: Game, engine: Engine, waiting: Step) -> PluginError:
    problem = f"an endless chain of prompts was stopped after {MAX_PROMPTS:,}"
    steps = [step for step in steps_in(waiting.args[2]) if step.function is not waiting_question]
    steps += [step for step in engine.state.stack if step.function is resolve_effect]
    culprits = [
        effect_culprit(game, *step.args) for step in steps if step.function is resolve_effect
    ]
    problem += f", at {quoted(waiting.args[1])}"
    return _never_ending(game, engine, problem, [step.function for step in steps], culprits)


def _never_ending(
    game: Game, engine: Engine, problem: str, functions: list[Any], givers: list[Culprit]
) -> PluginError:
    """An expansion that takes part is blamed before the game, and the game before the core."""
    steps = [(_owner(engine, f), f.__name__) for f, _ in Counter(functions).most_common()]
    suspects = [*givers, *([] if givers else [Culprit(owner) for owner, _ in steps])]
    for innocent in ("meeplug", game.rules.game):
        suspects = [each for each in suspects if each.plugin != innocent] or suspects
    plugins = dict.fromkeys(each.plugin for each in suspects)
    own = [f"{owner}:{name}" for owner, name in steps if owner in plugins]
    return PluginError(
        f"{problem}: {', '.join(own[:6])}" if own else problem,
        " or ".join(plugins or game.rules.plugins),
        _place(game),
        " and ".join(dict.fromkeys(each.content for each in suspects if each.content)),
    )


def _place(game: Game) -> str:
    return f"phase '{game.phase}'" if game.phase else f"round {game.round}"
