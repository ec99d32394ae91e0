"""A state as JSON-ready data, under stable ids. The digest hashes it, and a save stores it."""

from __future__ import annotations

import enum
import hashlib
import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import attrs

from .._engine.actions import Action
from .._engine.definitions import Definitions
from .._model.content import Effect, Term
from .._model.errors import PluginError
from .._model.pieces import Card, Event, Figure
from .._model.state import ALL, State
from .._model.steps import Step

PIECES: dict[str, type] = {"figure": Figure, "card": Card, "event": Event}


def plain_state(state: State, defined: Definitions) -> dict[str, Any]:
    """Whatever is empty, zero or at its default is left out, so equal positions are equal here."""
    slots = {}
    for kind, plugin in defined.slots.items():
        try:
            slots[plugin] = plain(state.slots[kind])
        except TypeError as error:
            raise PluginError(f"its state cannot be saved: {error}", plugin) from error
    return {
        "seats": list(state.seats),
        "seed": str(state.seed),
        "random": str(state.random.state),
        "round": state.round,
        "phase": state.phase,
        "turn-start": state.turn_start,
        "serial": state.serial,
        "decisions": state.decisions,
        "dice": None if state.dice is None else list(state.dice),
        "result": plain(state.result),
        "areas": [
            {k: v for k, v in plain(a).items() if v is not None} for a in state.areas.values()
        ],
        "figures": [piece(figure) for there in state.figures.values() for figure in there],
        "held": {holder: list(map(piece, kept)) for holder, kept in sorted(state.held.items())},
        "cards": [piece(card) for there in state.cards.values() for card in there],
        "tokens": _rows({key: count for key, count in state.tokens.items() if ALL not in key}),
        "counters": _rows(state.counters),
        "piles": _rows({key: list(map(piece, cards)) for key, cards in state.piles.items()}),
        "events": list(map(piece, state.events)),
        "stack": [plain_argument(pending, defined, pending) for pending in state.stack],
        "slots": slots,
    }


def checksum(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def _rows(table: Mapping[Any, Any]) -> list[list[Any]]:
    return [[*key, table[key]] for key in sorted(table, key=str) if table[key]]


def piece(thing: Any) -> dict[str, Any]:
    data = {}
    for field in thing.__attrs_attrs__:
        value = getattr(thing, field.name)
        if value != field.default:
            kind = type(value)
            data[field.name] = (
                list(value) if kind is tuple else piece(value) if kind in (Figure, Card) else value
            )
    return data


def plain(value: Any) -> Any:
    if value is None or isinstance(value, (int, float, str)):
        return value.value if isinstance(value, enum.Enum) else value
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(map(plain, value), key=json.dumps)
    if isinstance(value, dict) and all(type(key) in (str, int) for key in value):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, dict) and all(type(key) is tuple for key in value):
        return {json.dumps(plain(key)): plain(item) for key, item in value.items()}
    if attrs.has(type(value)) and not isinstance(value, (Step, Effect)):
        return {f.name: plain(getattr(value, f.name)) for f in attrs.fields(type(value))}
    raise TypeError(f"{value!r} is not a number, text, list, set, attrs class, or dict by those")


def as_written(value: Any, ids: Mapping[Any, str] = MappingProxyType({})) -> Any:
    """Content or an effect, as a data file would give it. Defaults are left out."""
    if isinstance(value, (list, tuple)):
        return [as_written(item, ids) for item in value]
    if isinstance(value, Mapping):
        return {str(key): as_written(item, ids) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    data = {"effect": ids.get(type(value), value.id)} if isinstance(value, Effect) else {}
    for field in attrs.fields(type(value)):
        default: Any = field.default
        if hasattr(default, "takes_self"):
            default = default.factory(value) if default.takes_self else default.factory()
        if not _is_default(getattr(value, field.name), default):
            data[field.name.rstrip("_").replace("_", "-")] = as_written(
                getattr(value, field.name), ids
            )
    return data


def _is_default(value: Any, default: Any) -> bool:
    if isinstance(default, Term) and isinstance(value, type(default)):  # a game's, for a library's
        default = type(value)(
            **{f.alias: getattr(default, f.name) for f in attrs.fields(type(default))}
        )
    return bool(value == default)


def plain_argument(value: Any, defined: Definitions, within: Step) -> Any:
    kind = type(value)
    if kind is Step:
        if value.function not in defined.owners:
            problem = f"the step {value.name} is not defined at the top level of an enabled plugin"
            raise PluginError(problem, value.function.__module__)
        arguments = {
            name: plain_argument(arg, defined, value) for name, arg in value.arguments.items()
        }
        name = defined.ids.get(value.function) or f"{defined.owners[value.function]}:{value.name}"
        return {"step": name, "arguments": arguments}
    if kind is Action:
        return {
            "action": defined.ids.get(value.type, value.type.text),
            "values": list(value.fields.values()),
        }
    if value is None or kind in (str, int, bool, float):
        return value
    if kind is tuple:
        return [plain_argument(item, defined, within) for item in value]
    if isinstance(value, Effect):
        return {"effect": as_written(value, defined.ids)}
    if kind in PIECES.values():
        return {kind.__name__.lower(): piece(value)}
    problem = f"an argument of type {kind.__name__} cannot be saved; give ids and tuples"
    raise PluginError(problem, defined.owners.get(within.function, ""), f"step '{within.name}'")
