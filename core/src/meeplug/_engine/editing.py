"""After an edit, a waiting prompt must not offer a piece that has gone."""

from __future__ import annotations

from typing import Any

from .._model.pieces import Card, Figure, Source
from .._model.state import ALL, State
from .._model.steps import Step, replaced, values_in
from .actions import Action
from .prompts import question_in


def refresh_prompt(before: State, state: State) -> None:
    """Drop each option whose piece has left its place, unless a like one there can stand in."""
    if not state.stack or (question := question_in(state.stack[-1])) is None:
        return
    was_at = {piece.id: place for place, piece in _pieces(before)}
    is_at = {piece.id: place for place, piece in _pieces(state)}
    offered = {p.id for option in question.options if (p := piece_named_by(*option))}
    kept = []
    for action, steps in question.options:
        piece = piece_named_by(action, steps)
        if piece and was_at.get(piece.id, ALL) != is_at.get(piece.id, ALL):
            wanted = (was_at.get(piece.id, ALL), piece.name, piece.owner)
            alike = [p for place, p in _pieces(state) if (place, p.name, p.owner) == wanted]
            if (other := next((p for p in alike if p.id not in offered), None)) is None:
                continue
            offered.add(other.id)
            steps = _swapped(steps, piece, other)
        if _has_tokens(state, action, question.area) >= _has_tokens(before, action, question.area):
            kept.append((action, steps))
    state.stack[-1:] = [question.step(options=tuple(kept))] if kept else []


def piece_named_by(action: Action, steps: tuple[Step, ...]) -> Source | None:
    """Return the figure or card among an option's steps that its action names, if any."""
    pieces = [value for value in values_in(steps) if isinstance(value, (Figure, Card))]
    return next((piece for piece in pieces if piece.name in action.fields.values()), None)


def _pieces(state: State) -> list[tuple[Any, Source]]:
    """List every figure and card, each with its area or pile."""
    places: list[Any] = [*state.figures.items(), *state.cards.items(), *state.piles.items()]
    return [(place, piece) for place, pieces in places for piece in pieces]


def _swapped(steps: tuple[Step, ...], old: Source, new: Source) -> Any:
    return replaced(steps, lambda v: new if type(v) is type(old) and v.id == old.id else v)


def _has_tokens(state: State, action: Action, area: str | None) -> bool:
    """Tell whether each token that an action names lies where the action or the prompt says."""
    return all(
        state.tokens.get((action.fields[name], action.fields.get(field.at, area), ALL))
        for name, field in action.type.fields.items()
        if field.type == "token"
    )
