"""What pluggy calls. It does not say whose result is whose, so each is signed on its way out.

From the outside in, a call passes through `outermost`, the plugins' wrappers and `innermost`, to
the plugins' functions and the effects in play. Each takes the hook's arguments in order.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeAlias

from attrs import evolve, frozen

from .._hooks.answers import Answer, Provider, credited, provider_of
from .._hooks.dispatch import ActiveProviders, Answers, Asker, Dispatcher, dispatcher_of, is_named
from .._hooks.spec import Spec
from .._model.errors import FAILURES, QuestionError, blame
from .._model.names import quoted

Wrapping: TypeAlias = Generator[None, Any, list[Answer]]
_HOST = Provider("host", "the host", "Extra method", frozenset({"host"}), "host:call_extra")


@frozen
class _Signed:
    priority: int
    answers: list[Answer]


def _signed(spec: Spec, active: ActiveProviders, args: tuple[Any, ...]) -> _Signed | None:
    answers = dispatcher_of(args[0]).call(spec, active, args)
    return _Signed(active[0][1].priority, [credited(*raw) for raw in answers]) if answers else None


def answering(spec: Spec, function: Callable[..., Any], provider: Provider) -> Callable[..., Any]:
    return lambda *args: _signed(spec, ((function, provider, None),), args)


def effects(spec: Spec, priority: int) -> Callable[..., Any]:
    """Answers for the effects that are in play, which come and go too often to be registered."""

    def effects_in_play(*args: Any) -> _Signed | None:
        active = tuple(
            (function, provider, source)
            for function, provider, source in dispatcher_of(args[0]).providers(spec.name)
            if source is not None and (provider.hook, provider.priority) == (spec.name, priority)
        )
        return _signed(spec, active, args)

    return effects_in_play


def innermost(spec: Spec) -> Callable[..., Wrapping]:
    """Gives the plugins' wrappers one flat list of `Answer`s, in the order in which they apply."""

    def order_answers(*args: Any) -> Wrapping:
        called = [
            result if isinstance(result, _Signed) else _Signed(0, _extra(spec, result))
            for result in (yield)
        ]
        # pluggy calls `tryfirst` first, and then the last plugin. Where the last answer wins, that
        # is the reverse of our order. In a list, `tryfirst` is to stay in front.
        ordered = called[::-1]
        if spec.is_list:
            first, last = ([each for each in called if each.priority == p] for p in (1, -1))
            ordered = [*first, *[each for each in ordered if not each.priority], *last]
        return [answer for each in ordered for answer in each.answers]

    return order_answers


def _extra(spec: Spec, result: Any) -> list[Answer]:
    """The answers of a method that a host gave to pluggy's `call_extra`."""
    return [credited(value, _HOST, None) for value in spec.answers_in(result)]


def wrapping(
    spec: Spec, function: Callable[..., Any], provider: Provider
) -> Callable[..., Wrapping]:
    """Runs a plugin's wrapper, so that whatever is wrong with it is put down to that plugin."""

    def wrapper(*args: Any) -> Wrapping:
        try:
            generator = function(*args)
            if next(generator, generator) is generator:
                raise TypeError("a wrapper must yield once, but this one returned before that")
            try:
                try:
                    answers = yield
                except BaseException as error:
                    generator.throw(error)
                else:
                    generator.send(answers)
            except StopIteration as stop:
                return _returned(spec, stop.value, provider, args[0])
            raise TypeError("a wrapper must yield once, but this one yields twice")
        except FAILURES as error:
            blame(error, provider.plugin, spec.name)

    return wrapper


def _returned(spec: Spec, result: Any, provider: Provider, game: Any) -> list[Answer]:
    """A wrapper's answers. Any bare one, such as `Add(1)`, is its own."""
    if not isinstance(result, Iterable) or isinstance(result, (str, set, frozenset, dict)):
        raise TypeError(f"a wrapper must return a list of answers, not {quoted(result)}")
    answers = [a if isinstance(a, Answer) else credited(a, provider, None) for a in result]
    for answer in answers:
        if not isinstance(answer.value, spec.expects):
            spec.refuse(answer.value)
        dispatcher_of(game).check_wrapped(spec, answer, provider.culprit, game)
    return answers


def outermost(spec: Spec) -> Callable[..., Wrapping]:
    """Adds the answers to `any_event`, and drops those that are suppressed."""

    def finish_answers(*args: Any) -> Wrapping:
        if not isinstance(args[0], Asker):
            raise QuestionError(
                f"{spec.name}: {spec.parameters[0]} must come from meeplug, not be "
                f"{quoted(args[0])}; `meeplug.positions.build` makes a game from your own state"
            )
        answers, dispatcher = (yield), dispatcher_of(args[0])
        hook = args[1].name if spec.name == "any_event" else spec.name
        if spec.kind == "react" and hook == spec.name and dispatcher.providers("any_event"):
            answers = _with_any_event(dispatcher, hook, answers, args)
        names = dispatcher.suppressed(hook, spec.parameters, args) if answers else []
        return Answers([_marked(answer, names) for answer in answers])

    return finish_answers


def _with_any_event(
    dispatcher: Dispatcher, hook: str, own: list[Answer], args: tuple[Any, ...]
) -> list[Answer]:
    """Both hooks' answers: those of plugins, and then those of effects by where they lie."""
    active = enumerate(dispatcher.providers(hook))
    places = {(provider, source.id): n for n, (_, provider, source) in active if source}
    general = dispatcher.table.manager.hook.any_event(game=args[0], event=args[1])
    general = getattr(general, "given", general)
    return list(heapq.merge(own, general, key=lambda a: places.get((provider_of(a), a.source), -1)))


def _marked(answer: Answer, names: Sequence[str]) -> Answer:
    dropped = is_named(names, provider_of(answer).names, answer.rule, answer.source)
    return evolve(answer, suppressed=True) if dropped else answer
