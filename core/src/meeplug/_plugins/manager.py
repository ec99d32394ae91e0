"""A selection's `pluggy.PluginManager`: the route by which a hook is asked if it is *routed*.

pluggy does not say whose result is whose, so each function is registered inside one that signs its
answers. From the outside in, a call passes through:

1. `_outermost`, which drops the answers that are suppressed;
2. the plugins' own wrappers;
3. `_innermost`, which gives those wrappers one flat list of `Answer`s;
4. the plugins' functions, and `_effects`, which stands in for the effects that are in play.
"""

import functools
import heapq
from collections.abc import Callable, Generator, Iterable, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import pluggy
from attrs import evolve

from .. import hooks
from .._hooks.answers import Active, Answer, Provider, credited
from .._hooks.dispatch import Answers, Dispatcher, HookTable, is_named
from .._hooks.spec import Arguments, Spec, mark_for_pluggy
from .._model.errors import FAILURES, Culprit, QuestionError, SelectionError, blame
from .._model.marks import PROJECT
from .._model.names import quoted, slug
from .discovery import Plugin
from .scanning import Implementation

type Wrapping = Generator[None, Any, list[Answer]]

# Credited with the answers of a function that a program gives to pluggy's `call_extra`.
_HOST = Provider(
    plugin="host",
    plugin_title="the host",
    rule="Extra method",
    names=frozenset({"host"}),
    culprit=Culprit("host"),
)


class _Adapter:
    """What pluggy registers in a plugin's place, with one attribute for each of its answers.

    pluggy looks only at an object's own attributes, but a package's answers lie in its modules. An
    adapter is equal to its plugin, so that pluggy's lookups find it by that.
    """

    def __init__(self, plugin: Any) -> None:
        self.plugin = plugin

    def add(self, spec: Spec, function: Callable[..., Any], priority: int, wrapper: bool) -> None:
        vars(function)["__wrapped__"] = spec.base  # pluggy reads from this which arguments to pass
        first, last = priority > 0, priority < 0
        mark_for_pluggy(function, specname=spec.name, wrapper=wrapper, tryfirst=first, trylast=last)
        setattr(self, f"answer_{len(vars(self)):05}", function)  # they are registered by name

    def __eq__(self, other: object) -> bool:
        return other is self or other is self.plugin

    def __hash__(self) -> int:
        return object.__hash__(self.plugin)


class PluginManager(pluggy.PluginManager):
    """Has each plugin under its id, in order, and then the core. After that, nothing can change."""

    def __init__(
        self,
        table: HookTable,
        plugins: Sequence[Plugin],
        functions: Sequence[tuple[Implementation, Provider]],
        effect_priorities: set[tuple[str, int]],
    ) -> None:
        super().__init__(PROJECT)
        self._table = table
        bases = {name: spec.base for name, spec in table.specs.items()}
        super().add_hookspecs(SimpleNamespace(**bases))  # type: ignore[arg-type]
        adapters = {plugin.id: _Adapter(plugin.root) for plugin in plugins}
        for found, provider in functions:
            spec, adapt = table.specs[found.hook], _wrapper if found.marks.wrapper else _function
            function = functools.wraps(found.function, updated=())(adapt(spec, provider))
            adapters[found.plugin.id].add(spec, function, provider.priority, found.marks.wrapper)
        core = adapters[PROJECT] = _Adapter(hooks)
        for hook, priority in sorted(effect_priorities):
            core.add(table.specs[hook], _effects(table.specs[hook], priority), priority, False)
        for spec in table.specs.values():
            core.add(spec, _innermost(spec), priority=-1, wrapper=True)
            core.add(spec, _outermost(spec), priority=1, wrapper=True)
        for name, adapter in adapters.items():
            super().register(adapter, name)

    def get_plugin(self, name: str) -> Any:
        """Return the plugin with this id, as it was given to `load`; None if it is not enabled."""
        adapter = super().get_plugin(name)
        return adapter and adapter.plugin

    def get_hookcallers(self, plugin: object) -> list[pluggy.HookCaller] | None:
        """List the hooks that a plugin's own functions answer."""
        return super().get_hookcallers(super().get_plugin(self.get_name(plugin) or ""))

    def add_hookcall_monitoring(
        self, before: Callable[..., None], after: Callable[..., None]
    ) -> Callable[[], None]:
        """Do as pluggy does. Until it is undone, every game of these rules asks through pluggy."""
        undo, routed = super().add_hookcall_monitoring(before, after), self._table.routed
        were_routed = routed.copy()
        routed.update(self._table.specs)

        def stop() -> None:
            undo()
            routed.update(were_routed)  # in place, as every game's dispatcher has this very set
            routed.intersection_update(were_routed)

        return stop

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise SelectionError(
            "the plugins of loaded rules cannot be changed, since games and saves depend on them; "
            "give the plugins that you want to `meeplug.load`, each with a `manifest`"
        )

    register = unregister = set_blocked = add_hookspecs = load_setuptools_entrypoints = _refuse


class _Signed(NamedTuple):
    """What each function returns to pluggy."""

    priority: int
    answers: list[Answer]


def _call(spec: Spec, active: Sequence[Active], priority: int, args: Arguments) -> _Signed | None:
    observer = args[0]._dispatcher.observer
    answers = observer.call(spec, active, args) if observer else spec.call(active, args)
    return _Signed(priority, [credited(*answer) for answer in answers]) if answers else None


def _function(spec: Spec, provider: Provider) -> Callable[..., Any]:
    return lambda *args: _call(spec, [(provider.function, provider, None)], provider.priority, args)


def _effects(spec: Spec, priority: int) -> Callable[..., Any]:
    """Effects come and go too often to be registered, so one function calls those in play."""

    def effects_in_play(*args: Any) -> _Signed | None:
        active = [
            (function, provider, source)
            for function, provider, source in args[0]._dispatcher.providers(spec.name)
            if source is not None and (provider.hook, provider.priority) == (spec.name, priority)
        ]
        return _call(spec, active, priority, args)

    return effects_in_play


def _innermost(spec: Spec) -> Callable[..., Wrapping]:
    def signed(result: Any) -> _Signed:
        if isinstance(result, _Signed):
            return result
        return _Signed(0, [credited(value, _HOST, None) for value in spec.answers_in(result)])

    def order_answers(*args: Any) -> Wrapping:
        called = list(map(signed, (yield)))
        # pluggy calls `tryfirst` first, and then the last plugin. Where the last answer wins, that
        # is the reverse of our order. In a list, `tryfirst` is to stay in front.
        ordered = called[::-1]
        if spec.is_list:
            first, last = ([each for each in called if each.priority == p] for p in (1, -1))
            ordered = [*first, *[each for each in ordered if not each.priority], *last]
        return [answer for each in ordered for answer in each.answers]

    return order_answers


def _wrapper(spec: Spec, provider: Provider) -> Callable[..., Wrapping]:
    """Run a plugin's wrapper by hand, so that whatever is wrong with it is blamed on it."""

    def wrapper(*args: Any) -> Wrapping:
        try:
            generator = provider.function(*args)
            if next(generator, generator) is generator:
                raise TypeError("a wrapper must yield once, but this one returned before that")
            given: list[Answer] = []
            try:
                try:
                    given = yield
                except BaseException as error:
                    generator.throw(error)
                else:
                    generator.send(list(given))
            except StopIteration as stop:
                return _returned(spec, stop.value, given, provider)
            raise TypeError("a wrapper must yield once, but this one yields twice")
        except FAILURES as error:
            blame(error, spec.name, provider.plugin)

    return wrapper


def _returned(spec: Spec, result: Any, given: list[Answer], wrapper: Provider) -> list[Answer]:
    """Check what a wrapper returns. A bare answer, such as `Add(1)`, is credited to the wrapper."""
    if not isinstance(result, Iterable) or isinstance(result, (str, set, frozenset, dict)):
        raise TypeError(f"a wrapper must return a list of answers, not {quoted(result)}")
    answers = []
    for answer in result:
        if not isinstance(answer, Answer):
            answer = credited(answer, wrapper, None)
        elif not any(answer is other for other in given):
            # The wrapper has made or changed it, so is to blame for it, whomever it credits.
            old, source = answer._giver or (wrapper, None)
            names = old.names | {answer.plugin, slug(answer.rule)}
            new = evolve(old, plugin=answer.plugin, plugin_title=answer.plugin_title)
            new = evolve(new, rule=answer.rule, names=names, culprit=wrapper.culprit)
            answer = evolve(answer, giver=(new, source))
        spec.check(answer.value)
        answers.append(answer)
    return answers


def _outermost(spec: Spec) -> Callable[..., Wrapping]:
    def finish_answers(*args: Any) -> Wrapping:
        if not isinstance(dispatcher := getattr(args[0], "_dispatcher", None), Dispatcher):
            raise QuestionError(
                f"{spec.name}: {spec.parameters[0]} must come from meeplug, not be "
                f"{quoted(args[0])}; `meeplug.positions.build` makes a game from your own state"
            )
        answers = yield
        hook = args[1].name if spec.name == "any_event" else spec.name
        if spec.kind == "react" and hook == spec.name and dispatcher.providers("any_event"):
            answers = _with_any_event(dispatcher, hook, answers, args)
        names = dispatcher.suppressed(hook, spec.parameters, args) if answers else []
        return Answers([_marked(answer, names) for answer in answers])

    return finish_answers


def _with_any_event(
    dispatcher: Dispatcher, hook: str, own: list[Answer], args: Arguments
) -> list[Answer]:
    """Merge an event's answers with those to `any_event`, in the order of the plain loop."""
    active = enumerate(dispatcher.providers(hook))
    places: Any = {(provider, source): n for n, (_, provider, source) in active if source}
    general = dispatcher.table.manager.hook.any_event(game=args[0], event=args[1])
    general = getattr(general, "given", general)
    return list(heapq.merge(own, general, key=lambda answer: places.get(answer._giver, -1)))


def _marked(answer: Answer, names: Sequence[str]) -> Answer:
    provider, _ = answer._giver or (_HOST, None)
    is_dropped = is_named(names, provider.names, answer.rule, answer.source)
    return evolve(answer, suppressed=True) if is_dropped else answer
