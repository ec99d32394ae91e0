"""Asking a hook: calling whoever answers it now, and dropping what is suppressed.

pluggy holds the implementations. Its call costs several times a plain loop over them, so the loop
here stands in for it, unless a hook is wrapped, reordered, monitored or traced.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from types import MethodType
from typing import Any, TypeAlias

import pluggy
from attrs import frozen

from .._model.errors import Culprit, UnknownIdError
from .._model.names import slug
from .._model.pieces import Card, Figure, Source, content_kind
from .._model.state import State
from .._model.steps import Step, Steps
from .answers import Answer, Provider, RawAnswer, provider_of
from .spec import CALLING, Spec, calling

# Each function takes the hook's arguments in order. A plugin's own has no source.
ActiveProviders: TypeAlias = tuple[tuple[Callable[..., Any], Provider, Source | None], ...]
# An effect's function takes its source first. The text is the kind of content that it is on.
EffectProvider: TypeAlias = tuple[Callable[..., Any], Provider, str]


@frozen
class HookCall:
    """One traced call: the hook, its arguments, the functions `asked`, and their `answers`."""

    hook: str
    arguments: Mapping[str, Any]
    asked: tuple[str, ...]
    answers: tuple[Answer, ...]


Listener: TypeAlias = Callable[[HookCall], None]


class Answers(list[Answer]):
    """What pluggy's call returns: the answers that count. `given` has the suppressed ones too."""

    def __init__(self, given: Sequence[Answer]) -> None:
        super().__init__([answer for answer in given if not answer.suppressed])
        self.given = tuple(given)


@frozen(eq=False)
class HookTable:
    """What a selection's plugin manager holds, laid out for the loop. Its games all share it."""

    manager: pluggy.PluginManager
    specs: Mapping[str, Spec]
    functions: Mapping[str, ActiveProviders]  # by hook
    effects: Mapping[str, Mapping[str, Sequence[EffectProvider]]]  # by hook, then by content id
    answered_by: Mapping[str, Collection[str]]  # the hooks that each content id answers
    on_figures: Collection[str]  # the hooks that some kind of figure answers
    on_marks: Collection[str]  # likewise, for a mark on a figure
    leaving: Mapping[
        str, Mapping[str, Sequence[EffectProvider]]
    ]  # those that see their own leaving
    sheets: Mapping[str, Card]  # the source of each seat's effects
    routed: Collection[str]  # the hooks that need pluggy's own call; all, while it has a monitor
    monitors: Sequence[object]  # like `routed`, this is the manager's, and changes


class Dispatcher:
    """Asks hooks for one game. With no state, it asks those that take the rules."""

    __slots__ = ("active", "listener", "routed", "state", "table", "watched")
    strict = False

    def __init__(self, table: HookTable, state: State | None) -> None:
        self.table = table
        self.state = state
        self.trace(None)
        # By hook, for those asked since a piece that answers them last came, went or changed.
        self.active: dict[str, ActiveProviders] = {"suppress": ()} if state is None else {}

    def twin(self, state: State) -> Dispatcher:
        """One of the same kind, for another state."""
        return Dispatcher(self.table, state)

    def trace(self, listener: Listener | None) -> None:
        self.listener = listener
        self.routed = self.table.routed if listener is None else self.table.specs
        # The hooks for which no short cut may be taken: all, in a subclass that looks on.
        self.watched = self.routed if type(self) is Dispatcher else self.table.specs

    def providers(self, hook: str) -> ActiveProviders:
        """Who answers a hook now: plugins, seats, figures, cards by area and slot, then marks."""
        if hook in self.active:
            return self.active[hook]
        table, state = self.table, self.state
        if hook not in table.functions:
            raise UnknownIdError(f"the hook {hook} belongs to a plugin that is not enabled")
        found = list(table.functions[hook])
        if state is not None and (effects := table.effects.get(hook)):
            sources: list[Source] = [table.sheets[seat] for seat in state.seats if seat in effects]
            if hook in table.on_figures:
                sources += [figure for figure in state.on_the_map() if figure.kind in effects]
            for there in filter(None, state.cards.values()):
                for card in there:
                    if card.name in effects:
                        sources.append(card)
            for source in sources:
                is_figure = type(source) is Figure
                kind, name = ("figure", source.kind) if is_figure else (source.kind, source.name)
                for function, provider, its_kind in effects[name]:
                    if its_kind == kind:
                        found.append((MethodType(function, source), provider, source))
            if hook in table.on_marks:
                found += [
                    (MethodType(function, figure), provider, figure)
                    for figure in state.on_the_map()
                    for mark in figure.marks
                    for function, provider, kind in effects.get(mark, ())
                    if kind == "mark"
                ]
        active = self.active[hook] = tuple(found)
        return active

    def collect_with(
        self, gone: Source, others: Sequence[Figure], hook: str, *args: Any
    ) -> list[RawAnswer]:
        """The answers to an event about a piece that has just left play.

        Its own are among them, and those of the `others` that left at the same moment.
        """
        listeners = [(gone, self.table.leaving), *((other, self.table.effects) for other in others)]
        self.active[hook] = self.providers(hook) + tuple(
            (MethodType(function, source), provider, source)
            for source, effects in listeners
            for its_kind, name in _content_of(source)
            for function, provider, kind in effects.get(hook, {}).get(name, ())
            if kind == its_kind
        )
        try:
            return self.collect_answers(hook, *args)
        finally:
            self.active.pop(hook, None)

    def forget(self, name: str) -> None:
        """Note that a figure or card with this content id has come, gone or changed."""
        active = self.active
        for hook in self.table.answered_by.get(name, ()):
            if hook in active:
                del active[hook]

    def ask(self, hook: str, *args: Any) -> Any:
        """A query's value, by the hook's name."""
        spec, answers = self.table.specs[hook], self.collect_answers(hook, *args)
        return spec.combine(spec.base(*args), answers)

    def collect_answers(self, hook: str, *args: Any) -> list[RawAnswer]:
        """The answers that count, in order."""
        if (active := self.active.get(hook)) is None:
            active = self.providers(hook)
        if not active and not self.table.monitors:
            return []
        spec = self.table.specs[hook]
        if hook not in self.watched:
            answers = spec.call(active, *args)
        elif hook in self.routed:
            given = self.call_pluggy(spec, args)
            return [(a.value, provider_of(a), None) for a in given if not a.suppressed]
        else:
            answers = self.call(spec, active, args)
        if answers and self.active.get("suppress") != ():
            return self.unsuppressed(spec, answers, args)
        return answers

    def unsuppressed(
        self, spec: Spec, answers: list[RawAnswer], args: tuple[Any, ...]
    ) -> list[RawAnswer]:
        if not (names := self.suppressed(spec.name, spec.parameters, args)):
            return answers
        return [
            (value, who, source)
            for value, who, source in answers
            if not is_named(names, who.names, getattr(value, "rule", ""), getattr(source, "id", ""))
        ]

    def call(self, spec: Spec, active: ActiveProviders, args: tuple[Any, ...]) -> list[RawAnswer]:
        """Call these providers. Both routes come here, so both check and blame alike."""
        return spec.call(active, *args)

    def call_pluggy(self, spec: Spec, args: tuple[Any, ...]) -> tuple[Answer, ...]:
        """Every answer, through pluggy's own call. The suppressed ones are kept, and marked."""
        arguments = dict(zip(spec.parameters, args, strict=True))
        answers = getattr(self.table.manager.hook, spec.name)(**arguments)
        given = answers.given if isinstance(answers, Answers) else tuple(answers)
        if self.listener is not None and (active := self.providers(spec.name)):
            asked = tuple(provider.label for _, provider, _ in active)
            rest = dict(zip(spec.parameters[1:], args[1:], strict=True))
            self.listener(HookCall(spec.name, rest, asked, given))
        return given

    def suppressed(self, hook: str, parameters: Sequence[str], args: tuple[Any, ...]) -> list[str]:
        """The names that `suppress` gives for one call of a hook."""
        if hook == "suppress" or not (self.active.get("suppress") or self.providers("suppress")):
            return []
        arguments = dict(zip(parameters[1:], args[1:], strict=False))
        if "seat" in arguments:
            seat = arguments["seat"]
        elif "event" in arguments:
            seat = arguments["event"].seat
        else:
            seat = getattr(arguments.get("figure") or arguments.get("source"), "owner", None)
        return [
            answer[0] for answer in self.collect_answers("suppress", args[0], hook, seat, arguments)
        ]

    # What a `strict` dispatcher fills in.

    def note(self, sort: str, name: str) -> None:
        """A counter, pile or mark is used."""

    def check_wrapped(self, spec: Spec, answer: Answer, culprit: Culprit, game: Any) -> None:
        """A wrapper returns this answer."""

    def run_step(self, game: Any, step: Step) -> Steps:
        raise NotImplementedError

    def looping(self) -> list[Culprit]:
        """Who keeps giving steps, in a chain that does not end."""
        return []


def _content_of(source: Source) -> list[tuple[str, str]]:
    """The kind and id of each entry whose effects a piece has."""
    marks = [("mark", mark) for mark in getattr(source, "marks", ())]
    return [(content_kind(source), source.name), *marks]


def is_named(names: Sequence[str], ids: Collection[str], rule: str, source: str) -> bool:
    """Whether any of the suppressed `names` means this source, one of these ids, or this rule."""
    for name in names:
        if source and name == source:
            return True
        if "#" not in name and (slug(name) in ids or (rule and slug(name) == slug(rule))):
            return True
    return False


class Asker:
    """A hook's first argument: a game, or the rules."""

    __slots__ = ("_dispatcher",)
    _dispatcher: Dispatcher


def dispatcher_of(asker: Asker) -> Dispatcher:
    return asker._dispatcher


# `Dispatcher.ask`, unrolled, as play spends its time here.
_ASK = f"""def ask(ARGS):
    dispatcher_ = FIRST._dispatcher
    if name_ in dispatcher_.watched:
        return slowly_(dispatcher_, ARGS)
    active_ = dispatcher_.active.get(name_)
    if not active_ and (active_ is not None or not (active_ := dispatcher_.providers(name_))):
        return base_(ARGS)
    {CALLING}
    if not answers_:
        return base_(ARGS)
    if dispatcher_.active.get("suppress", True):
        answers_ = dispatcher_.unsuppressed(spec_, answers_, (ARGS))
    return spec_.combine(base_(ARGS), answers_)
"""


def query_function(spec: Spec) -> Callable[..., Any]:
    """The function that asks a query."""

    def slowly(dispatcher: Dispatcher, *args: Any) -> Any:
        return dispatcher.ask(spec.name, *args)

    template = _ASK.replace("FIRST", spec.parameters[0])
    return calling(spec, template, name_=spec.name, base_=spec.base, slowly_=slowly)
