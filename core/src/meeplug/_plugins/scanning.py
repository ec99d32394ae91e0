"""Finding what plugins define: hooks, answers, steps, effects, actions and kinds of content."""

from __future__ import annotations

import inspect
import itertools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any

from attrs import frozen

from .._engine.actions import ActionType
from .._engine.definitions import Definitions
from .._hooks.markers import written_in
from .._model.content import Content, Effect, Term, marked_methods
from .._model.errors import PluginError
from .._model.names import unknown
from .defining import Definer
from .discovery import Plugin

_MARKS = ("meeplug_impl", "meeplug_hook", "meeplug_run")


@frozen
class Implementation:
    """A plugin's `@hookimpl` function or method, known there as `name`, that answers `hook`."""

    plugin: Plugin
    name: str
    hook: str
    function: Any


def scan(plugins: Sequence[Plugin]) -> tuple[Definitions, list[Implementation]]:
    """All that these plugins define, in their order. A mistake is refused in its plugin's name."""
    found, definer = list(_marked(plugins)), Definer(plugins)
    defined = definer.define_all([(plugin.id, thing) for plugin, _, thing in found])
    implementations = []
    for plugin, name, thing in found:
        if inspect.isclass(thing):
            _check_effect(defined, plugin.id, thing)
        elif hasattr(thing, "meeplug_impl"):
            hook = thing.meeplug_impl.get("specname") or name
            if hook in defined.specs or not thing.meeplug_impl.get("optionalhook"):
                _check_function(defined, plugin.id, hook, thing)
                implementations.append(Implementation(plugin, name, hook, thing))
    implementations += _second_names(defined, implementations)
    for plugin in plugins:
        _check_none_is_lost(plugin)
        definer.define_state(plugin)
        for function in _steps_beside(plugin.root):
            if function not in defined.owners:
                definer.define(plugin.id, function)
    return defined, implementations


def _second_names(defined: Definitions, found: list[Implementation]) -> list[Implementation]:
    """A function also answers each hook whose name it has been given, as in pluggy."""
    answered = {(each.function, name) for each in found for name in (each.hook, each.name)}
    functions, more = {each.function for each in found}, []
    for plugin in dict.fromkeys(each.plugin for each in found):
        for name, thing in itertools.chain(*map(members, plugin.modules)):
            is_answer = name in defined.specs and inspect.isroutine(thing) and thing in functions
            if is_answer and name != thing.__name__ and (thing, name) not in answered:
                _check_function(defined, plugin.id, name, thing)
                answered.add((thing, name))
                more.append(Implementation(plugin, name, name, thing))
    return more


def _check_none_is_lost(plugin: Plugin) -> None:
    """Refuse a `@hookimpl` that another decorator, or a later definition, has replaced."""
    for module in plugin.modules:
        if isinstance(module, ModuleType):
            _check_scope(plugin, module, module.__name__, "")
            classes = [thing for thing in vars(module).values() if inspect.isclass(thing)]
        else:
            classes = list((module if inspect.isclass(module) else type(module)).__mro__)
        for kind in classes:
            _check_scope(plugin, kind, kind.__module__, kind.__qualname__)


def _check_scope(plugin: Plugin, scope: Any, module: str, name: str) -> None:
    written = {code for code in written_in(module) if code.co_qualname.rpartition(".")[0] == name}
    for thing in vars(scope).values() if written else ():
        function = getattr(thing, "__func__", thing)
        if callable(function) and hasattr(function, "meeplug_impl"):
            written.discard(getattr(inspect.unwrap(function), "__code__", None))
    if lost := min(written, key=lambda code: code.co_firstlineno, default=None):
        place = f"line {lost.co_firstlineno} of {os.path.basename(lost.co_filename)}"
        if hasattr(getattr(scope, lost.co_name, None), "meeplug_impl"):
            cause = "a later function of that name hides it; rename one, and give it "
            cause += f'@hookimpl(specname="{lost.co_name}")'
        else:
            cause = "a decorator above @hookimpl, or a later definition, hides it; "
            cause += "a decorator must use functools.wraps"
        raise PluginError(f"{lost.co_qualname}, at {place}, would never run: {cause}", plugin.id)


def members(holder: Any) -> Iterator[tuple[str, Any]]:
    """A module's names, or an object's with those that it inherits. No property is run."""
    if isinstance(holder, ModuleType):
        yield from list(vars(holder).items())
        return
    classes = (holder if inspect.isclass(holder) else type(holder)).__mro__[-2::-1]
    names = [name for space in (*classes, holder) for name in getattr(space, "__dict__", ())]
    for name in dict.fromkeys(names):
        member = inspect.getattr_static(holder, name)
        if isinstance(member, (staticmethod, classmethod)):
            # pluggy's own marker, written above `@staticmethod`, marks that and not the function.
            if "meeplug_impl" in vars(member):
                vars(member.__func__).setdefault("meeplug_impl", vars(member)["meeplug_impl"])
        elif inspect.ismemberdescriptor(member):  # a slot, which may be unset
            yield name, getattr(holder, name, None)
            continue
        elif not inspect.isfunction(member):
            yield name, member
            continue
        yield name, getattr(holder, name)


def _marked(plugins: Sequence[Plugin]) -> Iterator[tuple[Plugin, str, Any]]:
    """Each marked function and declared class once, in plugin order, with the plugin it is from.

    What a plugin imports is its own, unless it comes from a module of an enabled plugin.
    """
    homes = {getattr(m, "__name__", None): m for plugin in plugins for m in plugin.modules}
    seen: set[Any] = set()
    for plugin in plugins:
        for module in (*plugin.modules, *plugin.libraries):
            for name, thing in members(module):
                if inspect.isclass(thing):
                    wanted = issubclass(thing, (Effect, ActionType, Content, Term))
                else:
                    wanted = callable(thing) and any(hasattr(thing, mark) for mark in _MARKS)
                if not wanted:
                    continue
                # Two objects that inherit one static method each answer with it.
                inherited = name not in getattr(module, "__dict__", ())
                key = (plugin, thing) if inherited and hasattr(thing, "meeplug_impl") else thing
                home = homes.get(thing.__module__, module)
                at_home = home is module or vars(home).get(thing.__name__) is not thing
                if at_home and key not in seen:
                    seen.add(key)
                    yield plugin, name, thing


def _steps_beside(root: Any) -> Iterator[Any]:
    """An object's steps may stand in the modules of its classes, as steps take no `self`."""
    for parent in (root if inspect.isclass(root) else type(root)).__mro__:
        for thing in getattr(sys.modules.get(parent.__module__), "__dict__", {}).values():
            if inspect.isfunction(thing) and hasattr(thing, "meeplug_run"):
                yield thing


def _check_effect(defined: Definitions, plugin: str, effect: type) -> None:
    for hook, name in marked_methods(effect) if issubclass(effect, Effect) else ():
        method = getattr(effect, name)
        options = method.meeplug_impl
        if options.get("wrapper") or options.get("hookwrapper"):
            problem = f"the effect {effect.__name__} cannot be a wrapper; make that a function"
            raise PluginError(problem, plugin, hook)
        if hook in defined.specs or not options.get("optionalhook"):
            takes_self = inspect.isfunction(inspect.getattr_static(effect, name))
            given = list(inspect.signature(method).parameters)[takes_self:]
            check_parameters(defined, plugin, hook, [p for p in given if p != "source"])


def _check_function(
    defined: Definitions, plugin: str, hook: str, function: Callable[..., Any]
) -> None:
    options, problem = vars(function)["meeplug_impl"], ""
    if not inspect.isfunction(getattr(function, "__func__", function)):
        problem = "a hook must be a plain function; a cache would keep state outside the game"
    elif inspect.iscoroutinefunction(function):
        problem = "a hook must be a plain function, not an async one"
    elif options.get("hookwrapper"):
        problem = (
            "pluggy's older hookwrapper=True is not supported; "
            "write wrapper=True, take `answers = yield`, and return the answers"
        )
    elif options.get("wrapper") and not inspect.isgeneratorfunction(inspect.unwrap(function)):
        problem = "a wrapper must take `answers = yield`, and return the answers"
    elif "self" in inspect.signature(function).parameters:
        problem = "it takes `self`, so the plugin must be an instance of its class"
    if problem:
        raise PluginError(problem, plugin, hook)
    check_parameters(defined, plugin, hook, inspect.signature(function).parameters)


def check_parameters(defined: Definitions, plugin: str, hook: str, given: Iterable[str]) -> None:
    """Stricter than pluggy, which lets a misspelt parameter with a default through."""
    if hook not in defined.specs:
        raise PluginError(unknown("hook", hook, defined.specs).rstrip("."), plugin)
    known = defined.specs[hook].parameters
    for parameter in given:
        if parameter not in known:
            raise PluginError(unknown("parameter", parameter, known), plugin, hook)
