"""Reading a query's arguments as people type them, by the annotations of its parameters."""

import functools
import typing
from collections.abc import Collection
from typing import Annotated, Any

from meeplug import Between, Board, Card, Figure, PackError, QuestionError, slug, unknown
from meeplug._internal import Source, Spec, boolean, number, quoted

from ..checks._types import hints_of, item_type, known_ids, mismatch, options_of

_ANY_NUMBER = Between(-(10**18), 10**18)


def typed_argument(game: Board, spec: Spec, name: str, value: Any) -> Any:
    """Return the value that a rule would give for one parameter of a query."""
    hint = hints_of(spec.base, guessing=True).get(name, Any)
    kinds = [_without_notes(option) for option in options_of(hint)]
    if value is None:
        if type(None) in kinds:
            return None
        needed = ", ".join(spec.parameters[1:])
        raise QuestionError(f"{spec.name} needs {needed}; {name} is missing")
    if Figure in kinds or Card in kinds:
        return piece_named(game, "figure" if Figure in kinds else "card", value, kinds)
    if item_type(hint) is not None:
        items = value.split(",") if isinstance(value, str) else value
        if isinstance(items, (list, tuple)) and item_type(hint) is int:
            return tuple(_parsed(item, f"{spec.name}: {name}", int) for item in items)
        if isinstance(items, (list, tuple)):
            ids = tuple(slug(item) if isinstance(item, str) else item for item in items)
            return _checked(game, name, ids, hint)
    elif bool in kinds or int in kinds:
        return _parsed(value, f"{spec.name}: {name}", bool if bool in kinds else int)
    elif str not in kinds:
        return value
    elif isinstance(value, str):
        is_id = name not in ("area", "origin", "seat") and typing.get_origin(hint) is Annotated
        return _checked(game, name, slug(value), hint) if is_id else _word(game, name, value)
    wanted = "text" if str in kinds else "a list"
    raise QuestionError(f"{spec.name}: {name}: expected {wanted}, not {quoted(value)}")


def _parsed(value: Any, place: str, kind: type) -> int:
    try:
        return boolean(value, place) if kind is bool else number(value, place, _ANY_NUMBER)
    except PackError as error:
        raise QuestionError(str(error)) from None


def _checked(game: Board, name: str, value: Any, hint: Any) -> Any:
    """Refuse an id that is not of the kind that its annotation names."""
    is_of_ids = any(typing.get_origin(each) is Annotated for each in (hint, item_type(hint)))
    if is_of_ids and (problem := mismatch(value, hint, functools.partial(known_ids, game))):
        raise QuestionError(f"{name}: {problem}")
    return value


def _without_notes(hint: Any) -> Any:
    return typing.get_args(hint)[0] if typing.get_origin(hint) is Annotated else hint


def _word(game: Board, name: str, value: str) -> str:
    known: Collection[str] = game.seats if name == "seat" else game.areas
    if name not in ("area", "origin", "seat") or value in known:
        return value
    if slug(value) not in known:
        raise QuestionError(unknown("seat" if name == "seat" else "area", value, known))
    return slug(value)


def piece_named(game: Board, what: str, value: Any, types: Collection[type]) -> Source:
    """A piece in play by its id, or else the first of that kind; `KIND in AREA` narrows it."""
    cards = [card for there in game.cards_by_area.values() for card in there]
    every: list[Source] = [*game.figures(), *cards]
    pieces = [piece for piece in every if type(piece) in types]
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
