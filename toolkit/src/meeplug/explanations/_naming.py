"""Pieces, values and queries as a person knows them: by name and place, and never by id."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from meeplug import (
    Action,
    Adjustment,
    Answer,
    AtLeast,
    AtMost,
    Board,
    Card,
    Cost,
    Figure,
    Refusal,
    Rules,
    Transform,
)
from meeplug._internal import Source, listed, piece_name, shown


def spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").strip()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def source_of(game: Board, name: str) -> Source | None:
    """The figure, card in play or seat's sheet with this id."""
    return (
        game.figure(name) or game.card(name) or (game.sheet(name) if name in game.seats else None)
    )


def in_words(game: Board, value: Any) -> str:
    if isinstance(value, (list, tuple)):
        names = [in_words(game, item) for item in value]
        if not any(isinstance(item, int) for item in value):
            names = [
                name + (f" ({n} of them)" if n > 1 else "") for name, n in Counter(names).items()
            ]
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
        return value.describe(lambda values: in_words(game, values) or "left out")
    for field in ("label", "title", "reason"):
        if isinstance(text := getattr(value, field, None), str) and text:
            return text
    return shown(value)


def worded(game: Board, answer: Answer, before: Any) -> Answer:
    """Return an answer that can tell what it did to the value `before` it."""
    # Without its giver, which holds a function, so that an explanation can be pickled.
    return evolve(answer, giver=None, words=_said(game, answer.value, before))


def _said(game: Board, change: Any, before: Any) -> str:
    if not isinstance(change, Adjustment):
        return in_words(game, change)
    if isinstance(change, Transform):
        return f"changes it to {in_words(game, change.apply(before))}"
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
    return capital(action.type._syntax.word(titles))


def _field_title(rules: Rules, kind: str, value: str) -> str:
    if kind in ("number", "nth") or not value:
        return value
    return rules.title(value, kind)
