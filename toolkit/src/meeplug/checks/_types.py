"""Whether a value is of the type that an annotation declares, and its ids are known."""

import collections.abc
import functools
import inspect
import numbers
import sys
import types
import typing
from annotationlib import Format, get_annotations
from collections import ChainMap
from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal

import attrs

import meeplug
from meeplug import Content, Ref, unknown
from meeplug._internal import quoted, type_hints

type Known = Callable[[str], Collection[str]]  # the ids of a kind of content
_SEQUENCES = (tuple, list, collections.abc.Sequence, collections.abc.Iterable)
_WORDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


@functools.lru_cache(maxsize=4096)
def hints_of(thing: Any, guessing: bool = False) -> dict[str, Any]:
    """Return a function's or class's annotations, but for any that names what was never imported.

    With `guessing`, such a name is taken for meeplug's own of that name, if there is one.
    """
    found: dict[str, Any] = {}
    for owner in reversed(thing.__mro__) if inspect.isclass(thing) else [inspect.unwrap(thing)]:
        module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
        for name, hint in get_annotations(owner, format=Format.FORWARDREF).items():
            holder = types.SimpleNamespace(__annotations__={name: hint})
            try:
                names = getattr(owner, "__globals__", module)
                names = {**vars(meeplug), **names} if guessing else names
                found |= type_hints(holder, names)
            except NameError, AttributeError, SyntaxError, TypeError:
                continue
    return found


def item_type(hint: Any) -> Any:
    """The type of the items of a list or tuple of any length; None for any other type."""
    for option in options_of(hint):
        if (typing.get_origin(option) or option) in _SEQUENCES:
            return (*typing.get_args(option), Any)[0]
    return None


def options_of(hint: Any) -> tuple[Any, ...]:
    """Return the members of a union, or else the one type."""
    return typing.get_args(hint) if typing.get_origin(hint) is typing.Union else (hint,)


def mismatch(value: Any, hint: Any, known: Known | None) -> str:
    """What is wrong with a value; empty if nothing. Ids are checked only if `known` is given."""
    if type(value) is hint and hint in _WORDS and hint is not float:  # as most are
        return ""
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Union:
        if value is None and types.NoneType in args:
            return ""
        first = mismatch(value, args[0], known)
        return first if first and all(mismatch(value, other, known) for other in args[1:]) else ""
    if origin is Annotated:
        return mismatch(value, args[0], known) or _unknown_id(value, args[-1], known)
    if origin is Literal:
        return "" if value in args else unknown("value", value, map(str, args))
    if (origin or hint) in _SEQUENCES:
        if not isinstance(value, (list, tuple)):
            return f"a list is needed, not {quoted(value)}"
        fixed = origin is tuple and args[-1:] != (...,) and len(args) == len(value)
        hints = args if fixed else args[:1] * len(value)
        problems = (mismatch(item, each, known) for item, each in zip(value, hints, strict=False))
        return next(filter(None, problems), "")
    if not inspect.isclass(kind := origin or hint) or hint is Any:
        return ""
    if not _is_a(value, kind):
        return f"{_WORDS.get(kind, f'a {kind.__name__}')} is needed, not {quoted(value)}"
    if known is not None and attrs.has(type(value)) and not isinstance(value, Content):
        for name, field in _fields_with_ids(value.__class__):
            if problem := mismatch(getattr(value, name), field, known):
                return f"{name}: {problem}"
    return ""


def _is_a(value: Any, kind: type) -> bool:
    if kind is bool:
        return isinstance(value, numbers.Integral) and value in (0, 1)
    if kind is int:
        return isinstance(value, numbers.Integral)
    if kind is float:
        return isinstance(value, numbers.Real) and value == value  # no NaN, which has no order
    try:
        return isinstance(value, kind)
    except TypeError:  # a protocol or a typed dict
        return True


def _unknown_id(value: str, note: Any, known: Known | None) -> str:
    if known is None or not isinstance(note, Ref) or not note.kind:
        return ""
    kinds = note.kinds
    if any(value in known(kind) for kind in kinds):
        return ""
    return unknown(" or ".join(kinds), value, [name for kind in kinds for name in known(kind)])


@functools.lru_cache(maxsize=1024)
def _fields_with_ids(kind: Any) -> list[tuple[str, Any]]:
    fields = attrs.fields_dict(kind)
    return [(n, hint) for n, hint in hints_of(kind).items() if n in fields and "Ref(" in str(hint)]


def known_ids(asker: Any, kind: str) -> Collection[str]:
    """Return the ids of a kind of content, in some rules or in a game."""
    rules = getattr(asker, "rules", asker)
    if kind == "area":  # a scenario's map stands in for the game's own, which rules may still name
        maps = rules.content(kind), getattr(rules, "all_areas", {}), getattr(asker, "areas", {})
        return ChainMap(*maps)
    return rules.phases if kind == "phase" else rules.content(kind)  # type: ignore[no-any-return]
