"""Reading plugins for hooks that would stay silent: misspelt, undecorated or not loaded."""

import ast
import contextlib
import difflib
import functools
import inspect
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from meeplug import Effect, Rules, hooks
from meeplug._internal import (
    TESTS,
    Plugin,
    Spec,
    marked_methods,
    marks_of,
    members,
    python_files,
    signature_of,
)

from ._report import Finding

_NEAR = 0.85
_FOR_GAMES_TO_ASK = ("corruption_contribution", "move_limit", "followers")


def silent_hooks(rules: Rules) -> Iterator[Finding]:
    for plugin in rules._selection.plugins:
        yield from _not_loaded(plugin)
        for name, function, is_method in _functions(plugin):
            if finding := _silent(plugin, rules._definitions.specs, name, function, is_method):
                yield finding


def answered_hooks(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each plugin with each hook that it answers in a game, by a function or an effect in use."""
    defined = rules._definitions
    used = {type(effect) for entry in rules.entries() for effect in entry.effects}
    for thing, plugin in defined.owners.items():
        if thing in used:
            names = [hook for hook, _ in marked_methods(thing)]
        elif marks := marks_of(thing):
            names = [marks.specname or thing.__name__]
        else:
            continue
        for hook in names:
            if hook in defined.specs and defined.specs[hook].parameters[0] == "game":
                yield plugin, hook


def is_asked(rules: Rules, hook: str) -> bool:
    """Whether the framework asks a hook, or the code of any enabled plugin refers to it."""
    if hook in hooks.__all__ and hook not in _FOR_GAMES_TO_ASK:
        return True
    nodes = nodes_of(*(module for plugin in rules._selection.plugins for module in plugin.modules))
    return any(hook in (getattr(node, "id", ""), getattr(node, "attr", "")) for node in nodes)


def code_of(plugin: Plugin) -> list[ast.AST]:
    """Every node of a plugin's source, as far as that can be read."""
    is_loose = type(plugin.root) is SimpleNamespace
    loose = [thing for _, thing in members(plugin.root)] if is_loose else []
    written = [thing for thing in loose if inspect.isclass(thing) or inspect.isfunction(thing)]
    return list(nodes_of(*plugin.modules, *written))


def nodes_of(*things: Any) -> Iterator[ast.AST]:
    """Every node in the source of some modules, classes, functions or objects that have one."""
    for thing in things:
        written = thing if isinstance(thing, ModuleType | type | FunctionType) else type(thing)
        with contextlib.suppress(OSError, TypeError, SyntaxError):
            yield from ast.walk(_parsed(textwrap.dedent(inspect.getsource(written))))


@functools.lru_cache(maxsize=256)
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


def _not_loaded(plugin: Plugin) -> Iterator[Finding]:
    """Rules in a module that is taken for tests or is in no package, or in a class of their own."""
    name = plugin.id
    loaded = {Path(getattr(module, "__file__", None) or "") for module in plugin.modules}
    for folder in map(Path, getattr(plugin.root, "__path__", ())):
        for file in python_files(folder):
            if file not in loaded and "hookimpl" in file.read_text("utf-8", "replace"):
                path = file.relative_to(folder)
                problem = f"'{name}' has hooks in {path}, which is not searched for them"
                advice = "a module of rules needs an __init__.py beside it, and no test's name"
                severity: Any = "note" if TESTS.search(file.read_bytes()) else "warning"
                yield Finding("never-called", f"{problem}; {advice}", name, severity)
    for module in filter(inspect.ismodule, plugin.modules):
        for kind in filter(inspect.isclass, vars(module).values()):
            own = kind.__module__ == module.__name__ and not issubclass(kind, Effect)
            used = own and any(issubclass(other, Effect) for other in type.__subclasses__(kind))
            if own and not used and marked_methods(kind):
                problem = f"'{name}' has hooks in the class {kind.__name__}, which is no Effect"
                advice = "make them functions, or give an instance a manifest and load that"
                yield Finding("never-called", f"{problem}; {advice}", name, "warning")


def _functions(plugin: Plugin) -> Iterator[tuple[str, Any, bool]]:
    """The plugin's own functions and effects' methods, by name, and which of the two each is."""
    for module in plugin.modules:
        for name, thing in members(module):
            is_module = isinstance(module, ModuleType)
            if is_module and getattr(thing, "__module__", "") != module.__name__:
                continue
            if not inspect.isclass(thing):
                if callable(thing) and inspect.isroutine(inspect.unwrap(thing)):
                    yield name, thing, False
            elif issubclass(thing, Effect) and thing.hookimpls is Effect.hookimpls:
                for inner, method in vars(thing).items():
                    if inspect.isfunction(method) and not hasattr(Effect, inner):
                        yield inner, method, True


def _silent(
    plugin: Plugin, specs: Mapping[str, Spec], name: str, function: Any, is_method: bool
) -> Finding | None:
    owner, options = plugin.manifest.id, marks_of(function)
    if hasattr(function, "meeplug_hook") or name.startswith("_"):
        return None
    if options is not None:
        name = options.specname or name
        if name in specs:
            return None
    near = difflib.get_close_matches(name, specs, n=1, cutoff=_NEAR)
    given = set(list(signature_of(function).parameters)[is_method:]) - {"source"}
    if not near or not given <= set(specs[near[0]].parameters):
        return None
    if options is not None:  # any but an optional hook has been refused by `load`
        problem = f"'{owner}' answers the optional hook {name}, which nothing enabled declares"
        return Finding("misspelt", f"{problem}; did you mean {near[0]}?", owner, "warning")
    if _is_used(plugin, name, is_method):
        return None
    if name == near[0]:
        problem = f"'{owner}' defines {name} without @hookimpl, so it is never asked"
        return Finding("undecorated", f"{problem}; add that, or rename it", owner)
    problem = f"nothing calls {name} of '{owner}'; did you mean @hookimpl and the hook {near[0]}?"
    return Finding("misspelt", problem, owner, "warning")


def _is_used(plugin: Plugin, name: str, is_method: bool) -> bool:
    """Whether the plugin calls or exports it, as it would a helper that has a hook's name."""
    for module in plugin.modules:
        if name in getattr(module, "__all__", ()):
            return True
        for node in nodes_of(module):
            if isinstance(node, ast.Name) and node.id == name and not is_method:
                return True
            if isinstance(node, ast.Attribute) and node.attr == name:
                word = getattr(node.value, "id", "")
                own = word in ("self", "cls") and not inspect.ismodule(module)
                holder = module if own else getattr(module, "__dict__", {}).get(word)
                if holder in plugin.modules or (is_method and not inspect.ismodule(holder)):
                    return True
    return False
