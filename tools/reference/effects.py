"""docs/reference/effects.md: the effects and kinds of content that data files can name."""

import collections.abc
import functools
import importlib
import inspect
import json
import types
import typing
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import attrs

import meeplug
from meeplug import Between, Content, Effect, Provenance, Ref

from . import hooks, markdown, surface

_INTRODUCTION = """
# Effects and content

Every effect and every kind of content that a data file can name. [Data packs](../packs.md) shows
how to write such a file, and [the guide](../guide/effects.md)
how to add your own.

An effect is written `{ effect = "NAME", KEY = VALUE }`, or just `"NAME"`. One that happens *once*
resolves when its card is played or its reward is earned. One that is *lasting* answers
[hooks](hooks.md) while its card or figure is in play. A key with no default must be given, and a
number is from 0 to 1000 unless its range is shown.
"""
_WORDS = {int: "number", float: "decimal", bool: "true or false", str: "text"}
_HEADERS = ["Key", "Value", "Default"]


def page() -> str:
    common = ["## Keys of all content", markdown.table(_HEADERS, _rows(Content, {"id", "plugin"}))]
    sections = [block for package in surface.RULES for block in _section(package)]
    return markdown.document(_INTRODUCTION, *common, *sections)


def _section(package: str) -> Iterator[str]:
    common = {field.name for field in attrs.fields(Content)}
    if kinds := surface.declared(package, Content, "kind"):
        yield f"## {surface.title(package)}: content"
    for name, kind in kinds.items():
        yield f"### `[add.{name}.ID]`"
        yield from _described(kind, common)
    effects = surface.declared(package, Effect, "id")
    if effects:
        yield f"## {surface.title(package)}: effects"
    for name, effect in effects.items():
        yield f"### `{name}`"
        yield from _described(effect, set())
        yield from _use(package, effect)
    parts = dict.fromkeys(p for kind in (*kinds.values(), *effects.values()) for p in _parts(kind))
    if own := [part for part in parts if part.__module__.partition(".")[0] == package]:
        yield f"## {surface.title(package)}: tables within these"
    for part in own:
        yield f"### {part.__name__}"
        yield from _described(part, set())


def _described(kind: type, hidden: set[str]) -> Iterator[str]:
    yield markdown.own_doc(kind)
    if rows := _rows(kind, hidden):
        yield markdown.table(_HEADERS, rows)


def _use(package: str, effect: type[Effect]) -> Iterator[str]:
    marked = inspect.getmembers(effect, lambda member: hasattr(member, "meeplug_impl"))
    names = dict.fromkeys(method.meeplug_impl.get("specname") or name for name, method in marked)
    when = ["*Once.*"] * (effect.resolve is not Effect.resolve)
    if effect.hookimpls is not Effect.hookimpls:
        when.append("*Lasting:* its keys say which hook it answers.")
    elif names:
        when.append(f"*Lasting:* {', '.join(hooks.link(package, name) for name in names)}.")
    yield " ".join(when)
    if found := _examples().get(effect):
        example, entry, rules = found
        said = f"# {entry.title}: {example.describe(rules)}"
        yield markdown.code(f"{said}\n{_toml(example)}", "toml")


@functools.cache
def _examples() -> dict[type, tuple[Effect, Content, meeplug.Rules]]:
    """The first use of each effect in the shipped content."""
    found: dict[type, tuple[Effect, Content, meeplug.Rules]] = {}
    for package in surface.PLUGINS:
        manifest = importlib.import_module(package).manifest
        selection = (manifest.game, [manifest.id]) if manifest.game else (manifest.id, [])
        choices = [{option.id: choice} for option in manifest.options for choice in option.choices]
        for options in [{}, *choices]:
            rules = meeplug.load(selection[0], selection[1], options)
            for entry in rules.entries():
                for effect in _effects_in(entry):
                    found.setdefault(type(effect), (effect, entry, rules))
    return found


def _effects_in(value: Any) -> Iterator[Effect]:
    if isinstance(value, Effect):
        yield value
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _effects_in(item)


def _rows(kind: type, hidden: set[str]) -> list[tuple[str, str, str]]:
    hints = typing.get_type_hints(kind, include_extras=True)
    return [
        (f"`{surface.key_of(field)}`", _value(hints[field.name]), _default(field))
        for field in attrs.fields(kind)
        if field.name not in hidden
    ]


def _default_of(field: Any) -> Any:
    return field.default.factory() if hasattr(field.default, "factory") else field.default


def _default(field: Any) -> str:
    value = _default_of(field)
    if isinstance(value, Provenance):
        return "the pack's"
    return "" if value is attrs.NOTHING else "none" if value is None else f"`{_toml(value)}`"


def _value(hint: Any) -> str:
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        note = args[-1]
        if isinstance(note, Between):
            return f"number, {note.least} to {note.most}"
        if isinstance(note, Ref):
            kinds = [note.kind] if isinstance(note.kind, str) else note.kind
            return f"{' or '.join(kinds)} id".strip()
        return _value(args[0])
    if origin in (typing.Union, types.UnionType):
        return " or ".join(_value(arg) for arg in args if arg is not type(None))
    if origin is Literal:
        return " / ".join(f"`{choice}`" for choice in args)
    if origin is tuple:
        inner = _value(args[0]) if args[-1] is Ellipsis else ", ".join(map(_value, args))
        return f"list of {inner}" if args[-1] is Ellipsis else f"[{inner}]"
    if origin in (dict, collections.abc.Mapping):
        return f"table of {_value(args[0])} = {_value(args[1])}"
    if hint in _WORDS:
        return _WORDS[hint]
    return "effect" if issubclass(hint, Effect) else f"[{hint.__name__}](#{hint.__name__.lower()})"


def _parts(hint: Any, top: bool = True) -> Iterator[type]:
    """The attrs classes, other than effects, that a class's fields are made of."""
    is_table = inspect.isclass(hint) and attrs.has(hint) and not issubclass(hint, Effect)
    if top or is_table:
        yield from [hint] * (not top)
        hints = typing.get_type_hints(hint)
        inner = [hints[field.name] for field in attrs.fields(hint)]
    else:
        inner = list(typing.get_args(hint))
    for each in inner:
        if each is not hint:
            yield from _parts(each, top=False)


def _toml(value: Any) -> str:
    if attrs.has(type(value)):
        named = {"effect": value.id} if isinstance(value, Effect) else {}
        value = named | {
            surface.key_of(field): getattr(value, field.name)
            for field in attrs.fields(type(value))
            if getattr(value, field.name) != _default_of(field)
        }
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {_toml(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
