"""Finding what plugins define: hooks, answers to them, steps, effects, actions and content.

Nothing is registered by hand. Every module of a plugin is searched, so its author can split the
rules by file with no list to forget.
"""

import contextlib
import inspect
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any

import attrs
from attrs import frozen

from .._engine.actions import FIELD, ActionType
from .._engine.definitions import Definitions
from .._hooks.spec import Spec
from .._model.content import Content, Effect, Term
from .._model.errors import MisspeltError, OutsideStateError, PluginError, clash
from .._model.marks import Marks, marked_methods, marks_of, signature_of, type_hints
from .._model.names import unknown
from .discovery import Plugin


@frozen
class Implementation:
    """A plugin's `@hookimpl` function or method, known there as `name`, that answers `hook`."""

    plugin: Plugin
    name: str
    hook: str
    function: Any
    marks: Marks


def scan(plugins: Sequence[Plugin]) -> tuple[Definitions, list[Implementation]]:
    """Find all that some plugins define, in their order. A mistake raises `PluginError`."""
    found = list(_declared(plugins))
    defined = Definitions(expansions={plugin.id for plugin in plugins if plugin.manifest.game})
    libraries = {module.__name__ for plugin in plugins for module in plugin.libraries}
    for plugin, _, thing in found:
        defined.owners.setdefault(thing, plugin.id)
    # What a library defines comes last, so that it gives way to a plugin's own of that name.
    for plugin, _, thing in sorted(found, key=lambda each: each[2].__module__ in libraries):
        _define(defined, plugin.id, thing, libraries)
    for name, by_plugin in defined.effects.items():
        if len(by_plugin) > 1:
            defined.ids.update({kind: f"{owner}:{name}" for owner, kind in by_plugin.items()})
    actions = [(plugin, t) for plugin, _, t in found if _is_public(t, ActionType) and t.text]
    _define_actions(defined, actions, libraries)
    for plugin in plugins:
        _define_from_manifest(defined, plugin)
        for function in _steps_beside(plugin.root):
            if function not in defined.owners:
                defined.owners[function] = plugin.id
                _define(defined, plugin.id, function, libraries)
    return defined, _implementations(defined, found)


def members(holder: Any) -> Iterator[tuple[str, Any]]:
    """Yield a module's names, or an object's with those that it inherits. No property is run."""
    if isinstance(holder, ModuleType):
        # Not `vars(holder).items()`, in which a lazy import is only a placeholder.
        for name in list(vars(holder)):
            with contextlib.suppress(ModuleNotFoundError):  # of a library that may never be used
                yield name, getattr(holder, name)
        return
    classes = (holder if inspect.isclass(holder) else type(holder)).__mro__[-2::-1]
    names = [name for space in (*classes, holder) for name in getattr(space, "__dict__", ())]
    for name in dict.fromkeys(names):
        member = inspect.getattr_static(holder, name)
        if is_method := isinstance(member, (staticmethod, classmethod)):
            # pluggy's own marker, written above `@staticmethod`, marks that and not the function.
            vars(member.__func__).update((k, v) for k, v in vars(member).items() if k[0] != "_")
        is_bound = is_method or inspect.isfunction(member) or inspect.ismemberdescriptor(member)
        yield name, getattr(holder, name, None) if is_bound else member


def _declared(plugins: Sequence[Plugin]) -> Iterator[tuple[Plugin, str, Any]]:
    """Yield each marked function and declared class once, with its plugin and its name there.

    What a plugin imports is its own, unless it comes from a module of another enabled plugin.
    """
    homes = {getattr(m, "__name__", None): m for plugin in plugins for m in plugin.modules}
    seen: set[Any] = set()
    for plugin in plugins:
        for module in (*plugin.modules, *plugin.libraries):
            for name, thing in members(module):
                if not _is_declaration(thing):
                    continue
                home = homes.get(thing.__module__, module)
                if home is not module and vars(home).get(thing.__name__) is thing:
                    continue  # it is imported, and will be found at its home
                # Two objects that inherit one static method each answer with it.
                is_inherited = name not in getattr(module, "__dict__", ()) and marks_of(thing)
                key = (plugin, thing) if is_inherited else thing
                if key not in seen:
                    seen.add(key)
                    yield plugin, name, thing


def _is_declaration(thing: Any) -> bool:
    if inspect.isclass(thing):
        return issubclass(thing, (Effect, ActionType, Content, Term))
    if not callable(thing):
        return False
    return hasattr(thing, "meeplug_hook") or hasattr(thing, "meeplug_run") or bool(marks_of(thing))


def _is_public(thing: Any, base: type) -> bool:
    return inspect.isclass(thing) and issubclass(thing, base) and thing.__name__[0] != "_"


def _steps_beside(root: Any) -> Iterator[Any]:
    """An object's steps may stand in the modules of its classes, since a step takes no `self`."""
    for parent in (root if inspect.isclass(root) else type(root)).__mro__:
        for thing in getattr(sys.modules.get(parent.__module__), "__dict__", {}).values():
            if inspect.isfunction(thing) and hasattr(thing, "meeplug_run"):
                yield thing


def _define(defined: Definitions, plugin: str, thing: Any, libraries: set[str]) -> None:
    """Enter a hook, step, effect, term or kind of content under its name."""
    is_lent = thing.__module__ in libraries
    if inspect.ismethod(thing) and not marks_of(thing):
        raise PluginError(f"{thing.__name__} takes no `self`; make it a @staticmethod", plugin)
    if spec := getattr(thing, "meeplug_hook", None):
        _define_hook(defined, plugin, thing, spec)
    elif hasattr(thing, "meeplug_run"):
        for name in (thing.__name__, *thing.meeplug_aliases):
            key = name if ":" in name else f"{plugin}:{name}"
            if key in defined.steps and is_lent:
                key = defined.ids[thing] = f"{plugin}:{thing.__module__}.{name}"
            if defined.steps.setdefault(key, thing) is not thing:
                raise _taken("step", key, plugin)
    elif _is_public(thing, Effect) and thing.id:
        by_plugin = defined.effects.setdefault(thing.id, {})
        if by_plugin.setdefault(plugin, thing) is not thing and not is_lent:
            raise _taken("effect", thing.id, plugin)
    elif _is_public(thing, Term) and not is_lent:
        for parent in thing.__bases__:
            if parent.__module__ in libraries and defined.owners.get(parent) == plugin:
                defined.terms.setdefault(parent, thing)
    elif _is_public(thing, Content) and thing.kind:
        known = defined.kinds.get(thing.kind, Content)
        if issubclass(thing, known):
            defined.kinds[thing.kind] = thing
        elif not issubclass(known, thing) and not is_lent:
            defined.kinds[thing.kind] = _joined(defined, known, thing)


def _define_hook(defined: Definitions, plugin: str, function: Any, spec: Spec) -> None:
    """Two expansions share an event that they declare alike. Any other name has one meaning."""
    first = defined.specs.setdefault(spec.name, spec)
    owner = defined.owners[defined.queries.setdefault(spec.name, function)]
    if first is spec:
        return
    if owner == plugin or not defined.expansions >= {owner, plugin}:
        raise _taken("hook", spec.name, owner if owner in defined.expansions else plugin)
    if not (first.kind == spec.kind == "react" and first.log == spec.log):
        raise clash(owner, plugin, "hook", spec.name)


def _joined(defined: Definitions, known: type[Content], new: type[Content]) -> type[Content]:
    """Make the class for a kind of content that two classes extend, with the keys of both."""
    plugin = defined.owners[new]
    for other in reversed(known.__mro__):
        if other not in defined.owners or issubclass(new, other):
            continue
        parent = next(each for each in new.__mro__ if issubclass(other, each))
        if getattr(parent, "kind", "") != new.kind:
            raise clash(defined.owners[other], plugin, "kind of content", new.kind)
        inherited, ours, theirs = map(_meanings, (parent, new, other))
        for name in sorted(ours.keys() & theirs.keys()):
            if ours[name] != theirs[name] and inherited.get(name) not in (ours[name], theirs[name]):
                is_method = inspect.isfunction(inherited.get(name))  # each can call `super()`
                if not is_method:
                    raise clash(defined.owners[other], plugin, f"{new.kind} key", name)

    def check(self: Any, rules: Any) -> Iterable[str]:
        return dict.fromkeys([*known.check(self, rules), *new.check(self, rules)])

    joined: Any = type(new.__name__, (new, known), {"check": check, "__module__": new.__module__})
    joined = frozen(kw_only=True)(joined)
    defined.owners[joined] = plugin
    return joined  # type: ignore[no-any-return]


def _meanings(kind: Any) -> dict[str, Any]:
    """Return what each public name of a class stands for. A key's is its type and default."""
    hints = type_hints(kind)
    found = {name: inspect.getattr_static(kind, name) for name in dir(kind) if name[0] != "_"}
    return found | {each.name: (hints[each.name], each.default) for each in attrs.fields(kind)}


def _define_actions(
    defined: Definitions, found: list[tuple[Plugin, type[ActionType]]], libraries: set[str]
) -> None:
    """Enter each action type. If two plugins offer one text, an expansion's gets its id."""

    def enter(key: str, kind: type[ActionType], plugin: str) -> None:
        defined.actions[key] = defined.performers[kind] = kind()
        defined.owners[kind] = plugin
        if key != kind.text:
            defined.ids[kind] = key

    first: dict[str, type[ActionType]] = {}
    offered_by: dict[Any, set[str]] = defaultdict(set)
    for plugin, kind in sorted(found, key=lambda pair: pair[1].__module__ in libraries):
        rival = first.setdefault(kind.text, kind)
        is_own = kind.__module__ not in libraries
        if rival is not kind and defined.owners[rival] == plugin.id and is_own:
            raise _taken("action", kind.text, plugin.id)
        for form in _forms(kind):
            offered_by[form].add(plugin.id)
    for plugin, kind in found:
        key = kind.text if first[kind.text] is kind else f"{plugin.id}:{kind.text}"
        enter(key, kind, plugin.id)
        if plugin.manifest.game and any(len(offered_by[form]) > 1 for form in _forms(kind)):
            defined.renamed.add(kind)
            text = f"{kind.text} ({plugin.id})"
            enter(text, type(kind.__name__, (kind,), {"text": text}), plugin.id)


def _forms(kind: type[ActionType]) -> list[tuple[str, str]]:
    """List how an action looks on its menu: as written, and whatever its fields are called."""
    plain = {name: attrs.evolve(field, at="", piles=()) for name, field in kind.fields.items()}
    general = FIELD.sub(lambda name: repr(plain[name[1]]), kind.text)
    return [(kind.menu, kind.text), (kind.menu, general)] if kind.menu else []


def _define_from_manifest(defined: Definitions, plugin: Plugin) -> None:
    for old, new in plugin.manifest.renamed_effects.items():
        defined.renamed_effects[old] = (plugin.id, new)
    if (slot := plugin.manifest.state) is not None:
        if not attrs.has(slot) or any(f.default is attrs.NOTHING for f in attrs.fields(slot)):
            raise PluginError("its state must be an attrs class with defaults", plugin.id)
        defined.slots[slot] = plugin.id


def _taken(what: str, name: str, plugin: str) -> PluginError:
    return PluginError(f"the {what} '{name}' is already defined; rename it", plugin)


def _implementations(
    defined: Definitions, found: list[tuple[Plugin, str, Any]]
) -> list[Implementation]:
    """Check every answer to a hook, and list those that are not methods of effects."""
    listed, answering = [], {}
    for plugin, name, thing in found:
        if inspect.isclass(thing) and issubclass(thing, Effect):
            _check_effect(defined, plugin.id, thing)
        elif marks := marks_of(thing):
            answering[thing] = marks
            if (hook := marks.specname or name) in defined.specs or not marks.optionalhook:
                listed.append(Implementation(plugin, name, hook, thing, marks))
    # As in pluggy, a function also answers each other hook whose name it has been given.
    names = {(each.function, name) for each in listed for name in (each.hook, each.name)}
    for plugin in dict.fromkeys(each.plugin for each in listed):
        for name, thing in (pair for module in plugin.modules for pair in members(module)):
            is_answer = name in defined.specs and inspect.isroutine(thing) and thing in answering
            if is_answer and name != thing.__name__ and (thing, name) not in names:
                names.add((thing, name))
                listed.append(Implementation(plugin, name, name, thing, answering[thing]))
    for each in listed:
        _check_function(each)
        parameters = signature_of(each.function).parameters
        check_parameters(defined, each.plugin.id, each.hook, parameters)
    return listed


def _check_effect(defined: Definitions, plugin: str, effect: type[Effect]) -> None:
    for hook, name in marked_methods(effect):
        marks = marks_of(method := getattr(effect, name)) or Marks()
        if marks.wrapper or marks.hookwrapper:
            problem = f"the effect {effect.__name__} cannot be a wrapper; make that a function"
            raise PluginError(problem, plugin, hook)
        if hook in defined.specs or not marks.optionalhook:
            takes_self = inspect.isfunction(inspect.getattr_static(effect, name))
            given = list(signature_of(method).parameters)[takes_self:]
            check_parameters(defined, plugin, hook, [each for each in given if each != "source"])


def _check_function(found: Implementation) -> None:
    function, place = found.function, (found.plugin.id, found.hook)
    if not inspect.isfunction(getattr(function, "__func__", function)):
        problem = "a hook must be a plain function; a cache would keep state outside the game"
        raise OutsideStateError(problem, *place)
    if inspect.iscoroutinefunction(function):
        raise PluginError("a hook must be a plain function, not an async one", *place)
    advice = "take `answers = yield`, and return the answers"
    if found.marks.hookwrapper:
        problem = "pluggy's older hookwrapper=True is not supported"
        raise PluginError(f"{problem}; write wrapper=True, {advice}", *place)
    if found.marks.wrapper and not inspect.isgeneratorfunction(inspect.unwrap(function)):
        raise PluginError(f"a wrapper must {advice}", *place)
    if "self" in signature_of(function).parameters:
        raise PluginError("it takes `self`, so the plugin must be an instance of its class", *place)


def check_parameters(defined: Definitions, plugin: str, hook: str, given: Iterable[str]) -> None:
    """Refuse an unknown hook or parameter. pluggy would let one with a default through."""
    if hook not in defined.specs:
        raise MisspeltError(unknown("hook", hook, defined.specs), plugin)
    for parameter in given:
        if parameter not in (known := defined.specs[hook].parameters):
            raise MisspeltError(unknown("parameter", parameter, known), plugin, hook)
