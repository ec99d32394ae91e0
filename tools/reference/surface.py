"""What the shipped packages define."""

import ast
import functools
import importlib
import inspect
import pkgutil
import textwrap
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import attrs

PLUGINS = (
    "meeplug_old_world",
    "meeplug_horned_rat",
    "meeplug_vampire_hunters",
    "meeplug_vh_swarms",
)
KIT = "meeplug.kit"
RULES = ("meeplug", KIT, *PLUGINS)
PACKAGES = ("meeplug", *PLUGINS, "meeplug_workbench")
# Only the core makes these, so their constructors are no part of the promise.
HANDED_OUT = {
    *("Action", "Board", "Decision", "Explanation", "Finding", "Game", "HookCall", "Installed"),
    *("LogLine", "Replay", "Report", "Rules", "Situation", "Step"),
    *("Cause", "Offer", "Part", "Prompt"),
}


def title(package: str) -> str:
    own = {"meeplug": "The core", KIT: "The kit"}
    return own.get(package) or str(importlib.import_module(package).manifest.title)


def _modules(name: str, private: bool) -> Iterator[ModuleType]:
    module = importlib.import_module(name)
    yield module
    for found in sorted(f.name for f in pkgutil.iter_modules(getattr(module, "__path__", []))):
        if found != "__main__" and (private or not found.startswith("_")):
            yield from _modules(f"{name}.{found}", private)


@functools.cache
def public_modules() -> list[tuple[ModuleType, dict[str, Any]]]:
    """Each module that has an `__all__`, with those names. A submodule among them must have one."""
    found = []
    for package in PACKAGES:
        for module in _modules(package, private=False):
            if hasattr(module, "__all__"):
                names = {name: getattr(module, name) for name in module.__all__}
                for thing in filter(inspect.ismodule, names.values()):
                    assert hasattr(thing, "__all__"), f"{thing.__name__} needs an __all__"
                found.append((module, names))
    return found


@functools.cache
def _defined(package: str) -> list[Any]:
    return [
        thing
        for module in _modules(package, private=True)
        if package == KIT or not module.__name__.startswith(KIT)
        for thing in vars(module).values()
        if callable(thing) and getattr(thing, "__module__", None) == module.__name__
    ]


def hooks(package: str) -> list[Any]:
    return _by_name([thing for thing in _defined(package) if hasattr(thing, "meeplug_hook")])


def steps(package: str) -> list[Any]:
    return _by_name([thing for thing in _defined(package) if hasattr(thing, "meeplug_run")])


def declared(package: str, base: type, key: str) -> dict[str, Any]:
    """The package's effects, kinds of content or action types, by the class attribute `key`."""
    classes = [t for t in _defined(package) if inspect.isclass(t) and issubclass(t, base)]
    named = {getattr(kind, key): kind for kind in classes if not kind.__name__.startswith("_")}
    return {name: named[name] for name in sorted(named) if name}


def _by_name(things: list[Any]) -> list[Any]:
    return sorted(set(things), key=lambda thing: thing.__name__)


def key_of(field: Any) -> str:
    """An attrs field as a data file spells it."""
    return str(field.name).strip("_").replace("_", "-")


def members(kind: type) -> dict[str, Any]:
    """A class's public methods, properties and fields, without those of a public parent."""
    found: dict[str, Any] = {}
    for parent in reversed(kind.__mro__):
        if parent.__module__.startswith("meeplug") and (parent is kind or not is_public(parent)):
            found |= dict.fromkeys([*inspect.get_annotations(parent), *_assigned(parent)])
            found |= vars(parent)
    if attrs.has(kind):
        found = dict.fromkeys(f.name for f in attrs.fields(kind) if not f.inherited) | found
    return {name: thing for name, thing in found.items() if not name.startswith("_")}


def is_public(kind: type) -> bool:
    return any(thing is kind for _, names in public_modules() for thing in names.values())


def _assigned(kind: type) -> list[str]:
    functions = [f for f in vars(kind).values() if inspect.isfunction(f)]
    sources = [inspect.getsource(f) for f in functions if f.__code__.co_filename.endswith(".py")]
    return [
        node.attr
        for source in sources
        for node in ast.walk(ast.parse(f"class _:\n{textwrap.indent(source, ' ')}"))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    ]


def signature(thing: Any) -> inspect.Signature | None:
    """How a function, method, step or class is called; None for anything else."""
    if inspect.isclass(thing) and thing.__name__ in HANDED_OUT:
        return None
    bound = isinstance(thing, classmethod)
    thing = thing.__func__ if isinstance(thing, classmethod | staticmethod) else thing
    if inspect.isclass(thing) and inspect.isfunction(thing.__init__):
        return _without_first(inspect.signature(thing.__init__)).replace(
            return_annotation=inspect.Signature.empty
        )
    if inspect.isclass(thing) or not inspect.isfunction(inspect.unwrap(thing)):
        return None
    found = inspect.signature(thing)
    if hasattr(thing, "meeplug_run"):
        return _without_first(found).replace(return_annotation="Step")
    return _without_first(found) if bound or "self" in found.parameters else found


def _without_first(found: inspect.Signature) -> inspect.Signature:
    return found.replace(parameters=list(found.parameters.values())[1:])
