"""State that a plugin keeps outside the game, where no copy, save or undo can reach it."""

import contextlib
import inspect
import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

import attrs

from meeplug import Rules
from meeplug._internal import Syntax, members

Place = tuple[str, str]  # the plugin, and a name in it
_DEPTH = 5


def kept(rules: Rules) -> dict[Place, Any]:
    """A comparable picture of every variable in which the plugins could keep something."""
    return {
        (plugin, name): _picture(value, _DEPTH)
        for plugin, name, value in _variables(rules)
        if not isinstance(value, Syntax)
    }


def changed(before: dict[Place, Any], after: dict[Place, Any]) -> list[Place]:
    return [place for place in after if before.get(place) != after[place]]


def _variables(rules: Rules) -> Iterator[tuple[str, str, Any]]:
    selection = rules._selection
    for plugin in selection.plugins:
        for module in plugin.modules:
            home = getattr(module, "__name__", None) if inspect.ismodule(module) else None
            for name, value in _visible(members(module)):
                if not inspect.isclass(value) and not inspect.isroutine(value):
                    yield plugin.manifest.id, name, value
                elif home in (None, getattr(value, "__module__", None)):
                    for inner, item in _within(value):
                        yield plugin.manifest.id, f"{name}.{inner}", item
    for action in rules._definitions.actions.values():
        for name, value in _members(action):
            kind = type(action)
            yield rules._definitions.owners[kind], f"{kind.__name__}().{name}", value


def _members(thing: Any) -> list[tuple[str, Any]]:
    return _visible(getattr(thing, "__dict__", {}).items())


def _visible(pairs: Iterable[tuple[str, Any]]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in pairs if not name.startswith(("__", "meeplug_"))]


def _within(thing: Any) -> Iterator[tuple[str, Any]]:
    yield from _members(thing)
    function = inspect.unwrap(thing)
    if inspect.isfunction(function):
        yield "defaults", (function.__defaults__, function.__kwdefaults__)
        names, cells = function.__code__.co_freevars, function.__closure__ or ()
        for name, cell in zip(names, cells, strict=True):
            with contextlib.suppress(ValueError):  # not yet assigned
                yield name, cell.cell_contents


def _picture(value: Any, depth: int) -> Any:
    if value is None or isinstance(value, (str, bytes, int, float)):
        return repr(value)
    if not depth or callable(value) or inspect.ismodule(value) or isinstance(value, Rules):
        return id(type(value))
    if isinstance(value, Mapping):
        return [_picture(item, depth) for item in list(value.items())]
    if isinstance(value, (list, tuple, deque, Set)):
        return [_picture(item, depth - 1) for item in list(value)]
    if isinstance(value, itertools.count):
        return repr(value)
    if hasattr(value, "getstate"):  # a generator from `random`
        return hash(value.getstate())
    if attrs.has(type(value)):
        return _picture(attrs.astuple(value, recurse=False), depth)
    if type(value).__module__.partition(".")[0] in ("logging", "typing"):  # they cache
        return id(value)
    return id(value), _picture([*_members(value), getattr(value, "state", None)], depth - 1)
