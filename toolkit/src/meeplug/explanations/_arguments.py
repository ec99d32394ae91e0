"""Reading a query's arguments as people type them, by the annotations of its parameters."""

from __future__ import annotations

import inspect
from typing import Any

from meeplug import Board, QuestionError, slug, unknown
from meeplug._internal import BOOLEANS, Spec, quoted


def typed_argument(game: Board, spec: Spec, name: str, value: Any) -> Any:
    annotation = str(inspect.signature(spec.base).parameters[name].annotation)
    if value is None:
        if "None" in annotation:
            return None
        raise QuestionError(
            f"{spec.name} needs {', '.join(spec.parameters[1:])}; {name} is missing"
        )
    if "Figure" in annotation and "Kind" not in annotation:
        return piece_named("figure", value, game.figures())
    if "Card" in annotation and "Kind" not in annotation:
        return piece_named("card", value, [c for a in (None, *game.areas) for c in game.cards(a)])
    if "tuple" in annotation:
        items = value.split(",") if isinstance(value, str) else value
        if isinstance(items, (list, tuple)):
            return tuple(slug(item) if isinstance(item, str) else item for item in items)
    elif "bool" in annotation:
        if str(value).lower() in BOOLEANS:
            return BOOLEANS[str(value).lower()]
    elif "int" in annotation:
        if str(value).removeprefix("-").isdecimal() and len(str(value)) < 20:
            return int(value)
    elif "str" not in annotation:
        return value
    elif isinstance(value, str):
        return _word(game, name, value)
    raise QuestionError(f"{spec.name}: {name} is of type {annotation}, not {quoted(value)}")


def _word(game: Board, name: str, value: str) -> str:
    known: Any = {"area": game.areas, "origin": game.areas, "seat": game.seats}.get(name)
    if known is None or value in known:
        return value
    if slug(value) not in known:
        raise QuestionError(unknown("seat" if name == "seat" else "area", value, known))
    return slug(value)


def piece_named(what: str, value: Any, pieces: Any) -> Any:
    """A piece by its id, or else the first of that kind; `KIND in AREA` narrows it."""
    wanted = str(getattr(value, "id", value))
    name, _, area = wanted.partition(" in ")
    for piece in pieces:
        if piece.id == wanted:
            return piece
    for piece in pieces:
        if piece.name == slug(name) and (not area or piece.area == slug(area)):
            return piece
    known = [*(piece.name for piece in pieces), *(piece.id for piece in pieces)]
    raise QuestionError(unknown(f"{what} in play", wanted, known))
