"""What the shipped packages define."""

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Iterator
from types import ModuleType
from typing import Any

PLUGINS = (
    "meeplug_old_world",
    "meeplug_horned_rat",
    "meeplug_vampire_hunters",
    "meeplug_vh_swarms",
)
KIT = "meeplug.kit"
RULES = ("meeplug", KIT, *PLUGINS)
PACKAGES = ("meeplug", *PLUGINS, "meeplug_workbench")
# Each reference has a page for the framework, and one for each game with its expansion.
PAGE_PREFIXES = {
    "meeplug": "",
    KIT: "",
    "meeplug_old_world": "old-world-",
    "meeplug_horned_rat": "old-world-",
    "meeplug_vampire_hunters": "vampire-hunters-",
    "meeplug_vh_swarms": "vampire-hunters-",
}


def packages_on(prefix: str) -> list[str]:
    """The packages that the pages with this prefix describe."""
    return [package for package in RULES if PAGE_PREFIXES[package] == prefix]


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


def is_public(kind: type) -> bool:
    return any(thing is kind for _, names in public_modules() for thing in names.values())
