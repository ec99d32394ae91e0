"""Giving each function and effect that answers a hook its names, and one way to be called."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._engine.definitions import Definitions
from .._engine.phases import culprit_of
from .._hooks.answers import Provider
from .._model.content import Content, Effect
from .._model.errors import FAILURES, Culprit, PluginError, blame
from .._model.names import slug, titled
from .._model.templates import from_template
from .manifest import CORE, Manifest
from .scanning import Implementation, check_parameters

if TYPE_CHECKING:
    from .._rules import Rules


def function_provider(found: Implementation) -> Provider:
    manifest, function = found.plugin.manifest, found.function
    rule = getattr(function, "meeplug_rule", "") or found.name.replace("_", " ").capitalize()
    names = frozenset({manifest.id, slug(rule)})
    label = f"{manifest.id}:{function.__module__}.{found.name}"
    culprit, priority = Culprit(manifest.id), _priority(function)
    return Provider(
        manifest.id, manifest.title, rule, names, label, found.hook, culprit, priority, function
    )


def effect_providers(
    rules: Rules,
    defined: Definitions,
    editors: Mapping[tuple[str, str], str],
    manifests: Mapping[str, Manifest],
) -> Iterator[tuple[Content, Effect, Callable[..., Any], Provider]]:
    """Each answering method of each effect in the content. `manifests` starts with the game's."""
    for entry in rules.entries():
        for effect in entry.effects:
            author = defined.owners[type(effect)]
            culprit = culprit_of(entry, author, next(iter(manifests)), editors)
            try:
                methods = list(effect.hookimpls_for(rules))
            except FAILURES as error:
                blame(error, culprit.plugin, f"effect '{effect.id}'", culprit.content)
            for hook, method in methods:
                spec = defined.specs.get(hook)
                if spec is None and hasattr(method, "meeplug_impl"):
                    continue  # an optional hook of a plugin that is not enabled
                if spec is None or spec.parameters[0] != "game":
                    raise PluginError(f"effect '{effect.id}' cannot answer '{hook}'", author)
                given = inspect.signature(method).parameters
                check_parameters(defined, author, hook, [p for p in given if p != "source"])
                function = positional(method, ("source", *spec.parameters))
                provider = _provider(entry, effect, hook, method, author, culprit, manifests)
                yield entry, effect, function, provider


def _provider(
    entry: Content,
    effect: Effect,
    hook: str,
    method: Any,
    author: str,
    culprit: Culprit,
    manifests: Mapping[str, Manifest],
) -> Provider:
    # Content from the base game with an expansion's effect is that expansion's doing.
    from_game = entry.plugin == next(iter(manifests))
    plugin = author if from_game and author != CORE else entry.plugin
    default = titled(effect.id) if entry.kind in ("figure", "seat") else entry.title
    rule = getattr(method, "meeplug_rule", "") or default
    names = frozenset({plugin, effect.id, entry.id, slug(rule)})
    label = f"{author}:{type(effect).__name__}.{getattr(method, '__name__', 'hook')}"
    title, written = manifests[plugin].title, getattr(method, "__func__", method)
    return Provider(plugin, title, rule, names, label, hook, culprit, _priority(method), written)


def _priority(function: Any) -> int:
    options = getattr(function, "meeplug_impl", {})
    return -1 if options.get("trylast") else 1 if options.get("tryfirst") else 0


def positional(function: Callable[..., Any], offered: tuple[str, ...]) -> Callable[..., Any]:
    """Adapt a function that names some of these parameters to take them all, in order."""
    parameters = inspect.signature(function).parameters
    by_name = [name for name, one in parameters.items() if one.kind is one.KEYWORD_ONLY]
    if tuple(parameters) == offered and not by_name:
        return function
    given = [f"{name}={name}" if name in by_name else name for name in parameters]
    template = f"def adapted(ARGS):\n    return function_({', '.join(given)})"
    return from_template(template, offered, function_=function)
