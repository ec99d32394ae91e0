"""Everything that a selection of plugins defines, with a pluggy manager for their hooks."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import attrs
import pluggy

from .actions import ActionType
from .answers import Answer
from .content import Content, Effect, marked_methods
from .discovery import Plugin
from .dispatch import Live, Said, Spec, Voice, credited, items_of
from .errors import PluginError, blame
from .manifest import Manifest
from .markers import PROJECT
from .names import slug, unknown


class Registry:
    """Built once for a selection, and shared by all of its games."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.manifests = {plugin.manifest.id: plugin.manifest for plugin in plugins}
        self.specs: dict[str, Spec] = {}
        self.steps: dict[str, Any] = {}
        self.effects: dict[str, type[Effect]] = {}
        self.kinds: dict[str, type[Content]] = {}
        self.actions: dict[str, ActionType] = {}
        self.owners: dict[Any, str] = {}
        self.slots = {m.state: m.id for m in self.manifests.values() if m.state is not None}
        self.manager = pluggy.PluginManager(PROJECT)
        self._voices: dict[str, Voice] = {}
        definitions = list(_definitions(plugins))
        for manifest, _, thing in definitions:
            self.owners[thing] = manifest.id
            self._define(manifest, thing)
        for manifest, name, thing in definitions:
            if inspect.isclass(thing):
                self._check_effect(manifest, thing)
            elif hasattr(thing, "meeplug_impl"):
                self._register(manifest, name, thing)
        for slot, owner in self.slots.items():
            if not attrs.has(slot) or any(f.default is attrs.NOTHING for f in attrs.fields(slot)):
                raise PluginError("its state must be an attrs class with defaults", owner)
        self.verbs = sorted({kind._verb for kind in self.actions.values()})
        self.action_fields = sorted({"action"}.union(*(k.fields for k in self.actions.values())))
        self.live = {name: self._compiled(spec) for name, spec in self.specs.items()}
        self.wrapped = frozenset(
            name
            for name, spec in self.specs.items()
            if any(
                impl.wrapper for caller in self._callers(spec) for impl in caller.get_hookimpls()
            )
        )
        self.manager.register(SimpleNamespace(**dict.fromkeys(self.specs, _in_plugin_order)))

    def _define(self, manifest: Manifest, thing: Any) -> None:
        if not inspect.isclass(thing):
            if hasattr(thing, "meeplug_hook"):
                self._add(self.specs, thing.__name__, thing.meeplug_hook, manifest, "hook")
                self.manager.add_hookspecs(SimpleNamespace(**{thing.__name__: thing}))  # type: ignore[arg-type]
            elif hasattr(thing, "meeplug_run"):
                self._add(self.steps, f"{manifest.id}:{thing.__name__}", thing, manifest, "step")
        elif thing.__name__.startswith("_"):
            return
        elif issubclass(thing, Effect) and thing.id:
            self._add(self.effects, thing.id, thing, manifest, "effect")
        elif issubclass(thing, ActionType) and thing.text:
            self._add(self.actions, thing.text, thing(), manifest, "action")
        elif issubclass(thing, Content) and thing.kind:
            known = self.kinds.get(thing.kind, Content)
            if issubclass(thing, known):
                self.kinds[thing.kind] = thing
            elif not issubclass(known, thing):
                problem = f"{thing.__name__} must extend {known.__name__}, which has its kind"
                raise PluginError(problem, manifest.id)

    @staticmethod
    def _add(table: dict[str, Any], key: str, thing: Any, manifest: Manifest, what: str) -> None:
        if key in table:
            raise PluginError(f"the {what} '{key}' is already defined; rename it", manifest.id)
        table[key] = thing

    def _check_effect(self, manifest: Manifest, effect: type) -> None:
        if issubclass(effect, Effect):
            for hook, name in marked_methods(effect):
                method = getattr(effect, name)
                if hook in self.specs or not method.meeplug_impl["optionalhook"]:
                    given = list(inspect.signature(method).parameters)[1:]
                    self.check_parameters(manifest.id, hook, [p for p in given if p != "source"])

    def check_parameters(self, plugin: str, hook: str, parameters: Sequence[str]) -> None:
        """Stricter than pluggy, which lets a misspelt parameter with a default through."""
        if hook not in self.specs:
            raise PluginError(unknown("hook", hook, self.specs).rstrip("."), plugin)
        known = self.specs[hook].parameters
        for parameter in parameters:
            if parameter not in known:
                raise PluginError(unknown("parameter", parameter, known), plugin, hook)

    def _register(self, manifest: Manifest, name: str, function: Any) -> None:
        options = function.meeplug_impl
        hook = options.get("specname") or name
        if hook not in self.specs and options["optionalhook"]:
            return
        if not inspect.isfunction(function):
            problem = "a hook must be a plain function; a cache would keep state outside the game"
            raise PluginError(problem, manifest.id, hook)
        self.check_parameters(manifest.id, hook, list(inspect.signature(function).parameters))
        rule = getattr(function, "meeplug_rule", "") or name.replace("_", " ").capitalize()
        label = f"{manifest.id}:{function.__module__}.{name}"
        while label in self._voices:
            label += "'"
        voice = Voice(
            manifest.id, manifest.title, rule, frozenset({manifest.id, slug(rule)}), label
        )
        self._voices[label] = voice
        registered = function if options["wrapper"] else _signed(self.specs[hook], function, voice)
        try:
            self.manager.register(SimpleNamespace(**{name: registered}), label)
        except pluggy.PluginValidationError as error:
            raise PluginError(" ".join(str(error).split()), manifest.id, hook) from error

    def _callers(self, spec: Spec) -> list[pluggy.HookCaller]:
        also = spec.kind == "react" and spec.name != "any_event"
        names = [spec.name, "any_event"] if also else [spec.name]
        return [getattr(self.manager.hook, name) for name in names]

    def _compiled(self, spec: Spec) -> Live:
        return tuple(
            (
                impl.function if impl.wrapper else positional(impl.function.__wrapped__, spec),  # type: ignore[attr-defined]
                self._voices[impl.plugin_name],
                None,
            )
            for caller in self._callers(spec)
            for impl in caller.get_hookimpls()
        )

    def call(self, spec: Spec, arguments: Mapping[str, Any]) -> list[Said]:
        """The plugins' answers, through pluggy. A wrapper sees and returns a list of `Answer`s."""
        answers: list[Answer] = []
        for caller in self._callers(spec):
            try:
                results = caller(**arguments)
                if not all(isinstance(answer, Answer) for answer in results):
                    raise TypeError("a wrapper must return a list of answers")
            except Exception as error:
                wrappers = [impl for impl in caller.get_hookimpls() if impl.wrapper]
                plugins = dict.fromkeys(self._voices[i.plugin_name].plugin for i in wrappers)
                raise blame(error, " or ".join(plugins), spec.name)  # noqa: B904
            answers += results
        return [(answer.value, self._voice_of(answer), None) for answer in answers]

    def _voice_of(self, answer: Answer) -> Voice:
        """That of the function which gave it, unless a wrapper made the answer up."""
        names = frozenset({answer.plugin, slug(answer.rule)})
        if known := self._voices.get(answer._function):
            names |= known.names
        return Voice(answer.plugin, answer.plugin_title, answer.rule, names, answer._function)


@pluggy.HookimplMarker(PROJECT)(wrapper=True, trylast=True)
def _in_plugin_order() -> Generator[None, list[list[Answer]], list[Answer]]:
    """The innermost wrapper of every hook: pluggy calls the last plugin first."""
    return [answer for answers in reversed((yield)) for answer in answers]


def _signed(spec: Spec, function: Callable[..., Any], voice: Voice) -> Callable[..., Any]:
    """pluggy does not say whose result is whose, so each answer is signed on its way out."""

    @functools.wraps(function)
    def signed(*args: Any, **kwargs: Any) -> list[Answer] | None:
        try:
            value = function(*args, **kwargs)
            items = () if value is None else items_of(spec, value)
        except Exception as error:
            raise blame(error, voice.plugin, spec.name)  # noqa: B904
        return [credited((item, voice, None)) for item in items] or None

    return signed


def positional(function: Callable[..., Any], spec: Spec, *first: str) -> Callable[..., Any]:
    """Adapt a function that names some of a hook's parameters to take them all, in order."""
    offered = (*first, *spec.parameters)
    wanted = tuple(inspect.signature(function).parameters)
    if wanted == offered:
        return function
    places = [offered.index(name) for name in wanted]
    return lambda *args: function(*[args[place] for place in places])


def _definitions(plugins: Sequence[Plugin]) -> Iterator[tuple[Manifest, str, Any]]:
    """Each marked function and declared class once, in plugin order, with the plugin it is from."""
    homes = {getattr(m, "__name__", None): m for plugin in plugins for m in plugin.modules}
    seen: set[int] = set()
    for plugin in plugins:
        for module in plugin.modules:
            for name, thing in vars(module).items():
                if inspect.isclass(thing):
                    wanted = issubclass(thing, (Effect, ActionType, Content))
                else:
                    marks = ("meeplug_impl", "meeplug_hook", "meeplug_run")
                    wanted = callable(thing) and any(hasattr(thing, mark) for mark in marks)
                if not wanted or id(thing) in seen:
                    continue
                home = homes.get(thing.__module__, module)
                if home is module or vars(home).get(thing.__name__) is not thing:
                    seen.add(id(thing))
                    yield plugin.manifest, name, thing
