"""A state as JSON-ready data, under stable ids. The digest hashes it, and a save stores it."""

from __future__ import annotations

import enum
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs

from .actions import Action
from .content import Effect
from .errors import PluginError
from .pieces import Card, Event, Figure
from .state import ALL, State
from .steps import Step

if TYPE_CHECKING:
    from .registry import Registry

PIECES: dict[str, type] = {"figure": Figure, "card": Card, "event": Event}


def plain_state(state: State, registry: Registry) -> dict[str, Any]:
    """Whatever is empty, zero or at its default is left out, so equal positions are equal here."""
    slots = {}
    for plugin, slot in state.slots.items():
        try:
            slots[plugin] = _plain(slot)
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
        "result": _plain(state.result),
        "areas": [_plain(area) for area in state.areas.values()],
        "figures": [piece(figure) for there in state.figures.values() for figure in there],
        "held": {holder: list(map(piece, kept)) for holder, kept in sorted(state.held.items())},
        "cards": [piece(card) for there in state.cards.values() for card in there],
        "tokens": _rows({key: count for key, count in state.tokens.items() if ALL not in key}),
        "counters": _rows(state.counters),
        "piles": _rows({key: list(map(piece, cards)) for key, cards in state.piles.items()}),
        "events": list(map(piece, state.events)),
        "stack": [_argument(pending, registry, pending) for pending in state.stack],
        "slots": slots,
    }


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


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, (int, float, str)):
        return value.value if isinstance(value, enum.Enum) else value
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(map(_plain, value), key=json.dumps)
    if isinstance(value, dict) and all(type(key) in (str, int) for key in value):
        return {str(key): _plain(item) for key, item in value.items()}
    if attrs.has(type(value)) and not isinstance(value, (Step, Effect)):
        return {f.name: _plain(getattr(value, f.name)) for f in attrs.fields(type(value))}
    raise TypeError(f"{value!r} is not a number, text, list, set, attrs class, or dict by text")


def as_written(value: Any) -> Any:
    """Content or an effect, as a data file would give it. Defaults are left out."""
    if isinstance(value, (list, tuple)):
        return [as_written(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): as_written(item) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    data = {"effect": value.id} if isinstance(value, Effect) else {}
    for field in attrs.fields(type(value)):
        default = field.default
        default = default.factory() if isinstance(default, attrs.Factory) else default  # type: ignore[arg-type]
        if getattr(value, field.name) != default:
            data[field.name.rstrip("_").replace("_", "-")] = as_written(getattr(value, field.name))
    return data


def _argument(value: Any, registry: Registry, within: Step) -> Any:
    kind = type(value)
    if kind is Step:
        if value._type not in registry.owners:
            problem = f"the step {value.name} is not defined at the top level of an enabled plugin"
            raise PluginError(problem, value._type.__module__)
        arguments = {name: _argument(arg, registry, value) for name, arg in value.arguments.items()}
        return {"step": f"{registry.owners[value._type]}:{value.name}", "arguments": arguments}
    if kind is Action:
        return {"action": value.type.text, "values": list(value.fields.values())}
    if value is None or kind in (str, int, bool, float):
        return value
    if kind is tuple:
        return [_argument(item, registry, within) for item in value]
    if isinstance(value, Effect):
        return {"effect": as_written(value)}
    if kind in PIECES.values():
        return {kind.__name__.lower(): piece(value)}
    problem = f"an argument of type {kind.__name__} cannot be saved; give ids and tuples"
    raise PluginError(problem, registry.owners.get(within._type, ""), f"step '{within.name}'")
