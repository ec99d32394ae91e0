"""A state as plain data, under stable ids. The digest hashes this, and a save stores it."""

import enum
import functools
import hashlib
import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import attrs

from .._model.content import Effect, Term
from .._model.errors import UnsavableError
from .._model.pieces import Card, Event, Figure
from .._model.state import ALL, State
from .._model.steps import Step
from .actions import Action
from .definitions import Definitions

PIECES: dict[str, type] = {"figure": Figure, "card": Card, "event": Event}


def plain_state(state: State, defined: Definitions) -> dict[str, Any]:
    """Turn a state into plain data. Defaults are left out, so that equal positions are equal."""
    slots = {}
    for kind, plugin in defined.slots.items():
        try:
            slots[plugin] = plain(state.slots[kind])
        except TypeError as error:
            raise UnsavableError(f"its state cannot be saved: {error}", plugin) from error
    areas = map(plain, state.areas.values())
    return {
        "seats": list(state.seats),
        "seed": str(state.seed),  # as text, since JavaScript would round so large a number
        "random": str(state.random.state),
        "round": state.round,
        "phase": state.phase,
        "turn-start": state.turn_start,
        "serial": state.serial,
        "decisions": state.decisions,
        "dice": plain(state.dice),
        "result": plain(state.result),
        "areas": [{key: value for key, value in a.items() if value is not None} for a in areas],
        "figures": [_shared_piece(figure) for figure in state.on_the_map()],
        "held": {by: list(map(_shared_piece, held)) for by, held in sorted(state.held.items())},
        "cards": [_shared_piece(card) for there in state.cards.values() for card in there],
        "tokens": _rows({key: count for key, count in state.tokens.items() if ALL not in key}),
        "counters": _rows(state.counters),
        "piles": _rows({key: list(map(_shared_piece, pile)) for key, pile in state.piles.items()}),
        "events": list(map(_shared_piece, state.events)),
        "stack": [plain_step(pending, defined) for pending in state.stack],
        "slots": slots,
    } | ({"hidden": list(map(_shared_piece, state.hidden.values()))} if state.hidden else {})


def checksum(data: Any) -> str:
    """Return a hash of plain data."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def _rows(table: Mapping[Any, Any]) -> list[list[Any]]:
    """Turn a table whose keys are tuples into sorted rows, without the empty ones."""
    return [[*key, table[key]] for key in sorted(table, key=str) if table[key]]


def plain_piece(piece: Any) -> dict[str, Any]:
    """Turn a figure, card or event into plain data, without the fields at their defaults."""
    data = {}
    for field in piece.__attrs_attrs__:
        if (value := getattr(piece, field.name)) != field.default:
            is_piece = type(value) in (Figure, Card)
            data[field.name] = plain_piece(value) if is_piece else plain(value)
    return data


# Cached, as few pieces change from one position to the next. So nothing may change what it gives.
_shared_piece = functools.lru_cache(maxsize=8192)(plain_piece)


def plain(value: Any) -> Any:
    """Turn a plugin's state, or a part of it, into plain data. Raises `TypeError` if it cannot."""
    if value is None or isinstance(value, (int, float, str, enum.Enum)):
        return plain(value.value) if isinstance(value, enum.Enum) else value
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(map(plain, value), key=json.dumps)
    if isinstance(value, dict) and all(type(plain(key)) in (str, int) for key in value):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, dict) and all(type(key) is tuple for key in value):
        return {json.dumps(plain(key)): plain(item) for key, item in value.items()}
    if attrs.has(type(value)) and not isinstance(value, (Step, Effect)):
        return {f.name: plain(getattr(value, f.name)) for f in attrs.fields(type(value))}
    raise TypeError(f"{value!r} is not a number, text, list, set, attrs class, or dict by those")


def plain_step(step: Step, defined: Definitions) -> dict[str, Any]:
    """Turn a step into plain data. Raises `UnsavableError` if a save could not bring it back."""
    if (plugin := defined.owners.get(step.function)) is None:
        problem = f"the step {step.name} is not defined at the top level of an enabled plugin"
        raise UnsavableError(problem, step.function.__module__)

    def argument(value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (str, int, bool, float):
            return value
        if kind is tuple:
            return list(map(argument, value))
        if kind is Step:
            return plain_step(value, defined)
        if kind is Action:
            name = defined.ids.get(value.type, value.type.text)
            return {"action": name, "values": list(value.fields.values())}
        if isinstance(value, Effect):
            return {"effect": as_written(value, defined.ids)}
        if kind in PIECES.values():
            return {kind.__name__.lower(): plain_piece(value)}
        problem = f"an argument of type {kind.__name__} cannot be saved; give ids and tuples"
        raise UnsavableError(problem, plugin, f"step '{step.name}'")

    arguments = {name: argument(value) for name, value in step.arguments.items()}
    return {"step": defined.ids.get(step.function, f"{plugin}:{step.name}"), "arguments": arguments}


def as_written(value: Any, ids: Mapping[Any, str] = MappingProxyType({})) -> Any:
    """Turn content or an effect into what a data file would say. Defaults are left out."""
    if isinstance(value, (list, tuple)):
        return [as_written(item, ids) for item in value]
    if isinstance(value, Mapping):
        return {str(key): as_written(item, ids) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    data = {"effect": ids.get(type(value), value.id)} if isinstance(value, Effect) else {}
    for field in attrs.fields(type(value)):
        if not _is_default(item := getattr(value, field.name), field.default, value):
            data[field.name.rstrip("_").replace("_", "-")] = as_written(item, ids)
    return data


def _is_default(value: Any, default: Any, holder: Any) -> bool:
    if hasattr(default, "takes_self"):  # an `attrs.Factory`
        default = default.factory(holder) if default.takes_self else default.factory()
    if isinstance(default, Term) and isinstance(value, type(default)):  # a game's, for a library's
        fields = attrs.fields(type(default))
        default = type(value)(**{each.alias: getattr(default, each.name) for each in fields})
    return bool(value == default)
