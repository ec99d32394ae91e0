"""Reading what `@hookimpl` has noted on a function."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import pluggy
from attrs import frozen

PROJECT = "meeplug"  # our name in pluggy, and the id under which the core is registered
_reader = pluggy.PluginManager(PROJECT)


@frozen
class Marks:
    """The arguments that `hookimpl` was given. All but `rule` are pluggy's."""

    rule: str = ""
    specname: str | None = None
    optionalhook: bool = False
    wrapper: bool = False
    hookwrapper: bool = False
    tryfirst: bool = False
    trylast: bool = False

    @property
    def priority(self) -> int:
        """1 for `tryfirst`, -1 for `trylast`, and otherwise 0."""
        return -1 if self.trylast else int(self.tryfirst)


def marks_of(thing: Any) -> Marks | None:
    """Return a function's marks, or None if neither our marker nor pluggy's has marked it."""
    if not callable(thing) or inspect.isclass(thing):
        return None
    # pluggy reads only plain functions, but a cache around one must be found too, to be refused.
    holder = SimpleNamespace(function=functools.wraps(thing, assigned=())(lambda: None))
    options = _reader.parse_hookimpl_opts(holder, "function")
    return None if options is None else Marks(getattr(thing, "meeplug_rule", ""), **options)


def _marked_methods(kind: type) -> list[tuple[str, str]]:
    """List the hook that each marked method of a class answers, with that method's name."""
    marked = [(name, marks_of(getattr(kind, name, None))) for name in dir(kind) if name[:2] != "__"]
    return [(marks.specname or name, name) for name, marks in marked if marks]


marked_methods: Callable[[type], list[tuple[str, str]]] = functools.lru_cache(1024)(_marked_methods)
