"""Pieces, values and queries as a person knows them: by name and place, and never by id."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import evolve

from .._engine.actions import OPTIONAL, Action
from .._hooks.adjustments import Adjustment, AtLeast, AtMost, listed, shown
from .._hooks.answers import Answer, Cost, Refusal, pattern_of
from .._hooks.board import Board
from .._model.content import CounterKind
from .._model.pieces import Card, Figure, Source

if TYPE_CHECKING:
    from .._rules import Rules


def spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").strip()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def amount_of(rules: Rules, amount: int, counter: str) -> str:
    """Such as "1 Action" or "3 VP"."""
    entry = rules.content(CounterKind).get(counter)
    one = entry.singular if entry and abs(amount) == 1 else ""
    return f"{amount} {one or rules.title(counter)}"


def source_of(game: Board, name: str) -> Source | None:
    """The figure, card in play or seat's sheet with this id."""
    return (
        game.figure(name) or game.card(name) or (game.sheet(name) if name in game.seats else None)
    )


def piece_name(game: Board, piece: Source) -> str:
    """Such as "Bats in Nave", or "Khorne's upgrade Bloodthirster"."""
    title, name = game.rules.title, game.entry(piece).title
    if piece.area:
        return f"{name} in {title(piece.area)}"
    if isinstance(piece, Card) and piece.owner and piece.kind != "seat":
        return f"{title(piece.owner)}'s {spaced(piece.kind)} {name}"
    return name


def in_words(game: Board, value: Any) -> str:
    if isinstance(value, (list, tuple)):
        names = [in_words(game, item) for item in value]
        if not any(isinstance(item, int) for item in value):
            names = [name + f" ({n} of them)" * (n > 1) for name, n in Counter(names).items()]
        return ", ".join(names) or "nothing"
    if isinstance(value, (Figure, Card)):
        return piece_name(game, value)
    if isinstance(value, str):
        piece = source_of(game, value) if "#" in value else None
        return piece_name(game, piece) if piece else game.rules.titles.get(value, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, Refusal):
        return value.sentence
    if isinstance(value, Cost):
        return _cost_in_words(game, value)
    for field in ("label", "title", "reason"):
        if isinstance(text := getattr(value, field, None), str) and text:
            return text
    return shown(value)


def _cost_in_words(game: Board, cost: Cost) -> str:
    where = (
        f"{name} {'is' if among else 'is not'} {in_words(game, values) or 'left out'}"
        for name, among, values in pattern_of(cost)
    )
    return f"{cost.change} where {' and '.join(where) or 'anything is done'}"


def worded(game: Board, answer: Answer, before: Any) -> Answer:
    """An answer that can tell what it did to the value `before` it, and which piece gave it."""
    source = source_of(game, answer.source) if answer.source != answer.plugin else None
    piece = piece_name(game, source) if source else ""
    return evolve(answer, piece=piece, said=_said(game, answer.value, before))


def _said(game: Board, change: Any, before: Any) -> str:
    if not isinstance(change, Adjustment):
        return in_words(game, change)
    if type(before) is tuple and isinstance(change, AtLeast):
        return f"includes {in_words(game, change.value)}"
    if type(before) is tuple and isinstance(change, AtMost):
        kept = listed(change.value)
        dropped = [item for item in before if item not in kept]
        if kept and not dropped and all(item in before for item in kept):
            return f"keeps only {in_words(game, kept)}"
        return f"leaves out {in_words(game, dropped)}"
    return str(evolve(change, value=in_words(game, change.value)))


def query_title(game: Board, hook: str, parameters: Sequence[str], args: Sequence[Any]) -> str:
    """Such as "Khorne in Kislev: domination"."""
    given = {name: arg for name, arg in zip(parameters[1:], args[1:], strict=True) if arg != ""}
    words = {name: in_words(game, arg) for name, arg in given.items() if arg is not None}
    subject = " in ".join(words.pop(name) for name in ("figure", "seat", "area") if name in words)
    target = f" against {words.pop('target')}" if "target" in words else ""
    rest = f" ({', '.join(words.values())})" if words else ""
    query = f"{spaced(hook)}{target}{rest}"
    return f"{subject}: {query}" if subject else capital(query)


def action_title(rules: Rules, action: Action) -> str:
    """An action's text, with titles in place of its ids."""
    titles: Mapping[str, str] = {
        name: _field_title(rules, action.type.fields[name].type, value)
        for name, value in action.fields.items()
    }
    text = OPTIONAL.sub(lambda part: part[1] if action.fields[part[2]] else "", action.type.text)
    return capital(text.format_map(titles))


def _field_title(rules: Rules, kind: str, value: str) -> str:
    if kind in ("number", "nth") or not value:
        return value
    return rules.title(value, kind)
