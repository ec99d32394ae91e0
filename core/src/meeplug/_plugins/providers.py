"""Making the table of who could answer each hook: a `Provider` for each function and effect."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from .._engine.phases import culprit_of
from .._hooks.answers import Provider
from .._hooks.dispatch import UNSEEN, HookTable
from .._hooks.spec import Spec
from .._model.content import Content, Effect
from .._model.errors import Culprit, PluginError, blaming
from .._model.marks import PROJECT, Marks, marks_of, signature_of
from .._model.names import slug, titled
from .._model.pieces import Card
from .manager import PluginManager
from .scanning import Implementation, check_parameters

if TYPE_CHECKING:
    from .._rules import Rules


def hook_table(rules: Rules, functions: Sequence[Implementation]) -> HookTable:
    """Lay out a selection's providers for the dispatcher, and register them with pluggy."""
    specs = rules._definitions.specs
    sheets = {seat: Card(seat, "seat", seat, owner=seat) for seat in rules.seats}
    table = HookTable(specs, sheets, functions=dict.fromkeys(specs, ()))
    events = [name for name, spec in specs.items() if spec.kind == "react"]

    own = [(each, _for_function(each, specs[each.hook])) for each in functions]
    # An answer to `any_event` is entered under each event, after that event's own answers.
    for found, provider in sorted(own, key=lambda pair: pair[0].hook == "any_event"):
        for hook in events if found.hook == "any_event" else [found.hook]:
            table.functions[hook] += ((provider.function, provider, None),)
            if provider.priority or found.marks.wrapper:
                table.routed.add(hook)

    effects = [(entry, provider) for entry in rules.entries() for provider in _on(entry, rules)]
    for entry, provider in effects:
        for hook in events if provider.hook == "any_event" else [provider.hook]:
            table.effects.setdefault(hook, {}).setdefault(entry.id, []).append(provider)
            table.kinds.setdefault(hook, set()).add(UNSEEN if provider.acts_unseen else entry.kind)
            # A mark comes and goes with any figure.
            for name in rules.content("figure") if entry.kind == "mark" else [entry.id]:
                table.hooks_of.setdefault(name, set()).add(hook)
            if provider.sees_own_leaving and hook in events:
                table.leaving.add(hook)
            if provider.priority:
                table.routed.add(hook)

    priorities = {(provider.hook, provider.priority) for _, provider in effects}
    table.manager = PluginManager(table, rules._selection.plugins, own, priorities)
    return table


def _for_function(found: Implementation, spec: Spec) -> Provider:
    manifest = found.plugin.manifest
    rule = found.marks.rule or found.name.replace("_", " ").capitalize()
    return Provider(
        function=_taking_all(found.function, spec.parameters),
        written=found.function,
        id=f"{str(found.function.__module__).partition('.')[2]}:{found.name}",
        hook=spec.name,
        priority=found.marks.priority,
        plugin=manifest.id,
        plugin_title=manifest.title,
        rule=rule,
        names=frozenset({manifest.id, slug(rule)}),
        label=f"{manifest.id}:{found.function.__module__}.{found.name}",
        culprit=Culprit(manifest.id),
    )


def _on(entry: Content, rules: Rules) -> Iterator[Provider]:
    """Yield a provider for each method by which an entry's effects answer a hook."""
    defined = rules._definitions
    numbers = itertools.count()
    for effect in entry.effects:
        author = defined.owners[type(effect)]
        with blaming(f"effect '{effect.id}'", *culprit_of(rules, effect, entry)):
            methods = list(effect.hookimpls_for(rules))
        for hook, method in methods:
            spec = defined.specs.get(hook)
            if spec is None and marks_of(method):
                continue  # an optional hook of a plugin that is not enabled
            if spec is None or spec.parameters[0] != "game":
                raise PluginError(f"effect '{effect.id}' cannot answer '{hook}'", author)
            given = signature_of(method).parameters
            check_parameters(defined, author, hook, [each for each in given if each != "source"])
            yield _for_effect(rules, entry, effect, spec, method, next(numbers))


def _for_effect(
    rules: Rules, entry: Content, effect: Effect, spec: Spec, method: Any, number: int
) -> Provider:
    author, marks = rules._definitions.owners[type(effect)], marks_of(method) or Marks()
    # Content from the base game with an expansion's effect is that expansion's doing.
    plugin = author if entry.plugin == rules.game and author != PROJECT else entry.plugin
    rule = marks.rule or (titled(effect.id) if entry.kind in ("figure", "seat") else entry.title)
    return Provider(
        function=_taking_all(method, ("source", *spec.parameters)),
        written=getattr(method, "__func__", method),
        id=f"{entry.id}:{number}",
        hook=spec.name,
        priority=marks.priority,
        plugin=plugin,
        plugin_title={**rules.plugins, **rules.packs}[plugin].title,
        rule=rule,
        names=frozenset({plugin, effect.id, entry.id, slug(rule)}),
        label=f"{author}:{type(effect).__name__}.{getattr(method, '__name__', 'hook')}",
        culprit=culprit_of(rules, effect, entry),
        kind=entry.kind,
        sees_own_leaving=effect.sees_own_leaving,
        acts_unseen=effect.acts_unseen,
    )


def _taking_all(function: Callable[..., Any], offered: tuple[str, ...]) -> Callable[..., Any]:
    """Adapt a function that names some of the `offered` parameters to take them all, in order."""
    parameters = signature_of(function).parameters.values()
    places = [offered.index(each.name) for each in parameters if each.kind != each.KEYWORD_ONLY]
    named = {p.name: offered.index(p.name) for p in parameters if p.kind == p.KEYWORD_ONLY}
    if named or not places:
        return lambda *args: function(
            *[args[n] for n in places], **{name: args[n] for name, n in named.items()}
        )
    if len(places) == 1 < len(offered):
        (place,) = places
        return lambda *args: function(args[place])
    pick = itemgetter(*places)
    return function if places == list(range(len(offered))) else lambda *args: function(*pick(args))
