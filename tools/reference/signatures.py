"""docs/reference/signatures.md: every public name."""

import functools
import inspect
from collections.abc import Iterator
from typing import Any

from . import markdown, surface
from .hooks import link

_INTRODUCTION = """
# Signatures

Every public name, by module. [The guide](../api.md) shows how they fit together, and
[compatibility](../compatibility.md) says what is promised of them.
Hooks are in [their own reference](hooks.md).
"""


def page() -> str:
    blocks: list[str] = []
    homes: dict[int, str] = {}
    for module, names in surface.public_modules():
        blocks += [f"## `{module.__name__}`", markdown.own_doc(module)]
        package = module.__name__.partition(".")[0]
        hooks = [name for name, thing in names.items() if hasattr(thing, "meeplug_hook")]
        if hooks and "hooks" not in names:  # a game's own are listed once, under its `hooks`
            blocks.append(f"Hooks: {', '.join(link(package, name) for name in hooks)}.")
        for name, thing in names.items():
            if name in hooks or inspect.ismodule(thing):
                continue
            path = f"{module.__name__}.{name}"
            home = homes.setdefault(id(thing), path) if callable(thing) else path
            blocks.append(f"### `{path}`")
            blocks += _described(name, thing) if home == path else [f"The same as `{home}`."]
    return markdown.document(_INTRODUCTION, *blocks)


def _described(name: str, thing: Any) -> Iterator[str]:
    signature = surface.signature(thing)
    if signature is None and not inspect.isclass(thing):
        yield _constant(thing)
        return
    if signature is not None:
        yield f"`{name}{markdown.spelt(signature)}`"
    yield markdown.own_doc(thing)
    if inspect.isclass(thing):
        yield from _members(thing)


def _constant(thing: Any) -> str:
    if isinstance(thing, str | int | tuple):
        return f"`{thing!r}`"
    if type(thing).__module__ in ("typing", "types"):
        return "A type, for annotations."
    return f"A `{type(thing).__name__}`."


def _members(kind: type) -> Iterator[str]:
    rows, fields = [], []
    for name, member in surface.members(kind).items():
        if (signature := surface.signature(member)) is not None:
            rows.append((f"`{name}{markdown.spelt(signature)}`", _doc(kind, name, member)))
        elif isinstance(member, property | functools.cached_property):
            rows.append((f"`{name}`", _doc(kind, name, member)))
        else:
            fields.append(f"`{name}`")
    parent = kind.__mro__[1]
    extends = parent.__module__.startswith("meeplug") and surface.is_public(parent)
    notes = [f"Extends `{parent.__name__}`."] * extends
    yield " ".join(notes + [f"Fields: {', '.join(fields)}."] * bool(fields))
    if rows:
        yield markdown.table(["Member", "About"], rows)


def _doc(kind: type, name: str, member: Any) -> str:
    return markdown.own_doc(member) or inspect.getdoc(getattr(kind, name)) or ""
