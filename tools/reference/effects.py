"""docs/reference/effects.md and each game's page of effects: all that data files can name."""

import collections.abc
import functools
import importlib
import inspect
import json
import typing
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import attrs

import meeplug
from meeplug import Between, Content, Effect, Provenance, Ref, Term

from . import card_words, markdown, surface

_INTRODUCTION = """
# Effects and content

Everything that a data file can put on a card or figure. [The cookbook](../cookbook.md) explains the
terms by example, and [data packs](../packs.md) shows how to write such a file.

An effect is written `{ effect = "NAME", KEY = VALUE }`, or just `"NAME"`. One that happens *once*
resolves when its card is played or its reward is earned. One that is *lasting* holds while its card
or figure is in play. A key with no default must be given, and a number is from 0 to 1000 unless its
range is shown.

The effects and tables on this page work in every game. [Old World](old-world-effects.md) and
[the Hunt](vampire-hunters-effects.md) add their own, and list the numbers and events that their
cards can name.
"""
_OF_A_GAME = """
# Effects and content of {game}

What this game and its expansion add to [the effects and content of every game](effects.md). Where
it adds keys to one of those, or changes a default, this page shows the difference. It also lists
the numbers, lists and events that its cards can name.
"""
_WORDS = {int: "number", float: "decimal", bool: "true or false", str: "text"}
_HEADERS = ["Key", "Value", "Default"]


def page(prefix: str) -> str:
    packages = surface.packages_on(prefix)
    sections = [block for package in packages for block in _section(package)]
    if prefix:
        return markdown.document(_OF_A_GAME.format(game=surface.title(packages[0])), *sections)
    common = ["## Keys of all content", markdown.table(_HEADERS, _rows(Content, {"id", "plugin"}))]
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
        yield from _use(effect)
    parts = _parts([*kinds.values(), *effects.values()]) | _terms(package)
    if own := [part for part in parts if _package_of(part) == package]:
        yield f"## {surface.title(package)}: tables within these"
    for part in own:
        yield f"### {_name(part)}"
        yield from _described(part, set())
    if package in surface.PLUGINS:
        yield from card_words.section(package)


def _package_of(kind: type) -> str:
    in_kit = kind.__module__.startswith(surface.KIT)
    return surface.KIT if in_kit else kind.__module__.partition(".")[0]


def _in_kit(kind: type) -> type | None:
    """The kit's effect or table that this one of a game is a form of."""
    if _package_of(kind) == surface.KIT:
        return None
    parents = [p for p in kind.__mro__ if _package_of(p) == surface.KIT and surface.is_public(p)]
    return next((p for p in parents if issubclass(p, Term) or vars(p).get("id")), None)


def _terms(package: str) -> dict[type, None]:
    found = surface.declared(package, Term, "__name__").values()
    return dict.fromkeys(term for term in found if attrs.fields(term))


def _name(table: type) -> str:
    general = _in_kit(table)
    return (
        f"{general.__name__} in {surface.title(_package_of(table))}" if general else table.__name__
    )


def _described(kind: type, hidden: set[str]) -> Iterator[str]:
    yield markdown.own_doc(kind)
    rows = _rows(kind, hidden)
    if general := _in_kit(kind):
        name = getattr(general, "id", general.__name__)
        rows = [row for row in rows if row not in _rows(general, hidden)]
        link = f"[`{name}`]({_address(general, name)})"
        yield f"It has the keys of {link}, and these." if rows else f"It has the keys of {link}."
    if rows:
        yield markdown.table(_HEADERS, rows)


def _use(effect: type[Effect]) -> Iterator[str]:
    if not markdown.own_doc(effect).startswith("Lasting"):
        yield "*Once.*" if effect.resolve is not Effect.resolve else "*Lasting.*"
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
        if field.name not in hidden and not field.metadata.get("hidden")
    ]


def _default_of(field: Any, within: Any = None) -> Any:
    if not hasattr(field.default, "factory"):
        return field.default
    return field.default.factory(within) if field.default.takes_self else field.default.factory()


def _default(field: Any) -> str:
    if getattr(field.default, "takes_self", False):
        return "as said above"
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
    if origin is typing.Union:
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
    if issubclass(hint, Effect):
        return "effect"
    table = _in_kit(hint) or hint
    return f"[{table.__name__}]({_address(table, table.__name__)})"


def _address(kind: type, heading: str) -> str:
    return f"{surface.PAGE_PREFIXES[_package_of(kind)]}effects.md#{heading.lower()}"


def _parts(kinds: list[type]) -> dict[type, None]:
    """The attrs classes, other than effects, that the fields of some classes are made of."""
    found: dict[type, None] = {}

    def look(hint: Any, top: bool = False) -> None:
        is_table = inspect.isclass(hint) and attrs.has(hint) and not issubclass(hint, Effect)
        if top or (is_table and hint not in found):
            found.update({} if top else {hint: None})
            hints = typing.get_type_hints(hint)
            for field in attrs.fields(hint):
                look(hints[field.name])
        for each in typing.get_args(hint):
            look(each)

    for kind in kinds:
        look(kind, top=True)
    return found


def _toml(value: Any) -> str:
    if attrs.has(type(value)):
        named = {"effect": value.id} if isinstance(value, Effect) else {}
        value = named | {
            surface.key_of(field): getattr(value, field.name)
            for field in attrs.fields(type(value))
            if getattr(value, field.name) != _default_of(field, value)
        }
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {_toml(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
