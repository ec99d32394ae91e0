"""A state as a save holds it, and rebuilding one against the rules that are installed now."""

import contextlib
import functools
import json
import typing
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

import attrs

from .._engine.phases import end_phase, run_phase, seat_part
from .._engine.prompts import waiting_turn
from .._engine.serialize import PIECES, checksum, plain, plain_state
from .._hooks.board import BOX
from .._model.chance import Random
from .._model.content import Effect
from .._model.errors import Place, SaveError, UnsavableError, blaming
from .._model.marks import unaliased
from .._model.names import unknown
from .._model.pieces import Area, Card, Event, Figure, Hidden, Result, content_key
from .._model.state import FACE_DOWN, Link, State, Trace
from .._model.steps import steps_in
from .._packs.reader import Reader
from .._plugins.manifest import Manifest
from .._rules import Rules

if TYPE_CHECKING:
    import cattrs


# What reading damaged data may raise.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
_EXACT = "$exact"  # holds a field that plain JSON and its annotation would not give back
_OBJECT = "$object"  # holds a value whose class only the annotation can give
_CONTAINERS: dict[str, Any] = {"$dict": dict, "$tuple": tuple, "$set": set, "$frozenset": frozenset}


def stored_state(state: State, rules: Rules) -> dict[str, Any]:
    """Turn a state into plain data, with each plugin's own state in its exact form."""
    data = plain_state(state, rules._definitions)
    for kind, plugin in rules._definitions.slots.items():
        data["slots"][plugin] = plain_slot(state.slots[kind], plugin)
    traces = [
        [viewer, {name: [sorted(t.lots), sorted(t.admits), t.moment] for name, t in cards.items()}]
        for viewer, cards in state.traces.items()
    ]
    extras = {"chains": plain(state.chains), "traces": traces}
    return data | {name: value for name, value in extras.items() if value}


def digest_of(stored: Mapping[str, Any]) -> str:
    """Return the hash of a stored state. Like `Game.digest`, it leaves out chains and traces."""
    return checksum({key: stored[key] for key in stored if key not in ("chains", "traces")})


def _known(what: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        problem = f"the installed rules lack something in it: {unknown(what, name, known)}"
        raise SaveError(f"{problem.rstrip('?')}. Install the plugin versions that it names")


def state_from(data: dict[str, Any], rules: Rules, versions: Mapping[str, str]) -> State:
    """Rebuild a state. `versions` are those of the plugins that wrote it."""
    slots: dict[type, Any] = {}
    for name, manifest in rules.plugins.items():
        slot = migrated_slot(data["slots"].get(name, {}), manifest, versions[name])
        if manifest.state:
            slots[manifest.state] = slot
    state = State(tuple(data["seats"]), int(data["seed"]), Random(int(data["random"])), slots)
    for seat in state.seats:
        _known("seat", seat, rules.seats)
    state.lay_out({area.id: area for area in structured(data["areas"], list[Area])})
    for figure in structured(data["figures"], list[Figure]):
        state.figures[figure.area] += (figure,)
    state.held = structured(dict(sorted(data["held"].items())), dict[str, tuple[Figure, ...]])
    state.hidden = {piece.id: piece for piece in structured(data.get("hidden", []), list[Hidden])}
    unseen = [each.piece for each in state.hidden.values()]
    for piece in chain(*state.figures.values(), *state.held.values(), unseen):
        sort, kind = content_key(piece)
        _known(sort, kind, rules.content(sort))
        if sort == "figure":
            state.in_use[kind] = state.in_use.get(kind, 0) + 1
    for card in structured(data["cards"], list[Card]):
        state.cards[card.area] += (card,)
    for pile, holder, cards in data["piles"]:
        state.piles[pile, holder] = tuple(structured(cards, list[Card]))
    for card in chain(*state.cards.values(), *state.piles.values()):
        _known(card.kind, card.name, rules.content(card.kind))
    for kind, area, owner, count in data["tokens"]:
        _known("token", kind, rules.content("token"))
        state.add_tokens(kind, area, owner, int(count))
    state.counters = {(seat, name): int(count) for seat, name, count in data["counters"]}
    state.events = structured(data["events"], list[Event])
    state.stack = [argument_from(pending, rules) for pending in data["stack"]]
    for height, links in data.get("chains", ()):
        state.chains += ((int(height), tuple(Link(*link) for link in links)),)
    for viewer, cards in data.get("traces", ()):
        traces = {name: Trace(frozenset(a), frozenset(b), at) for name, (a, b, at) in cards.items()}
        state.traces = {**state.traces, viewer: traces}
    state.round, state.phase = int(data["round"]), str(data["phase"])
    state.turn_start, state.serial = int(data["turn-start"]), int(data["serial"])
    state.decisions = int(data["decisions"])
    state.dice = None if data["dice"] is None else tuple(data["dice"])
    state.result = None if data["result"] is None else structured(data["result"], Result)
    return state


def argument_from(data: Any, rules: Rules) -> Any:
    """Rebuild a step, or one of its arguments."""
    defined = rules._definitions
    if isinstance(data, list):
        return tuple(argument_from(item, rules) for item in data)
    if not isinstance(data, dict):
        return data
    if "step" in data:
        _known("step", data["step"], defined.steps)
        maker = defined.steps[data["step"]]
        arguments = {name: argument_from(value, rules) for name, value in data["arguments"].items()}
        return maker(**arguments)
    if "action" in data:
        _known("action", data["action"], defined.actions)
        return defined.actions[data["action"]].make(*data["values"])
    if "effect" in data:
        effects = defined.effects_for(list(rules.plugins)[1:])
        return Reader(defined, effects).read(data["effect"], Effect, Place("an effect"))
    ((tag, fields),) = data.items()
    return structured(fields, PIECES[tag])


# A few ids are always undeclared, such as a host's own areas. So a save lists those that it was
# written with. Any other has been renamed or removed since, and the game would go on wrongly.


def undeclared(state: State, rules: Rules) -> dict[str, str]:
    """Return what is wrong with each id that the rules lack, under a key such as `counter vp`."""
    found = {}
    tables: dict[str, Collection[str]] = {"area": rules.all_areas, "phase": rules.phases}
    tables["menu"] = rules._menus.by_name
    for kind, name in _names(state):
        known = tables.get(kind) or rules.content(kind)
        if name not in known and (kind, name) not in rules._declared:
            found[f"{kind} {name}"] = unknown(kind, name, known).rstrip("?")
    cards = chain(*state.cards.values(), *state.piles.values())
    pieces = {*map(content_key, cards), *map(content_key, state.on_the_map())}
    for kind, records in rules._records.items():
        for name in (each.written_id for each in records.values() if each.written_id):
            if (kind, name) in pieces:
                found[f"{kind} {name}"] = f"a pack's {kind} '{name}' now has a stranger's namesake"
    return found


def check_declared(state: State, rules: Rules, allowed: Collection[str]) -> None:
    """Raise `SaveError` for any id that the rules do not declare, but for those `allowed`."""
    for key, problem in undeclared(state, rules).items():
        if key not in allowed:
            advice = "Undo that edit, or start a new game"
            raise SaveError(f"its rules have been edited since: {problem}. {advice}")


def _names(state: State) -> Iterator[tuple[str, str]]:
    yield from (("area", name) for name in state.areas)
    yield from (("counter", name) for (_, name), count in state.counters.items() if count)
    piles = {name for (name, _), cards in state.piles.items() if cards}
    yield from (("pile", name) for name in sorted(piles - {BOX, FACE_DOWN}))
    marked: list[Area | Figure] = [*state.areas.values(), *state.on_the_map()]
    yield from (("mark", mark) for each in marked for mark in each.marks)
    for step in steps_in(tuple(state.stack)):
        if step.function is waiting_turn:
            yield "menu", step.arguments["menu"]
        elif step.function in (run_phase, seat_part, end_phase):
            yield "phase", step.arguments["phase"]


# A plugin's own state is written and read so that it comes back exactly as it was.


def plain_slot(slot: Any, plugin: str) -> dict[str, Any]:
    """Turn a plugin's state into plain data. Raises `PluginError` if it would not come back."""
    return {f.name: _plain_field(slot, f.name, plugin) for f in attrs.fields(type(slot))}


def _plain_field(slot: Any, name: str, plugin: str) -> Any:
    """Write a field as plain JSON if that reads back exactly, and otherwise with tags."""
    value = getattr(slot, name)
    with contextlib.suppress(*DAMAGE):
        exact = _tagged(value)
        for stored in (plain(value), {_EXACT: exact}):
            rewritten = json.loads(json.dumps(stored, sort_keys=True))  # as any JSON tool may
            with contextlib.suppress(*DAMAGE, NameError):
                if _tagged(field_from(type(slot), name, rewritten)) == exact:
                    return stored
    problem = f"its state cannot be saved: the field '{name}' would not come back as it is"
    raise UnsavableError(f"{problem}; import its classes, and annotate it with them", plugin)


def _tagged(value: Any) -> Any:
    """Write JSON that tells tuples, sets and lists apart, and keeps a dict's keys and order."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is list:
        return list(map(_tagged, value))
    if kind is tuple:
        return {"$tuple": list(map(_tagged, value))}
    if kind in (set, frozenset):
        return {f"${kind.__name__}": sorted(map(_tagged, value), key=json.dumps)}
    if kind is dict:
        return {"$dict": [[_tagged(key), _tagged(item)] for key, item in value.items()]}
    if attrs.has(kind):
        return {_OBJECT: _tagged(attrs.asdict(value, recurse=False))}
    base = next((each for each in _CONTAINERS.values() if isinstance(value, each)), plain)
    return {_OBJECT: _tagged(base(value))}


def _untagged(data: Any) -> Any:
    if not isinstance(data, dict):
        return list(map(_untagged, data)) if isinstance(data, list) else data
    ((tag, inner),) = data.items()
    return _untagged(inner) if tag == _OBJECT else _CONTAINERS[tag](_untagged(inner))


def _is_exact(stored: Any) -> bool:
    return isinstance(stored, dict) and _EXACT in stored


def _value(stored: Any) -> Any:
    return _untagged(stored[_EXACT]) if _is_exact(stored) else stored


def field_from(kind: type, name: str, stored: Any) -> Any:
    """Read one field of a state, from `plain_slot` or as a person would write it."""
    value = _value(stored)
    if _is_exact(stored) and _tagged(value) == stored[_EXACT]:
        return value
    value = structured(value, attrs.fields_dict(attrs.resolve_types(kind))[name].type or Any)
    fresh = getattr(kind(), name)
    if type(value) is dict and isinstance(fresh, dict) and type(fresh) is not dict:
        fresh.clear()  # a `Counter` or a `defaultdict` is often annotated as a plain dict
        dict.update(fresh, value)
        return fresh
    return value


def slot_from(stored: Mapping[str, Any], kind: type | None) -> Any:
    """Read what `plain_slot` wrote. Raises `ValueError`, naming a key that would be lost."""
    slot = kind() if kind else None
    for name, given in stored.items():
        if kind is None or name not in attrs.fields_dict(kind):
            raise ValueError(f"has the key '{name}', which the plugin no longer has")
        try:
            value = field_from(kind, name, given)
            lost = next(_differences(plain(_value(given)), plain(value), name), None)
        except DAMAGE:
            lost = name
        if lost:
            raise ValueError(f"has a value at '{lost}' that the plugin no longer takes")
        object.__setattr__(slot, name, value)  # the class may be frozen
    return slot


def _differences(given: Any, read: Any, path: str) -> Iterator[str]:
    """Yield each place where what was `read` lacks or has altered what was `given`."""
    if isinstance(given, dict) and isinstance(read, dict):
        for key, item in given.items():
            yield from _differences(item, read.get(key, ...), f"{path}.{key}")
    elif isinstance(given, list) and isinstance(read, list) and len(given) == len(read):
        if sorted(given, key=str) != sorted(read, key=str):  # a set has no order
            for place, item in enumerate(given):
                yield from _differences(item, read[place], f"{path}.{place}")
    elif given != read:
        yield path


def migrated_slot(stored: Mapping[str, Any], manifest: Manifest, version: str) -> Any:
    """Read a plugin's state from a save that its `version` wrote."""
    if manifest.migrate and version != manifest.version:
        given = {name: _value(item) for name, item in stored.items()}
        with blaming(f"migrate, from version {version}", manifest.id):
            stored = manifest.migrate(given, version)
            if not isinstance(stored, dict):
                raise TypeError("it must return the state as a dict")
    try:
        return slot_from(stored, manifest.state)
    except ValueError as error:
        raise SaveError(
            f"the state that '{manifest.id}' {version} saved {error} in version "
            f"{manifest.version}. Go back to the plugin as it was, or give it a new version and a "
            "`migrate` that converts the state"
        ) from None


@functools.cache
def _converter() -> cattrs.Converter:
    import cattrs  # slow to import, and only opening a save needs it

    # An annotation that cattrs has no reader for, such as `int | str`, leaves the data as it is.
    converter = cattrs.Converter(
        detailed_validation=False, structure_fallback_factory=lambda _: lambda data, _: data
    )

    def by_tuples(data: Any, kind: Any) -> dict[Any, Any]:
        key, item = typing.get_args(kind)
        read = converter.structure
        return {
            read(json.loads(text) if isinstance(text, str) else text, key): read(value, item)
            for text, value in data.items()
        }

    # Most events recur, and a long game opens in half the time if those share one instance.
    read_event = converter.get_structure_hook(Event)
    shared = functools.lru_cache(maxsize=4096)(lambda *items: read_event(dict(items), Event))

    def event(data: Any, kind: Any) -> Any:
        has_piece = "figure" in data or "card" in data
        return read_event(data, kind) if has_piece else shared(*data.items())

    converter.register_structure_hook(Event, event)
    converter.register_structure_hook_func(_has_tuple_keys, by_tuples)
    return converter


def _has_tuple_keys(kind: Any) -> bool:
    key = unaliased(typing.get_args(kind)[0]) if typing.get_origin(kind) is dict else None
    return (typing.get_origin(key) or key) is tuple


def structured[T](data: Any, kind: type[T]) -> T:
    """Read plain data as an annotated class."""
    return _converter().structure(data, kind)
