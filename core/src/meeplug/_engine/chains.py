"""Chains of rules: stacking their steps, cutting short a loop, and letting a change land at last.

A rule may set itself off, as a plague does that spreads until it has nowhere to go. So a loop is
first tried on a copy of the game, and is cut only if it does not end there.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import evolve

from .._model.chance import Random
from .._model.errors import EndlessError, MeeplugError
from .._model.pieces import Event
from .._model.state import Link
from .._model.steps import Step, step

if TYPE_CHECKING:
    from .._game import Game

# A loop that goes on for longer than either of these is taken to be endless.
LOOP_STEPS = 2_000
LOOP_PROMPTS = 200


def push_reactions(game: Game) -> None:
    """Put the steps that have been queued on the stack, each with the chain that led to it."""
    state, reactions = game._state, game._reactions
    if state.chains:
        _cut_loops(game)
    else:  # whatever was known of loops is about a chain that is over
        game._looping, game._chain_ends = (), False
    for pending, chain in reversed(reactions):
        state.chains += ((len(state.stack), chain),)
        state.stack.append(pending)
    reactions.clear()


def _cut_loops(game: Game) -> None:
    """Drop the answers of the rules that would set each other off for ever, and say so once."""
    repeated = {chain[-1] for _, chain in game._reactions if chain[-1] in chain[:-1]}
    if repeated.difference(game._looping) and not (game._chain_ends or game._is_trying_loop):
        looping = _endless_loop(game)
        game._chain_ends = not looping
        if repeated.intersection(looping):  # or else that loop comes later, and is not this one
            game._looping += looping
            names = sorted({_name(game, link) for link in looping})
            game._announce(Event("loop_cut", what=" and ".join(names)))
    if looping := game._looping:
        game._reactions[:] = [each for each in game._reactions if each.chain[-1] not in looping]


def _endless_loop(game: Game) -> tuple[Link, ...]:
    """Play the present chain out on a copy. Returns the rules that keep it going, if any do."""
    trial, chance = game._with(game._state.copy(), game._history), Random(0)
    trial._reactions, trial._looping = game._reactions.copy(), game._looping
    trial._is_trying_loop = True
    first_height, _ = game._state.chains[0]
    trial._state.drop_steps_below(first_height)
    try:
        trial._resume()
        for _ in range(LOOP_PROMPTS):
            if trial.decision is None or trial.decision.menu:
                return ()
            trial.apply(chance.choice(trial.decision.actions))  # any way out will soon be taken
    except EndlessError:
        pass
    except MeeplugError:
        return ()  # the game itself will come to that failure, and report it
    chain = trial._state.chain
    # The game's own rules are never cut, since all else depends on them.
    rules = [link for link in chain if link.piece or link.plugin != game.rules.game]
    return tuple(link for link in dict.fromkeys(rules) if chain.count(link) > 1)


def _name(game: Game, link: Link) -> str:
    return game.rules.title(link.piece.partition("#")[0]) if link.piece else link.rule


@step
def proceed(game: Game, event: Event, amount: int | None = None) -> None:
    """A step that makes an intercepted change after all.

    Among the substitutes, it offers the change to the rules that have not had their chance at it.
    Anywhere else, as when the change was kept for a later round, no rule can intercept it.

    As the first of the substitutes, it takes effect at once. After another step or a prompt, the
    verb has already told its caller that nothing happened, so whatever that rule does only if the
    verb succeeds is not done. To delay all of a step, use `replace_step`.

    Args:
        event: What `intercept` was given. Unless this is the first step, it must be about a figure,
            tokens or a counter; for any other, wrap its step with `replace_step`.
        amount: How much to do, if not all of it.
    """
    game._is_proceeding = True
    try:
        _call_verb(game, event, event.amount if amount is None else amount)
    finally:
        game._is_proceeding = False


def passed_on(first: Step, event: Event, amounts: tuple[float, float] | None) -> Event | None:
    """Return what is left of a change, if a step does no more than pass it on within `amounts`."""
    if first.function is not proceed or first.args[0] != event:
        return None
    if (amount := first.args[1]) in (None, event.amount):
        return event
    if amounts is None or type(amount) is not int:
        return None
    least, most = amounts
    return evolve(event, amount=int(min(max(amount, least), most)))


def _call_verb(game: Game, event: Any, amount: int) -> None:
    who = {"by": event.seat, "cause": event.cause}
    match event.name:
        case "figure_placed":
            game.place(event.figure.kind, event.area, owner=event.owner, **who)
        case "figure_given":
            game.give_figure(event.figure, event.owner, **who)
        case "figure_moved":
            game.move(event.figure, event.area, **who)
        case "figure_removed":
            game.remove(event.figure, holder=event.what, **who)
        case "figure_wounded":
            game.wound(event.figure, amount, actor=event.actor, **who)
        case "tokens_placed":
            game.add_tokens(event.what, event.area, amount, owner=event.owner, **who)
        case "tokens_removed":
            game.remove_tokens(event.what, event.area, amount, owner=event.owner, **who)
        case "tokens_moved":
            game.move_tokens(event.what, event.origin, event.area, amount, owner=event.owner, **who)
        case "scored":
            game.score(event.seat, amount, event.what, area=event.area, cause=event.cause)
        case _:
            raise ValueError(f"proceed cannot redo '{event.name}', only a figure, token or score")
