"""Unfolding a query into its parts, by asking it again and noting what it asks in turn."""

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from meeplug import Action, Adjustment, Answer, Board, Card, Figure, Game, Part
from meeplug._internal import (
    Active,
    Arguments,
    Observer,
    RawAnswer,
    Spec,
    answers_to,
    base_price,
    content_key,
    jsonable,
)

from ._naming import capital, in_words, query_title, source_of, worded
from ._sums import STARTS, Sum, is_bare, plain, traced_content, traced_state


class _Tracer(Observer):
    """Turns each query that is asked into a part, and its value into a `Sum` of that part."""

    wants_every_query = True

    def __init__(self) -> None:
        self._asked: list[Part] = []  # by the function that is running
        self._behind: dict[int, tuple[Any, list[Part]]] = {}  # by each answer, what it asked

    def ask(self, spec: Spec, args: Arguments) -> Any:
        game, hook = args[0], spec.name
        value, parts = self.explain_tree(
            game, spec, lambda: spec.base(*args), answers_to(spec, args)
        )
        label = query_title(game, hook, spec.parameters, args)
        pieces = [arg for arg in args if isinstance(arg, (Figure, Card))]
        about = content_key(pieces[0]) if pieces else None
        part = Part(label, value, parts, text=in_words(game, value), about=about)
        self._asked.append(part)
        return Sum.of(value, (part, 1)) if type(value) is int else value

    def call(self, spec: Spec, active: Sequence[Active], args: Arguments) -> list[RawAnswer]:
        answers = []
        for one in active:
            given, asked = self._watching(functools.partial(spec.call, (one,), args))
            self._behind |= {id(answer[0]): (answer[0], asked) for answer in given}
            answers += given
        return answers

    def _watching[T](self, function: Callable[[], T]) -> tuple[T, list[Part]]:
        outer, self._asked = self._asked, []
        try:
            return function(), self._asked
        finally:
            self._asked = outer

    def explain_tree(
        self, game: Board, spec: Spec, start: Callable[[], Any], answers: Sequence[Answer]
    ) -> tuple[Any, tuple[Part, ...]]:
        """A value and its parts: what it starts as, and then each answer as it applies."""
        base, asked = self._watching(start)
        parts = _terms(game, base, asked, _beginning(spec))
        value = plain(base)
        for answer in in_order(answers):
            before, value = value, plain(after(spec, value, answer))
            parts.append(self._change(game, answer, before, value))
        if answers:
            parts = [part for part in parts if part.rule or part.parts or part.value not in (0, [])]
        return value, tuple(parts)

    def _change(self, game: Board, answer: Answer, before: Any, now: Any) -> Part:
        stated = answer.value.value if isinstance(answer.value, Adjustment) else answer.value
        asked = self._behind.get(id(answer.value), (None, []))[1]
        adds = is_number(now) and (is_number(before) or before is None)
        value = now - (before or 0) if adds else now
        parts = _terms(game, stated, asked, "Besides")
        if not getattr(stated, "terms", ()):
            parts = _inputs(asked, ())
        elif value != stated:
            parts = [evolve(part, role="input") for part in parts]
        source = source_of(game, answer.source)
        return Part(
            str(worded(game, answer, before)),
            value,
            tuple(parts),
            text=f"{value:+.6g}" if adds and before is not None else in_words(game, value),
            role="change",
            rule=answer.rule,
            plugin=answer.plugin,
            suppressed=answer.suppressed,
            about=content_key(source) if source else None,
        )


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def in_order(answers: Sequence[Answer]) -> list[Answer]:
    """As they apply."""
    return sorted(answers, key=lambda a: a.value.layer if isinstance(a.value, Adjustment) else 0)


def after(spec: Spec, value: Any, answer: Answer) -> Any:
    if answer.suppressed:
        return value
    if isinstance(answer.value, Adjustment):
        return answer.value.apply(value)
    return [*value, answer.value] if spec.is_list else answer.value


@functools.lru_cache(maxsize=1024)
def _beginning(spec: Spec) -> str:
    """What a hook's docstring says that it starts as, unless that is only its number."""
    summary = (inspect.getdoc(spec.base) or "").partition("\n")[0]
    found = re.search(r"Starts as:? ([^.`]+)\.", summary)
    return f"{STARTS} {found[1]}" if found else STARTS


def _terms(game: Board, value: Any, asked: list[Part], label: str) -> list[Part]:
    """The parts that a value was added up from, and one under `label` for whatever is left."""
    terms = [(part, n) for part, n in getattr(value, "terms", ()) if n] if is_number(value) else []
    inputs = _inputs(asked, [part for part, _ in terms])
    parts = [part if n == 1 else _times(part, n) for part, n in terms]
    parts = [_with_own(part, inputs) for part in parts]
    rest = plain(value) - sum(part.value for part in parts) if parts else plain(value)
    if parts and not rest:
        return parts + inputs
    left = Part("Besides" if parts else label, rest, tuple(inputs), text=in_words(game, rest))
    return [*parts, left]


def _times(part: Part, times: int) -> Part:
    value, once = part.value * times, (evolve(part, role="input"),) if part.parts else ()
    label = f"{part.label}: {part.value}, times {times}"
    return Part(label, value, once, text=str(value), about=part.about)


def _with_own(part: Part, inputs: list[Part]) -> Part:
    """An input about the very piece of a term, such as who controls it, goes under that term."""
    subject = part.label.rpartition(": ")[0]
    for place, other in enumerate(inputs):
        if part.about and other.label.rpartition(": ")[0] == subject and _is_changed(other):
            return evolve(part, parts=(*part.parts, inputs.pop(place)))
    return part


def _inputs(asked: list[Part], used: Sequence[Part]) -> list[Part]:
    """The other queries that are worth telling of: numbers, and whatever a rule has changed."""
    seen, found = {(part.label, part.text) for part in used}, []
    for part in asked:
        if (part.label, part.text) not in seen and (
            (is_number(part.value) and part.value) or _is_changed(part)
        ):
            seen.add((part.label, part.text))
            found.append(evolve(part, role="input"))
    return found


def _is_changed(part: Part) -> bool:
    return bool(part.rule) or any(map(_is_changed, part.parts))


def _tidied(part: Part) -> Part:
    """A part whose only part says no more than its value is a leaf."""
    parts = tuple(map(_tidied, part.parts))
    idle = is_bare(parts) and parts[0].label == STARTS
    return evolve(part, label=capital(part.label), parts=() if idle else parts)


def _parts(
    game: Game, value: Any, unfold: Callable[[Game, _Tracer], tuple[Any, Sequence[Part]]]
) -> tuple[Part, ...]:
    # First with `Sum`s, and then without, for a hook that cannot bear them.
    for is_traced in (True, False):
        state = traced_state(game.rules, game._state) if is_traced else game._state.copy()
        twin = Game(game.rules, state, game._history, tracer := _Tracer())
        twin._decision = game.decision
        if is_traced:
            twin._content = {**twin._content, **traced_content(game.rules)}
        try:
            found, parts = unfold(twin, tracer)
        except Exception:
            continue
        if jsonable(found) == jsonable(value):  # as answers such as a `Cost` are made anew
            return tuple(map(_tidied, parts))
    return (Part("Comes to", value, text=in_words(game, value)),)


def query_parts(game: Game, hook: str, args: Arguments, value: Any) -> tuple[Part, ...]:
    """The parts of a query whose `value` is known. `args` are those after the game."""

    def unfold(twin: Game, tracer: _Tracer) -> tuple[Any, Sequence[Part]]:
        spec = game.rules._definitions.specs[hook]
        answers = answers_to(spec, (twin, *args))
        return tracer.explain_tree(twin, spec, lambda: spec.base(twin, *args), answers)

    return _parts(game, value, unfold)


def price_parts(
    game: Game, seat: str, action: Action, answers: Sequence[Answer], value: int
) -> tuple[Part, ...]:
    def unfold(twin: Game, tracer: _Tracer) -> tuple[Any, Sequence[Part]]:
        kind = twin.rules._definitions.performer(action.type)
        start = functools.partial(base_price, twin, seat, kind, action) if kind.pays else int
        price, parts = tracer.explain_tree(
            twin, game.rules._definitions.specs["action_costs"], start, answers
        )
        floor = Part("No price falls below 0", -price, text=f"{-price:+}", role="change")
        return max(price, 0), (*parts, *([floor] if price < 0 else []))

    return _parts(game, value, unfold)
