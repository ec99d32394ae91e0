"""Reading what a plugin's code declares: the marks of `@hookimpl`, parameters and annotations."""

import functools
import inspect
import typing
from annotationlib import Format
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import pluggy
from attrs import frozen

PROJECT = "meeplug"  # our name in pluggy, and the id under which the core is registered
_reader = pluggy.PluginManager(PROJECT)
# An annotation may name what is imported only for a type checker, or is defined further down.
signature_of = functools.partial(inspect.signature, annotation_format=Format.FORWARDREF)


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


def type_hints(thing: Any, names: dict[str, Any] | None = None) -> dict[str, Any]:
    """Return a class's or function's annotations, with `Annotated` kept and aliases spelt out."""
    hints = typing.get_type_hints(thing, names, include_extras=True)
    return {name: unaliased(hint) for name, hint in hints.items()}


def unaliased(hint: Any, within: tuple[Any, ...] = ()) -> Any:
    """Replace each alias that a `type` statement made. Within itself, an alias stands for `Any`."""
    origin, args = typing.get_origin(hint) or hint, typing.get_args(hint)
    if isinstance(origin, typing.TypeAliasType):
        value = origin.__value__[args] if args else origin.__value__
        return Any if origin in within else unaliased(value, (*within, origin))
    plain = tuple(unaliased(each, within) for each in args)
    return hint if plain == args else origin[plain]
