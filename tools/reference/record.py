"""The record of everything that other people's code, data and saves can depend on.

It maps each name to its parameters, spelt `a` if required and `a=` if not. Those after `*` are
given by name, and the others may be given by position too.
"""

import importlib
import inspect
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs
import click
import msgspec

import meeplug
from meeplug_workbench._service.operations import OPERATIONS
from meeplug_workbench.cli import main

from . import surface

Record = dict[str, list[str]]
RELEASES = Path(__file__).resolve().parents[2] / "tests" / "releases"


def released() -> list[Record]:
    """The records of past releases, which never change."""
    return [read(path) for path in sorted(RELEASES.glob("*/*-record.json"))]


def current() -> Record:
    entries = [*_names(), *_commands(), *_methods()]
    entries += [entry for package in ("meeplug", *surface.PLUGINS) for entry in _rules(package)]
    return dict(sorted(dict(entries).items()))


def _names() -> Iterator[tuple[str, list[str]]]:
    promised = {name for record in released() for name in record}
    for module, names in surface.public_modules():
        for name, thing in names.items():
            yield f"name {module.__name__}.{name}", _parameters(thing)
            for parent in reversed(thing.__mro__) if inspect.isclass(thing) else ():
                for inner, member in surface.members(parent).items():
                    # A member that has moved up to a parent is still recorded where it was.
                    key = f"name {module.__name__}.{name}.{inner}"
                    if parent is thing or key in promised:
                        yield key, _parameters(member)


def _rules(package: str) -> Iterator[tuple[str, list[str]]]:
    manifest = getattr(importlib.import_module(package), "manifest", None)
    plugin = manifest.id if manifest else package
    for library in manifest.uses if manifest else ():
        yield from _definitions(library.__name__, plugin)
    yield from _definitions(package, plugin)
    if manifest is not None:
        for option in manifest.options:
            yield f"option {plugin}:{option.id}", ["*", *(f"{c}=" for c in option.choices)]
        if manifest.state is not None:
            yield f"state {plugin}", _keys(manifest.state)
        if manifest.game is None:
            yield from ((f"phase {plugin}:{name}", []) for name in meeplug.load(plugin).phases)


def _definitions(package: str, plugin: str) -> Iterator[tuple[str, list[str]]]:
    for hook in surface.hooks(package):
        yield f"{hook.meeplug_hook.kind} hook {plugin}:{hook.__name__}", _parameters(hook)
    for step in surface.steps(package):
        for name in (step.__name__, *step.meeplug_aliases):
            yield f"step {name if ':' in name else f'{plugin}:{name}'}", _parameters(step)
    for name, effect in surface.declared(package, meeplug.Effect, "id").items():
        yield f"effect {plugin}:{name}", _keys(effect)
    for name, kind in surface.declared(package, meeplug.Content, "kind").items():
        yield f"content {plugin}:{name}", _keys(kind)
    for text in surface.declared(package, meeplug.ActionType, "text"):
        yield f"action {plugin}:{text}", []


def _commands() -> Iterator[tuple[str, list[str]]]:
    context = click.Context(main)
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        assert command is not None
        spelt: dict[bool, list[str]] = {True: [], False: []}
        for each in command.params:
            spellings = [*each.opts, *each.secondary_opts]
            spelt[isinstance(each, click.Argument)] += [
                s + "=" * (not each.required) for s in spellings
            ]
        yield f"command {name}", [*spelt[True], "*", *spelt[False]]


def _methods() -> Iterator[tuple[str, list[str]]]:
    """Those of JSON-RPC, which are also the routes under `/api/`."""
    for name, operation in OPERATIONS.items():  # whose own order is always taken by position
        fields = msgspec.structs.fields(operation.params)
        yield f"method {name}", [each.name + "=" * (not each.required) for each in fields]


def _keys(kind: type) -> list[str]:
    fields = attrs.fields(kind)
    return ["*", *(surface.key_of(f) + "=" * (f.default is not attrs.NOTHING) for f in fields)]


def _parameters(thing: Any) -> list[str]:
    signature = surface.signature(thing)
    spelt: list[str] = []
    for parameter in signature.parameters.values() if signature else ():
        if parameter.kind >= parameter.VAR_POSITIONAL and "*" not in spelt:
            spelt.append("*")
        many = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        optional = many or parameter.default is not parameter.empty
        spelt.append(parameter.name + "..." * many + "=" * optional)
    return spelt


def breaks(recorded: Record, now: Record) -> Iterator[str]:
    """The changes that would break something written against the record."""
    for name, old in recorded.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        were, are = _optional(old), _optional(now[name])
        yield from (f"{name} has lost '{p}'" for p in were if p not in are)
        yield from (f"{name} now requires '{p}'" for p in are if not are[p] and were.get(p, True))
        order = _positional(old)
        if are.keys() >= were.keys() and _positional(now[name])[: len(order)] != order:
            yield f"{name} has moved its positional parameters"


def _optional(spelt: list[str]) -> dict[str, bool]:
    return {word.rstrip("="): word.endswith("=") for word in spelt if word != "*"}


def _positional(spelt: list[str]) -> list[str]:
    return list(_optional(spelt[: [*spelt, "*"].index("*")]))


def read(path: Path) -> Record:
    return dict(json.loads(path.read_text("utf-8")))


def written(record: Record) -> str:
    """JSON with one name a line, so that a change is easy to review."""
    lines = (f"  {json.dumps(name)}: {json.dumps(spelt)}" for name, spelt in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
