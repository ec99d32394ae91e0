"""A selection's `pluggy.PluginManager`, and the table that the fast loop makes of it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NoReturn

import pluggy

from .._engine.definitions import Definitions
from .._hooks.dispatch import ActiveProviders, EffectProvider, HookTable
from .._hooks.markers import PROJECT
from .._hooks.spec import Spec
from .._model.content import SeatKind, Tables
from .._model.errors import SelectionError
from .._model.pieces import Card
from . import calls
from .discovery import Plugin
from .manifest import CORE, Manifest
from .providers import effect_providers, function_provider, positional
from .scanning import Implementation

if TYPE_CHECKING:
    from .._rules import Rules


class PluginManager(pluggy.PluginManager):
    """Each plugin is registered under its id, in order. After that, nothing can be changed.

    The core is registered last. It answers for the effects in play, and wraps each call.
    """

    def __init__(
        self,
        plugins: Sequence[Plugin],
        defined: Definitions,
        implementations: Sequence[Implementation],
        priorities: Mapping[str, set[int]],
    ) -> None:
        super().__init__(PROJECT)
        self.monitors: list[object] = []
        self.routed: set[str] = set()  # the hooks that the fast loop must leave to pluggy
        self._hooks = tuple(defined.specs)
        specs = {name: spec.base for name, spec in defined.specs.items()}
        super().add_hookspecs(SimpleNamespace(**specs))  # type: ignore[arg-type]
        core, *others = plugins
        for plugin in (*others, core):
            super().register(plugin.root, plugin.id)
        for found in implementations:
            spec, options = defined.specs[found.hook], found.function.meeplug_impl
            function = positional(found.function, spec.parameters)
            provider = function_provider(found)
            adapt = calls.wrapping if options.get("wrapper") else calls.answering
            adapted = functools.wraps(found.function, updated=())(adapt(spec, function, provider))
            vars(adapted)["meeplug_active"] = (function, provider, None)
            self._add(found.plugin, spec, adapted, **options)
        for name, spec in defined.specs.items():
            for priority in sorted(priorities.get(name, ())):
                function = calls.effects(spec, priority)
                self._add(core, spec, function, tryfirst=priority > 0, trylast=priority < 0)
            self._add(core, spec, calls.innermost(spec), wrapper=True, trylast=True)
            self._add(core, spec, calls.outermost(spec), wrapper=True, tryfirst=True)

    def _add(self, plugin: Plugin, spec: Spec, function: Any, **options: Any) -> None:
        function.__wrapped__ = spec.base  # pluggy reads from this which arguments to pass
        options = dict.fromkeys(pluggy.HookimplOpts.__annotations__, False) | options
        hookimpl = pluggy.HookImpl(plugin.root, plugin.id, function, options)  # type: ignore[arg-type]
        # `register` takes only a plugin's own attributes, and ours are adapted or in its modules.
        getattr(self.hook, spec.name)._add_hookimpl(hookimpl)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> None:
        return None

    def add_hookcall_monitoring(
        self, before: Callable[..., None], after: Callable[..., None]
    ) -> Callable[[], None]:
        """As in pluggy. Until it is undone, every game of these rules asks through pluggy."""
        undo = super().add_hookcall_monitoring(before, after)
        monitors, routed = self.monitors.copy(), self.routed.copy()
        self.monitors.append(before)
        self.routed.update(self._hooks)

        def stop() -> None:
            undo()
            self.monitors[:] = monitors
            self.routed.update(routed)
            self.routed.intersection_update(routed)

        return stop

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise SelectionError(
            "the plugins of loaded rules cannot be changed, since games and saves depend on them; "
            "give the plugins that you want to `meeplug.load`, each with a `manifest`"
        )

    register = unregister = set_blocked = add_hookspecs = load_setuptools_entrypoints = _refuse


def hook_table(
    rules: Rules,
    plugins: Sequence[Plugin],
    manifests: Mapping[str, Manifest],
    defined: Definitions,
    implementations: Sequence[Implementation],
    content: Tables,
    editors: Mapping[tuple[str, str], str],
) -> HookTable:
    """Register the plugins, the core first among them, and lay out what the manager then holds."""
    events = [name for name, spec in defined.specs.items() if spec.kind == "react"]

    def heard_in(hook: str) -> list[str]:
        return events if hook == "any_event" else [hook]

    effects: dict[str, dict[str, list[EffectProvider]]] = {}
    leaving: dict[str, dict[str, list[EffectProvider]]] = {}
    answered_by: dict[str, set[str]] = {}
    on_figures: set[str] = set()
    on_marks: set[str] = set()
    priorities: dict[str, set[int]] = {}
    for entry, effect, function, provider in effect_providers(rules, defined, editors, manifests):
        priorities.setdefault(provider.hook, set()).add(provider.priority)
        for hook in heard_in(provider.hook):
            providers = effects.setdefault(hook, {}).setdefault(entry.id, [])
            providers.append((function, provider, entry.kind))
            if effect.sees_own_leaving and hook in events:
                leaving.setdefault(hook, {}).setdefault(entry.id, []).append(providers[-1])
            answered_by.setdefault(entry.id, set()).add(hook)
            if entry.kind == "figure":
                on_figures.add(hook)
            elif entry.kind == "mark":  # which comes and goes with any figure
                on_marks.add(hook)
                for kind in content["figure"]:
                    answered_by.setdefault(kind, set()).add(hook)

    manager = PluginManager(plugins, defined, implementations, priorities)
    functions: dict[str, ActiveProviders] = dict.fromkeys(defined.specs, ())
    for name in sorted(defined.specs, key=lambda name: name == "any_event"):
        impls = [i for i in getattr(manager.hook, name).get_hookimpls() if i.plugin_name != CORE]
        for hook in heard_in(name):
            functions[hook] += tuple(impl.function.meeplug_active for impl in impls)
        if any(priorities.get(name, ())) or any(
            i.wrapper or i.tryfirst or i.trylast for i in impls
        ):
            manager.routed.update(heard_in(name))

    sheets = {seat: Card(seat, SeatKind.kind, seat, seat) for seat in content[SeatKind.kind]}
    return HookTable(
        manager=manager,
        specs=defined.specs,
        functions=functions,
        effects=effects,
        answered_by=answered_by,
        on_figures=on_figures,
        on_marks=on_marks,
        leaving=leaving,
        sheets=sheets,
        routed=manager.routed,
        monitors=manager.monitors,
    )
