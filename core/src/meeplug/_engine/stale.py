"""After an edit, a waiting prompt must not offer a piece that has gone."""

from __future__ import annotations

from typing import Any

from .._model.pieces import Card, Figure
from .._model.state import ALL, State
from .._model.steps import Step, replaced, values_in
from .actions import Action
from .prompts import waiting_question


def refresh_prompt(before: State, state: State) -> None:
    """Drop each option whose piece has left its place, unless a like one there can stand in."""
    if not state.stack or state.stack[-1].function is not waiting_question:
        return
    seat, prompt, options, always, area = state.stack[-1].args
    old, new = _places(before), _places(state)
    taken = {piece.id for action, steps in options for piece in _named(action, steps)}
    kept = []
    for action, steps in options:
        gone = [p for p in _named(action, steps) if _place(old, p) != _place(new, p)]
        for piece in gone[:1]:
            wanted = (_place(old, piece), piece.name, piece.owner)
            alike = [p for at, p in new.values() if (at, p.name, p.owner) == wanted]
            if other := next((p for p in alike if p.id not in taken), None):
                taken.add(other.id)
                steps, gone = _swapped(steps, piece, other), []
        if not gone and _has_tokens(state, action, area) >= _has_tokens(before, action, area):
            kept.append((action, steps))
    state.stack.pop()
    if kept:
        state.stack.append(waiting_question(seat, prompt, tuple(kept), always, area))


def _places(state: State) -> dict[str, tuple[Any, Figure | Card]]:
    places: list[tuple[Any, tuple[Figure | Card, ...]]] = [
        *state.figures.items(),
        *state.cards.items(),
        *state.piles.items(),
    ]
    return {piece.id: (place, piece) for place, pieces in places for piece in pieces}


def _place(places: dict[str, tuple[Any, Figure | Card]], piece: Figure | Card) -> Any:
    return places[piece.id][0] if piece.id in places else ALL


def _named(action: Action, steps: tuple[Step, ...]) -> list[Figure | Card]:
    pieces = [value for value in values_in(steps) if isinstance(value, (Figure, Card))]
    return [piece for piece in pieces if piece.name in action.fields.values()][:1]


def _swapped(steps: tuple[Step, ...], old: Figure | Card, new: Figure | Card) -> Any:
    return replaced(steps, lambda v: new if type(v) is type(old) and v.id == old.id else v)


def _has_tokens(state: State, action: Action, area: str | None) -> bool:
    """Whether each token that an action names lies where the action or the prompt says."""
    return all(
        state.tokens.get((action.fields[name], action.fields.get(field.at, area), ALL))
        for name, field in action.type.fields.items()
        if field.type == "token"
    )
