"""Giving each thing that plugins define a name, also where two of them want the same one."""

from __future__ import annotations

import inspect
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import attrs

from .._engine.actions import FIELD, ActionType
from .._engine.definitions import Definitions
from .._model.content import Content, Effect, Term
from .._model.errors import PluginError
from .discovery import Plugin


class Definer:
    """Fills in `Definitions`. What a library defines gives way to a plugin's own of that name."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self._defined = Definitions()
        self._libraries = {module.__name__ for plugin in plugins for module in plugin.libraries}
        self._base = {plugin.id for plugin in plugins if plugin.manifest.game is None}
        for plugin in plugins:
            for old, new in plugin.manifest.renamed_effects.items():
                self._defined.renamed_effects[old] = (plugin.id, new)

    def define_all(self, found: Sequence[tuple[str, Any]]) -> Definitions:
        defined = self._defined
        for plugin, thing in found:
            defined.owners.setdefault(thing, plugin)
        for plugin, thing in sorted(found, key=lambda pair: self._is_lent(pair[1])):
            self.define(plugin, thing)
        self._define_actions([(p, t) for p, t in found if _declares(t, ActionType) and t.text])
        for name, by_plugin in defined.effects.items():
            if len(by_plugin) > 1:
                defined.ids.update({kind: f"{p}:{name}" for p, kind in by_plugin.items()})
        return defined

    def _is_lent(self, thing: Any) -> bool:
        return thing.__module__ in self._libraries

    def define(self, plugin: str, thing: Any) -> None:
        defined = self._defined
        defined.owners.setdefault(thing, plugin)
        if inspect.ismethod(thing) and not hasattr(thing, "meeplug_impl"):
            raise PluginError(f"{thing.__name__} takes no `self`; make it a @staticmethod", plugin)
        if hasattr(thing, "meeplug_hook"):
            self._define_hook(plugin, thing.meeplug_hook)
        elif hasattr(thing, "meeplug_run"):
            self._define_step(plugin, thing)
        elif _declares(thing, Effect) and thing.id:
            by_plugin = defined.effects.setdefault(thing.id, {})
            if by_plugin.setdefault(plugin, thing) is not thing and not self._is_lent(thing):
                raise _taken("effect", thing.id, plugin)
        elif _declares(thing, Term) and not self._is_lent(thing):
            for parent in filter(self._is_lent, thing.__bases__):
                if defined.owners.get(parent) == plugin:
                    defined.terms.setdefault(parent, thing)
        elif _declares(thing, Content) and thing.kind:
            known = defined.kinds.get(thing.kind, Content)
            if issubclass(thing, known):
                defined.kinds[thing.kind] = thing
            elif not issubclass(known, thing) and not self._is_lent(thing):
                problem = f"{thing.__name__} must extend {known.__name__}, which has its kind"
                raise PluginError(problem, plugin)

    def _define_hook(self, plugin: str, spec: Any) -> None:
        if self._defined.specs.setdefault(spec.name, spec) is not spec:
            raise _taken("hook", spec.name, plugin)

    def _define_step(self, plugin: str, function: Any) -> None:
        steps = self._defined.steps
        for name in (function.__name__, *function.meeplug_aliases):
            key = name if ":" in name else f"{plugin}:{name}"
            if key in steps and self._is_lent(function):
                key = self._defined.ids[function] = f"{plugin}:{function.__module__}.{name}"
            if steps.setdefault(key, function) is not function:
                raise _taken("step", key, plugin)

    def _define_actions(self, found: list[tuple[str, type[ActionType]]]) -> None:
        """Where two plugins would offer the same text on a turn, an expansion's gets its id."""
        defined = self._defined
        first = {t.text: t for _, t in sorted(found, key=lambda p: self._is_lent(p[1]))[::-1]}
        offering: dict[Any, set[str]] = defaultdict(set)
        for plugin, kind in found:
            for form in _forms(kind):
                offering[form].add(plugin)
        for plugin, kind in found:
            key = kind.text if first[kind.text] is kind else f"{plugin}:{kind.text}"
            rival = first[kind.text]
            if rival is not kind and defined.owners[rival] == plugin and not self._is_lent(kind):
                raise _taken("action", kind.text, plugin)
            self._define_action(plugin, key, kind)
            if plugin not in self._base and any(len(offering[form]) > 1 for form in _forms(kind)):
                text = f"{kind.text} ({plugin})"
                defined.renamed.add(kind)
                self._define_action(plugin, text, type(kind.__name__, (kind,), {"text": text}))

    def _define_action(self, plugin: str, key: str, kind: type[ActionType]) -> None:
        defined = self._defined
        defined.actions[key] = defined.performers[kind] = kind()
        defined.owners[kind] = plugin
        if key != kind.text:
            defined.ids[kind] = key

    def define_state(self, plugin: Plugin) -> None:
        if (slot := plugin.manifest.state) is not None:
            if not attrs.has(slot) or any(f.default is attrs.NOTHING for f in attrs.fields(slot)):
                raise PluginError("its state must be an attrs class with defaults", plugin.id)
            self._defined.slots[slot] = plugin.id


def _declares(thing: Any, base: type) -> bool:
    return inspect.isclass(thing) and issubclass(thing, base) and thing.__name__[0] != "_"


def _forms(kind: type[ActionType]) -> list[tuple[str, str]]:
    """On its menu: its text, and what that comes to whatever its fields are called."""
    general = FIELD.sub(lambda name: repr(attrs.evolve(kind.fields[name[1]], at="")), kind.text)
    return [(kind.menu, kind.text), (kind.menu, general)] if kind.menu else []


def _taken(what: str, name: str, plugin: str) -> PluginError:
    return PluginError(f"the {what} '{name}' is already defined; rename it", plugin)
