"""Unfolding a query into its parts, by asking it again and noting what it asks in turn."""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import evolve

from .._engine.actions import Action
from .._engine.engine import Engine
from .._engine.menus import base_price
from .._engine.verbs import engine_of
from .._hooks.adjustments import Adjustment, layer
from .._hooks.answers import Answer, Provider, RawAnswer, jsonable
from .._hooks.board import Board
from .._hooks.dispatch import ActiveProviders, Dispatcher, dispatcher_of
from .._hooks.spec import Spec
from .._model.pieces import Card, Figure, content_kind
from .naming import capital, in_words, query_title, source_of, worded
from .sums import STARTS, Part, Sum, is_bare, plain, traced_content, traced_state

if TYPE_CHECKING:
    from .._game import Game

T = TypeVar("T")
_SILENT: ActiveProviders = ((lambda *_: None, Provider("meeplug", "", "", frozenset(), ""), None),)


class Unabridged(Dispatcher):
    """Every number seems to be answered, so that no rule takes a short cut past asking it."""

    def providers(self, hook: str) -> ActiveProviders:
        if not (active := super().providers(hook)) and self.table.specs[hook].kind == "adjust":
            active = self.active[hook] = _SILENT
        return active


class _Tracer(Unabridged):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._asked: list[Part] = []  # by the function that is running
        self._behind: dict[int, tuple[Any, list[Part]]] = {}  # by each answer, what it asked

    def ask(self, hook: str, *args: Any) -> Any:
        spec, game = self.table.specs[hook], args[0]
        answers = self.call_pluggy(spec, args)
        value, parts = self.unfolded(game, spec, lambda: spec.base(*args), answers)
        label = query_title(game, hook, spec.parameters, args)
        pieces = [arg for arg in args if isinstance(arg, (Figure, Card))]
        about = (content_kind(pieces[0]), pieces[0].name) if pieces else None
        part = Part(label, value, parts, text=in_words(game, value), about=about)
        self._asked.append(part)
        return Sum.of(value, (part, 1)) if type(value) is int else value

    def call(self, spec: Spec, active: ActiveProviders, args: tuple[Any, ...]) -> list[RawAnswer]:
        answers = []
        for one in active:
            given, asked = self._watching(functools.partial(spec.call, (one,), *args))
            self._behind |= {id(answer[0]): (answer[0], asked) for answer in given}
            answers += given
        return answers

    def _watching(self, function: Callable[[], T]) -> tuple[T, list[Part]]:
        outer, self._asked = self._asked, []
        try:
            return function(), self._asked
        finally:
            self._asked = outer

    def unfolded(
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
            about=(content_kind(source), source.name) if source else None,
        )


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def in_order(answers: Sequence[Answer]) -> list[Answer]:
    """As they apply."""
    return sorted(answers, key=lambda a: layer(a.value) if isinstance(a.value, Adjustment) else 0)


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


def _traced_games(game: Game) -> list[Game]:
    """One with `Sum`s, and one without, for a hook that cannot bear them."""
    old, games = engine_of(game), []
    content = {**old.rulebook.content, **traced_content(game.rules)}
    traced = (evolve(old.rulebook, content=content), traced_state(game.rules, old.state))
    for rulebook, state in (traced, (old.rulebook, old.state.copy())):
        engine = Engine(rulebook, state, old.history, old.decision)
        engine.dispatcher = _Tracer(rulebook.hooks, state)
        games.append(type(game)(game.rules, engine))
    return games


def _parts(
    game: Game, value: Any, unfold: Callable[[Game, _Tracer], tuple[Any, Sequence[Part]]]
) -> tuple[Part, ...]:
    for twin in _traced_games(game):
        tracer = dispatcher_of(twin)
        assert isinstance(tracer, _Tracer)
        try:
            found, parts = unfold(twin, tracer)
        except Exception:
            continue
        if jsonable(found) == jsonable(value):  # as answers such as a `Cost` are made anew
            return tuple(map(_tidied, parts))
    return (Part("Comes to", value, text=in_words(game, value)),)


def query_parts(game: Game, hook: str, args: tuple[Any, ...], value: Any) -> tuple[Part, ...]:
    """The parts of a query whose `value` is known. `args` are those after the game."""

    def unfold(twin: Game, tracer: _Tracer) -> tuple[Any, Sequence[Part]]:
        spec, given = tracer.table.specs[hook], (twin, *args)
        answers = tracer.call_pluggy(spec, given)
        return tracer.unfolded(twin, spec, lambda: spec.base(*given), answers)

    return _parts(game, value, unfold)


def price_parts(
    game: Game, seat: str, action: Action, answers: Sequence[Answer], value: int
) -> tuple[Part, ...]:
    def unfold(twin: Game, tracer: _Tracer) -> tuple[Any, Sequence[Part]]:
        kind = engine_of(twin).rulebook.definitions.performers[action.type]
        start = functools.partial(base_price, twin, seat, kind, action) if kind.pays else int
        price, parts = tracer.unfolded(twin, tracer.table.specs["action_costs"], start, answers)
        floor = Part("No price falls below 0", -price, text=f"{-price:+}", role="change")
        return max(price, 0), (*parts, *[floor] * (price < 0))

    return _parts(game, value, unfold)
