"""Dealing again all that a seat cannot see."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._engine import loop
from .._engine.prompts import waiting_question
from .._engine.sealed import unseal
from .._engine.verbs import engine_of
from .._model.chance import Random
from .._model.errors import FAILURES, blame
from .._model.pieces import Card
from .._model.steps import Step, values_in
from .hidden_cards import dealt_cards
from .hidden_state import hide_state
from .reasking import reasked

if TYPE_CHECKING:
    from .._game import Game

_PLAIN = frozenset({str, int, bool, type(None)})


def redealt(game: Game, viewer: str | None, seed: int) -> Game:
    """Deal again, in this very game, all that the viewer cannot see."""
    engine = engine_of(game)
    state, decision, game.extras = engine.state, engine.decision, {}
    state.seed, state.random, state.dice = seed, Random.derived("redeal", seed), None
    own = decision is not None and decision.seat == viewer
    shown = {card.id for card in _offered_cards(state.stack[-1])} if own else set()

    swaps = dealt_cards(game, viewer, shown)
    for key, pile in state.piles.items():
        state.piles[key] = tuple([swaps.get(card.id, card) for card in pile])
    for place, pending in enumerate(state.stack):
        if not _PLAIN.issuperset(map(type, pending.args)):
            pending = reasked(game, _swapped(pending, swaps), viewer)
            state.stack[place] = _resealed(pending, viewer, state.random)

    engine.running = True
    for kind, plugin in engine.rulebook.definitions.slots.items():
        slot = state.slots[kind]
        if hasattr(slot, "redeal"):
            try:
                slot.redeal(game, viewer)
            except FAILURES as error:
                blame(error, plugin, "its state's redeal")
    engine.running = False
    hide_state(game, viewer)
    if not own:
        engine.decision = loop.decision_at(game, engine)
    engine.restart_history(None, viewer)
    return game


def _resealed(pending: Step, viewer: str | None, chance: Random) -> Step:
    """Another seat's secret choice becomes any of those that it had."""
    if pending.function is not unseal:
        return pending
    prompts, chosen = pending.args
    guessed = [
        steps if prompt.args[0] == viewer else chance.choice(prompt.args[2])[1]
        for prompt, steps in zip(prompts, chosen, strict=False)
    ]
    return Step(unseal, (prompts, tuple(guessed)))


def _offered_cards(waiting: Step) -> Iterator[Card]:
    """A seat has seen the cards that a prompt names to it, even in a hidden pile."""
    if waiting.function is waiting_question:
        for action, steps in waiting.args[2]:
            yield from (card for card in _cards_in(steps) if card.name in action.fields.values())


def _cards_in(steps: Any) -> Iterator[Card]:
    return (value for value in values_in(steps) if type(value) is Card)


def _swapped(value: Any, swaps: Mapping[str, Card]) -> Any:
    kind = type(value)
    if kind is Card:
        return swaps.get(value.id, value)
    if kind is tuple:
        return tuple([_swapped(item, swaps) for item in value])
    if kind is not Step:
        return value
    args = _swapped(value.args, swaps)
    if value.function is waiting_question:
        options: dict[Any, Any] = {}
        for (action, old), (_, steps) in zip(value.args[2], args[2], strict=True):
            names = {a.name: b.name for a, b in zip(_cards_in(old), _cards_in(steps), strict=True)}
            values = [
                names.get(text, text) if action.type.fields[name].type == "card" else text
                for name, text in action.fields.items()
            ]
            options.setdefault(action.type.make(*values), steps)
        args = (*args[:2], tuple(options.items()), *args[3:])
    return Step(value.function, args)
