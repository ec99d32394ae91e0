"""Dealing again all that a seat cannot see."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from meeplug import Card, Game, Random, Step
from meeplug._internal import blaming, loop, question_in, unseal, values_in

from ._hidden_cards import dealt_cards, traces_after
from ._hidden_state import hide_state
from ._reasking import reasked, with_cards_renamed

_PLAIN = frozenset({str, int, bool, type(None)})


def redeal(game: Game, viewer: str | None, seed: int) -> None:
    """Deal again, in this very game, all that the viewer cannot see."""
    state, decision, game.extras = game._state, game.decision, {}
    # An older save may have counters that are not declared, and so were never shown.
    declared = game.rules._declared
    state.counters = {
        key: n for key, n in state.counters.items() if ("counter", key[1]) in declared
    }
    state.seed, state.random, state.dice = seed, Random.derived("redeal", seed), None
    own = decision is not None and decision.seat == viewer
    shown = {card.id for card in _offered_cards(state.stack[-1])} if own else set()

    swaps, laid = dealt_cards(game, viewer, shown), state.face_down()
    # Other viewers' traces would tell where the cards really were.
    traces = traces_after(game, viewer, swaps)
    state.traces = {viewer: traces} if traces else {}
    for key, pile in state.piles.items():
        state.piles[key] = tuple([swaps.get(card.id, card) for card in pile])
    for piece in state.hidden.values():
        if not game.shares_secrets(viewer, piece.seat):
            game._set_hidden(piece, evolve(piece, area=state.random.choice(piece.could_be_in)))
    for name in {card.name for _, card in (*laid, *state.face_down())}:
        game._dispatcher.forget(name)
    for place, pending in enumerate(state.stack):
        if not _PLAIN.issuperset(map(type, pending.args)):
            state.stack[place] = reasked(game, _swapped(pending, swaps), viewer)

    game._is_running = True
    for kind, plugin in game.rules._definitions.slots.items():
        if hasattr(kind, "redeal"):
            with blaming("its state's redeal", plugin):
                state.slots[kind].redeal(game, viewer)
    game._is_running = False
    hide_state(game, viewer)
    state.stack[:] = [
        _resealed(game, s, viewer) if s.function is unseal else s for s in state.stack
    ]
    if not own:
        game._decision = loop.current_decision(game)
    game._history = game._history.restarted(state, None, viewer)


def _resealed(game: Game, pending: Step, viewer: str | None) -> Step:
    """Another seat's secret choice becomes any of those that it had."""
    (prompts, chosen), chance, guessed = pending.args, game._state.random, []
    for prompt, steps in zip(prompts, chosen, strict=False):
        if prompt.arguments["seat"] == viewer:
            guessed.append(steps)
        elif question := question_in(prompt):
            guessed.append(chance.choice(question.options)[1])
        else:
            turn = game.rules._menus.turn(game, *prompt.args)
            guessed.append((loop.secret_action(game, turn, chance.choice(turn.actions)),))
    return Step(unseal, (prompts, tuple(guessed)))


def _offered_cards(waiting: Step) -> Iterator[Card]:
    """A seat has seen the cards that a prompt names to it, even in a hidden pile."""
    for action, steps in question.options if (question := question_in(waiting)) else ():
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
    if (question := question_in(value)) is None:
        return Step(value.function, _swapped(value.args, swaps))
    options: dict[Any, Any] = {}
    for action, old in question.options:
        names = {card.name: swaps.get(card.id, card).name for card in reversed([*_cards_in(old)])}
        options.setdefault(with_cards_renamed(action, names), _swapped(old, swaps))
    return question.step(options=tuple(options.items()))
