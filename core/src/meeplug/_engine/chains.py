"""Chains of rules: ordering their steps, cutting short a loop, and letting a change land at last.

A rule may set itself off, as a plague does that spreads until it has nowhere to go. So a loop is
first tried on a copy of the game, and is cut only if it does not end there.
"""

from __future__ import annotations  # else `inspect.signature` fails on the late names

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve

from .._hooks.board import Board
from .._model.chance import Random
from .._model.errors import EndlessError, MeeplugError
from .._model.pieces import Event
from .._model.state import Chain, Link
from .._model.steps import Step, Steps, step
from ..hookspecs import orders_triggers
from .prompts import number

if TYPE_CHECKING:
    from .._game import Game

# A loop that goes on for longer than either of these is taken to be endless.
LOOP_STEPS = 2_000
LOOP_PROMPTS = 200


class Reaction(NamedTuple):
    """A step that a rule has answered with. That rule is the last link of its chain."""

    step: Step
    chain: Chain


Trigger = tuple[tuple[str, ...], tuple[Step, ...]]  # the fields of a `Link`, and that rule's steps


def in_chosen_order(
    game: Board, reactions: list[Reaction], owners: Sequence[str | None]
) -> list[Reaction]:
    """Put one step in the place of the answers of each seat that `orders_triggers`."""
    for seat in dict.fromkeys(filter(None, owners)):
        own = [each for each, owner in zip(reactions, owners, strict=True) if owner == seat]
        links = dict.fromkeys(chain[-1] for _, chain in own)
        if len({_name(game, link) for link in links}) > 1 and orders_triggers(game, seat):
            triggers = [(tuple(link), tuple(s for s, c in own if c[-1] == link)) for link in links]
            first, (*chain, link) = owners.index(seat), own[0].chain
            ours = Link(link.hook, game.rules.game, "", "Order of triggers", "")
            reactions[first] = Reaction(order_triggers(seat, tuple(triggers)), (*chain, ours))
            kept = [n for n, owner in enumerate(owners) if owner != seat or n == first]
            reactions, owners = [reactions[n] for n in kept], [owners[n] for n in kept]
    return reactions


@step
def order_triggers(game: Game, seat: str, triggers: tuple[Trigger, ...]) -> Steps:
    """Ask a seat which of its triggers comes next, until one is left."""

    def first(place: int) -> Steps:
        rest = triggers[: place - 1] + triggers[place:]
        return [run_trigger(*triggers[place - 1]), *([order_triggers(seat, rest)] if rest else [])]

    names = [f"{n}: {_name(game, Link(*link))}." for n, (link, _) in enumerate(triggers, 1)]
    prompt = f"Which comes next? {' '.join(names)}"
    return number(seat, prompt, range(1, len(names) + 1), first) if len(names) > 1 else first(1)


@step
def run_trigger(game: Game, link: tuple[str, ...], steps: tuple[Step, ...]) -> None:
    """Run a rule's answer to an event, with that rule in its chain."""
    game._reactions += [Reaction(each, (*game._state.chain, Link(*link))) for each in steps]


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


def _name(game: Board, link: Link) -> str:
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
