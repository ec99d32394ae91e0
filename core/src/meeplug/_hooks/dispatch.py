"""Asking a hook: finding who answers it now, calling them, and dropping what is suppressed.

There are two routes to the rules, which give the same answers. Usually the dispatcher calls them in
a plain loop, since pluggy's own call costs several times as much. A hook that is wrapped,
reordered, monitored or traced is *routed* through pluggy instead; see `_plugins/manager.py`.
"""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from types import MethodType
from typing import Any

import pluggy
from attrs import define, field, frozen

from .._model.errors import UnknownIdError
from .._model.names import slug
from .._model.pieces import Card, Event, Figure, Source, content_key
from .._model.state import State
from .._model.steps import Step
from .answers import Active, Answer, Provider, RawAnswer, counted
from .spec import Arguments, Spec

_TRAIL_LENGTH = 2_000
UNSEEN = "*unseen"  # in `HookTable.kinds`, for effects that act only on unseen pieces


@frozen
class HookCall:
    """One call of a hook, as `game.trace` reports it.

    Attributes:
        hook: The hook's name.
        arguments: Its arguments by name, without the game.
        asked: The names of the functions that were asked.
        answers: Their answers, the suppressed ones too.
    """

    hook: str
    arguments: Mapping[str, Any]
    asked: tuple[str, ...]
    answers: tuple[Answer, ...]


type Listener = Callable[[HookCall], None]


class Answers(list[Answer]):
    """What pluggy's call returns: the answers that count. `given` has the suppressed ones too."""

    def __init__(self, given: Sequence[Answer]) -> None:
        super().__init__([answer for answer in given if not answer.suppressed])
        self.given = tuple(given)


@define(eq=False)
class HookTable:
    """Who could answer each hook. It is filled in when rules are loaded, and their games share it.

    Attributes:
        specs: Each hook's specification, by name.
        sheets: For each seat, the card that stands for it as the source of its effects.
        functions: By hook, the plugins' own functions, which always answer.
        effects: By hook and then by content id, the effects that answer while that is in play.
        kinds: By hook, the kinds of content that those effects are on.
        hooks_of: By content id, the hooks whose providers change when it comes or goes.
        leaving: The events that some effect answers about its own piece, as that leaves play.
        routed: The hooks that need pluggy's own call. That is all of them, while it has a monitor.
        manager: pluggy's plugin manager.
    """

    specs: Mapping[str, Spec]
    sheets: Mapping[str, Card]
    functions: dict[str, tuple[Active, ...]]
    effects: dict[str, dict[str, list[Provider]]] = field(factory=dict)
    kinds: dict[str, set[str]] = field(factory=dict)
    hooks_of: dict[str, set[str]] = field(factory=dict)
    leaving: set[str] = field(factory=set)
    routed: set[str] = field(factory=set)
    manager: pluggy.PluginManager = field(init=False)


class Observer:
    """Watches one game from the inside. The log, explanations and strict checks subclass it.

    Ordinary play has no observer, and so pays nothing for these calls.

    Attributes:
        follows_copies: Whether it also watches the copies of its game.
        wants_every_query: Whether it must see even the queries that nothing answers. Then
            `game.answered` says yes too, so that no rule skips a number.
    """

    follows_copies = False
    wants_every_query = False

    def ask(self, spec: Spec, args: Arguments) -> Any:
        """Return a query's value. Override this to act around each query."""
        answers = args[0]._dispatcher.answers(spec.name, args)
        return spec.combine(spec.base(*args), answers)

    def call(self, spec: Spec, active: Sequence[Active], args: Arguments) -> list[RawAnswer]:
        """Call some providers. Override this to act around the rules themselves."""
        return spec.call(active, args)

    def on_answers(self, spec: Spec, args: Arguments, answers: Sequence[RawAnswer]) -> None:
        """These answers count, after any wrapper and suppression."""

    def on_intercept(self, game: Any, event: Event, answer: RawAnswer) -> None:
        """This answer to `intercept` has its chance at a change."""

    def on_event(self, game: Any, event: Event) -> None:
        """An event has been announced."""

    def on_roll(self, results: Sequence[int]) -> None:
        """Some dice have been rolled."""

    def before_step(self, game: Any, step: Step) -> None:
        """A step has been taken off the stack, and is about to run or to wait."""

    def after_step(self, game: Any, step: Step, following: Sequence[Step]) -> None:
        """A step has run, and has returned these."""


class Dispatcher:
    """Asks hooks for one game. With no state, it asks the hooks that take the rules.

    Attributes:
        active: A cache of `providers`, by hook, from which `forget` drops what may have changed.
        silent: The hooks among those that nothing answers or watches. The busiest callers test
            this themselves, which saves them a call.
        routed: The hooks that are asked through pluggy's own call, and not in a plain loop.
        watched: The hooks that must be asked even if nothing answers them. These are the routed
            ones, or all of them if the observer wants every query.
        trail: The latest answers and steps, in which the cause of a failure is looked for. Each
            entry is a `Spec` with its raw answers, or a `Step` with the steps that it returned.
    """

    __slots__ = (
        *("active", "listener", "observer", "routed", "silent"),
        *("state", "table", "trail", "watched"),
    )

    def __init__(self, table: HookTable, state: State | None, observer: Observer | None) -> None:
        self.table = table
        self.state = state
        self.observer = observer
        self.trail: deque[tuple[Spec | Step, Sequence[Any]]] = deque(maxlen=_TRAIL_LENGTH)
        self.trace(None)

    def trace(self, listener: Listener | None) -> None:
        """Report each call of a hook to a listener, or stop with None."""
        self.listener = listener
        # `suppress` takes a game, so it cannot be asked about the hooks that take the rules.
        self.active: dict[str, tuple[Active, ...]] = {} if self.state else {"suppress": ()}
        self.silent = set(self.active)
        self.routed: Collection[str] = self.table.specs if listener else self.table.routed
        is_thorough = self.observer is not None and self.observer.wants_every_query
        self.watched = self.table.specs if is_thorough else self.routed

    def providers(self, hook: str) -> tuple[Active, ...]:
        """Return who answers a hook now, in order.

        The plugins' own functions come first. Then come the effects of seats, of figures, of cards
        off the map, of cards by area and slot, of tokens, of the marks on figures, and last those
        of unseen pieces.
        """
        if hook in self.active:
            return self.active[hook]
        table, state = self.table, self.state
        if hook not in table.functions:
            raise UnknownIdError(f"the hook {hook} belongs to a plugin that is not enabled")
        found = list(table.functions[hook])
        if state is not None and (effects := table.effects.get(hook)):
            kinds = table.kinds[hook]
            sources: list[Source] = []
            if "seat" in kinds:
                sources += [table.sheets[seat] for seat in state.seats if seat in effects]
            if "figure" in kinds:
                sources += [figure for figure in state.on_the_map() if figure.kind in effects]
            for cards in filter(None, state.cards.values()):
                for card in cards:
                    if card.name in effects:
                        sources.append(card)
            if "token" in kinds:
                sources += state.tokens_as_sources(effects)
            for source in sources:
                is_figure = type(source) is Figure
                for provider in effects[source.kind if is_figure else source.name]:
                    kind = "figure" if is_figure else source.kind  # two kinds may share an id
                    if provider.kind == kind and not provider.acts_unseen:
                        found.append((MethodType(provider.function, source), provider, source))
            for figure in state.on_the_map() if "mark" in kinds else ():
                found += self._effects_on(hook, figure, [("mark", mark) for mark in figure.marks])
            for source in state.unseen() if UNSEEN in kinds else ():
                on_it = self._effects_on(hook, source, [content_key(source)])
                found += [each for each in on_it if each[1].acts_unseen]
        active = self.active[hook] = tuple(found)
        if not active and hook not in self.watched:
            self.silent.add(hook)
        return active

    def _effects_on(self, hook: str, source: Source, keys: list[tuple[str, str]]) -> list[Active]:
        """List the effects that a piece has from some content, given by kind and id."""
        effects = self.table.effects.get(hook, {})
        providers = [p for kind, name in keys for p in effects.get(name, ()) if p.kind == kind]
        return [(MethodType(each.function, source), each, source) for each in providers]

    def forget(self, name: str) -> None:
        """Note that a figure or card with this content id has come, gone or changed."""
        for hook in self.table.hooks_of.get(name, ()):
            if hook in self.active:
                del self.active[hook]
                self.silent.discard(hook)

    def inherit(self, parent: Dispatcher) -> None:
        """Take over the caches of a dispatcher whose game is in the same position."""
        self.active = parent.active.copy()
        self.silent = parent.silent.difference(self.watched)

    def answers(self, hook: str, args: Arguments) -> list[RawAnswer]:
        """Return the answers to a hook that count, in order."""
        active = self.active.get(hook) or self.providers(hook)
        if not active and hook not in self.table.routed:
            return []
        spec, observer = self.table.specs[hook], self.observer
        if hook in self.routed:
            answers = counted(self.ask_pluggy(spec, args))
        else:
            answers = observer.call(spec, active, args) if observer else spec.call(active, args)
            if answers and "suppress" not in self.silent:
                answers = self._unsuppressed(spec, args, answers)
        if answers:
            self.trail.append((spec, answers))
            if observer:
                observer.on_answers(spec, args, answers)
        return answers

    def answers_with(
        self, gone: Source, others: Sequence[Figure], hook: str, args: Arguments
    ) -> list[RawAnswer]:
        """Return the answers to an event about a piece that has just left play.

        Among them are those of its own effects that see their leaving, and those of the `others`
        that left at the same moment.
        """
        active = list(self.providers(hook))
        for piece in (gone, *others):
            marks = [("mark", mark) for mark in getattr(piece, "marks", ())]
            effects = self._effects_on(hook, piece, [content_key(piece), *marks])
            for function, provider, _ in effects:
                if provider.sees_own_leaving or piece is not gone:
                    active.append((function, provider, piece))
        self.active[hook] = tuple(active)
        try:
            return self.answers(hook, args)
        finally:
            self.active.pop(hook, None)
            self.silent.discard(hook)

    def ask_pluggy(self, spec: Spec, args: Arguments) -> tuple[Answer, ...]:
        """Return every answer, through pluggy's own call. The suppressed ones are marked."""
        arguments = dict(zip(spec.parameters, args, strict=True))
        answers = getattr(self.table.manager.hook, spec.name)(**arguments)
        given = answers.given if isinstance(answers, Answers) else tuple(answers)
        if self.listener is not None and (active := self.providers(spec.name)):
            del arguments[spec.parameters[0]]
            asked = tuple(provider.label for _, provider, _ in active)
            self.listener(HookCall(spec.name, arguments, asked, given))
        return given

    def _unsuppressed(
        self, spec: Spec, args: Arguments, answers: list[RawAnswer]
    ) -> list[RawAnswer]:
        if not (names := self.suppressed(spec.name, spec.parameters, args)):
            return answers
        return [
            (value, who, source)
            for value, who, source in answers
            if not is_named(names, who.names, getattr(value, "rule", ""), getattr(source, "id", ""))
        ]

    def suppressed(self, hook: str, parameters: Sequence[str], args: Arguments) -> list[str]:
        """Return the names that the hook `suppress` gives for one call of another hook."""
        if hook == "suppress" or not self.providers("suppress"):
            return []
        arguments = dict(zip(parameters[1:], args[1:], strict=False))
        if "seat" in arguments:
            seat = arguments["seat"]
        elif "event" in arguments:
            seat = arguments["event"].seat
        else:
            seat = getattr(arguments.get("figure") or arguments.get("source"), "owner", None)
        return [name for name, _, _ in self.answers("suppress", (args[0], hook, seat, arguments))]


def is_named(names: Sequence[str], ids: Collection[str], rule: str, source: str) -> bool:
    """Tell whether any suppressed name means one of these ids, this rule, or this very piece."""
    for name in names:
        if source and name == source:
            return True
        # An id such as `hound#3` is that of one piece, and must not match a card called hound-3.
        if "#" not in name and (slug(name) in ids or (rule and slug(name) == slug(rule))):
            return True
    return False
