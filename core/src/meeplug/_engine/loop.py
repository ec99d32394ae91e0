"""The loop that runs a game: it takes steps off the stack until a seat must decide.

`Game.apply` calls `decide`, which puts the chosen action's steps on the stack and calls `advance`.
When that stops, `current_decision` lists what the waiting seat may do.
"""

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING

from .._model.errors import FAILURES, PluginError, blame
from .._model.names import quoted, unknown
from .._model.pieces import Event, cached_event
from .._model.steps import Step, Steps, as_steps, replaced, step
from .actions import Action
from .chains import LOOP_STEPS, push_reactions
from .culprits import author_of, endless_prompts, endless_steps, place_of, to_blame_for
from .history import History
from .interruptions import DoNotInterrupt, window, windows
from .menus import Decision
from .prompts import Question, seal, unseal, waiting_question, waiting_turn

if TYPE_CHECKING:
    from .._game import Game

MAX_STEPS = 20_000  # between two decisions; a whole game takes a few thousand
MAX_PROMPTS = 5_000  # in a row, within a round, with no turn between them


def current_decision(game: Game) -> Decision | None:
    """List the decision that the top of the stack waits for. Returns None if it waits for none."""
    stack = game._state.stack
    if stack and stack[-1].function is waiting_turn:
        decision = game.rules._menus.turn(game, *stack[-1].args)
        below = stack[-2].function if len(stack) > 1 else None
        decision.secret = below is seal
        if below is window:
            decision.area = stack[-2].arguments["event"].area
        return decision
    if stack and stack[-1].function is waiting_question:
        seat, prompt, options, _, area = stack[-1].args
        _, first_steps = options[0]
        is_secret = bool(first_steps) and first_steps[0].function is seal
        return Decision(seat, tuple([action for action, _ in options]), prompt, area, is_secret)
    return None


def decide(game: Game, decision: Decision, index: int) -> None:
    """Take the decision's action number `index`, and run steps until the next one is due."""
    state, history = game._state, game._history
    seat, action = decision.seat, decision.actions[index]
    waiting, round, prompts = state.stack.pop(), state.round, 0
    state.decisions += 1
    dispatcher = game._dispatcher
    dispatcher.trail.clear()
    if dispatcher.watched:  # a monitor may have been added since
        dispatcher.silent.difference_update(dispatcher.watched)
    if action.type is DoNotInterrupt:
        state.stack.pop()  # the step that would open the window again
        prompts = history.prompts
    elif waiting.function is waiting_turn and decision.secret:
        state.stack[-1] = seal((secret_action(game, decision, action),))
    elif waiting.function is waiting_turn:
        price = game.rules._menus.price(game, decision, action) if action.type.pays else 0
        name = "interruption_made" if game._moments and decision.moment else "action_taken"
        _take(game, action, cached_event(name, seat, what=action.type._syntax.verb, amount=price))
    else:
        question, prompts = Question(*waiting.args), history.prompts + 1
        if prompts > MAX_PROMPTS:
            raise endless_prompts(game, question, MAX_PROMPTS)
        _, steps = question.options[index]
        state.stack += reversed(steps)
    advance(game)
    prompts = prompts if state.round == round else 0
    game._history = History(history.checkpoint, history, action, prompts)


def _take(game: Game, action: Action, event: Event) -> None:
    """Pay for an action of a turn, announce it, and put it on the stack."""
    state, seat, counter = game._state, event.seat, action.type.pays
    if counter:
        state.counters[seat, counter] = max(game.count(seat, counter) - event.amount, 0)
    if event.name == "action_taken":  # an interruption is a part of what is going on
        state.chains = ()
        if "action" in game._moments:
            state.stack.append(windows("action", event))
    state.stack.append(perform(seat, action))
    game._announce(event)


def secret_action(game: Game, decision: Decision, action: Action) -> Step:
    """Make the step that takes an action of a secret turn, at the price that it has now."""
    price = game.rules._menus.price(game, decision, action) if action.type.pays else 0
    return take_secretly(decision.seat, action, price)


@step
def take_secretly(game: Game, seat: str, action: Action, price: int) -> None:
    """Take the action of a secret turn, once every seat has chosen."""
    _take(game, action, Event("action_taken", seat, amount=price))


@step
def perform(game: Game, seat: str, action: Action) -> Steps:
    """Carry out an action of a turn, which has been paid for."""
    kind = game.rules._definitions.performer(action.type)
    try:
        then = kind.perform(game, seat, action)
        return then and as_steps(then)  # a generator must fail here, to be blamed on the action
    except FAILURES as error:
        blame(error, f"action '{kind.text}'", game.rules._definitions.owners[type(kind)])


def advance(game: Game) -> None:
    """Run steps until one waits for a seat, or none is left."""
    was_running, game._is_running = game._is_running, True
    game._before_draw, game._sealed_above = None, inf  # an edit or a re-deal may have drawn
    if not game._is_trying_loop:  # a save does not hold these, so they last only until a decision
        game._looping, game._chain_ends = (), False
    try:
        _run_steps(game)
    finally:
        game._is_running = was_running


def _run_steps(game: Game) -> None:
    state, reactions, table = game._state, game._reactions, game._dispatcher.table
    stack, trail, observer = state.stack, game._dispatcher.trail, game._dispatcher.observer
    is_replaceable = table.functions["replace_step"] or "replace_step" in table.effects
    for _ in range(LOOP_STEPS if game._is_trying_loop else MAX_STEPS):
        # The answers to a step's events run before the steps that it has returned.
        if reactions:
            push_reactions(game)
        if not stack:
            state.chains = ()
            return
        current = stack.pop()
        while state.chains and state.chains[-1][0] > len(stack):  # all of its steps have run
            state.chains = state.chains[:-1]
        if current.function is unreplaced:
            (current,) = current.args
        elif is_replaceable and _is_replaced(game, current):
            continue
        if observer is not None:
            observer.before_step(game, current)
        function = current.function
        if function is waiting_turn or function is waiting_question:
            if _must_wait(game, current):
                stack.append(current)
                return
            continue
        result = state.result
        try:
            then = function.meeplug_run(game, *current.args)
            following = () if then is None else (then,) if type(then) is Step else _checked(then)
        except FAILURES as error:
            blame(error, f"step '{current.name}'", to_blame_for(game, current))
        if function is unseal and following:
            game._note_draw({author_of(game, pending).plugin for pending in following})
            game._sealed_above = len(stack)
        if observer is not None:
            observer.after_step(game, current, following)
        if following and state.result is result:  # a step that ends the game drops what follows
            stack += following[::-1]
        if game._before_draw is not None:
            game._note_drawn_fields()
        trail.append((current, following))
    raise endless_steps(game, MAX_STEPS)


def _checked(steps: Iterable[Step]) -> tuple[Step, ...]:
    following = tuple(steps)
    for item in following:
        if type(item) is not Step:
            raise TypeError(f"it returned {quoted(item)}, which is not a step")
    return following


def _must_wait(game: Game, waiting: Step) -> bool:
    """Tell whether a seat must decide. A prompt with a single option is answered here, at once."""
    if game._state.result is not None:
        return False
    if problem := waiting_problem(game, waiting):
        raise PluginError(problem, " or ".join(game.rules.plugins), place_of(game))
    if waiting.function is waiting_turn:
        return True
    seat, _, options, always, area = waiting.args
    if len(options) == 1 and not always:
        ((action, steps),) = options
        game._state.stack += reversed(steps)
        game._announce(cached_event("choice_forced", seat=seat, area=area, what=str(action)))
        return False
    return bool(options)


def waiting_problem(game: Game, waiting: Step) -> str:
    """Say why nobody could answer a turn or a prompt. Returns an empty text if someone can."""
    seat, menu, menus = waiting.args[0], waiting.args[1], game.rules._menus.by_name
    if seat not in game._state.seats:
        return f"a prompt was put to {quoted(seat)}, who is not at the table"
    if waiting.function is waiting_turn and menu not in menus:
        return unknown("menu", menu, filter(None, menus))
    return ""


def _is_replaced(game: Game, current: Step) -> bool:
    """Offer a step to `replace_step`. If rules replace it, put their steps on the stack."""
    if not (answers := game._dispatcher.answers("replace_step", (game, current))):
        return False
    # The substitutes may hold the original, even behind a prompt. There the next rule has its
    # chance, and after the last one the original runs as it is.
    inner: tuple[Step, ...] = (unreplaced(current),)
    for instead, _, _ in answers:
        inner = _spliced(instead.steps, current, inner)
    game._state.stack += reversed(inner)
    return True


def _spliced(steps: tuple[Step, ...], old: Step, new: tuple[Step, ...]) -> tuple[Step, ...]:
    one = new[0] if len(new) == 1 else in_turn(new)
    return replaced(steps, lambda value: one if value is old else value)  # type: ignore[no-any-return]


@step
def in_turn(game: Game, steps: tuple[Step, ...]) -> Steps:
    """Run several steps where there is room for one."""
    return steps


@step
def unreplaced(game: Game, original: Step) -> Steps:
    """Hold a step that is not to be offered to `replace_step` again. The loop unwraps it."""
