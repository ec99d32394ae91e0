"""Putting the steps that answer events on the stack, and cutting short a loop of triggers.

A rule may set itself off, as a plague does that spreads until it has nowhere to go. So a loop is
first tried on a copy of the game, and is cut only if it does not end there.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._model.chance import Random
from .._model.errors import EndlessError, MeeplugError
from .._model.pieces import Event
from .._model.state import Link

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
    for step, chain in reversed(reactions):
        state.chains += ((len(state.stack), chain),)
        state.stack.append(step)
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
