"""Making any lasting effect depend on a condition or on time, and remembering what was used."""

import functools
import inspect
from annotationlib import Format
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal

from attrs import Factory, evolve, frozen

from meeplug import Add, Board, Card, Effect, Event, Figure, Game, Rules, Steps, step

from . import _phrasing
from ._base import AreaRule, Rule, lasting, parts_of
from ._english import clause, joined, sentence
from ._happenings import Happening
from ._notes import ability_used, events_of, is_entry
from ._pieces import Figures
from ._terms import Condition
from ._vocabulary import Source, here, words

type Answerer = Callable[..., Any]
type Answers = Iterator[tuple[str, Answerer]]
_asking: set[tuple[int, str]] = set()  # each game and hook whose conditions are being worked out


def _number_of(game: Board, effect: Effect, source: Source) -> int:
    """Its place in its entry, which stays the same when it is saved or bound."""
    marks = (game.rules.content("mark").values()) if isinstance(source, Figure) else ()
    parts = parts_of([entry.effects for entry in (game.entry(source), *marks)])
    return next((number for number, part in enumerate(parts) if part == effect), 0)


def uses(game: Board, effect: Effect, source: Source, events: Iterable[Event]) -> list[Event]:
    """Each of some events in which a card or figure has used an effect."""
    own = [event for event in events if event.name == "ability_used" and event.what == source.id]
    return [event for event in own if event.amount == _number_of(game, effect, source)]


@step
def note_use(game: Game, effect: Effect, source: Source) -> None:
    number = _number_of(game, effect, source)
    area = source.area if source.area in game.areas else None
    game.emit(ability_used, seat=source.owner, area=area, what=source.id, amount=number)


def taking(parameters: Iterable[str], function: Answerer) -> Answerer:
    """Declare that `function(source, *arguments)` takes these arguments of its hook, in order."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(n, kind) for n in ("source", *parameters)])
    vars(function)["__signature__"] = signature
    return function


def unlooped(hook: str, function: Answerer) -> Answerer:
    """For an answer that asks for numbers itself: it is left out of the hook that it answers.

    So "the strongest figure has 1 more attack" means the strongest without such rules.
    """

    @functools.wraps(function)
    def answer(source: Source, game: Board, *arguments: Any) -> Any:
        if (key := (id(game), hook)) in _asking:
            return None
        _asking.add(key)
        try:
            return function(source, game, *arguments)
        finally:
            _asking.discard(key)

    return answer


def wrapped(
    rules: Rules, effects: Iterable[Effect], sources: Callable[[Source, Board], list[Source]]
) -> Answers:
    """The answers of some effects, given once for each of what `sources` gives."""
    for effect in effects:
        for hook, method in effect.hookimpls_for(rules):
            if signature := rules.hook(hook):
                safely = unlooped(f"around {hook}", sources)
                answer = _for_each(method, signature.parameters, safely, signature.kind)
                yield hook, taking(signature.parameters, answer)


def _for_each(
    method: Answerer,
    parameters: tuple[str, ...],
    sources: Callable[[Source, Board], list[Source]],
    kind: str,
) -> Answerer:
    names = ("source", *parameters)
    taken = inspect.signature(method, annotation_format=Format.FORWARDREF).parameters
    places = [names.index(name) for name in taken if name in names]

    @functools.wraps(method)
    def answer(source: Source, game: Board, *rest: Any) -> Any:
        calls = [(each, game, *rest) for each in sources(source, game) or ()]
        given = [method(*[arguments[place] for place in places]) for arguments in calls]
        given = [value for value in given if value is not None]
        if len(given) < 2:
            return given[0] if given else None
        if kind in ("adjust", "replace"):
            adds = all(isinstance(value, Add) and isinstance(value.value, int) for value in given)
            return Add(sum(value.value for value in given)) if adds else given[-1]
        return [
            one for v in given for one in (v if isinstance(v, (list, tuple, Iterator)) else [v])
        ]

    return answer


def _lasting_ones(effects: tuple[Effect, ...]) -> Iterator[str]:
    yield from lasting(effects) if effects else ["effects needs at least one effect"]
    for effect in effects:
        if effect.acts_unseen or effect.id == "interrupt":
            yield "an ambush or an interruption cannot be within another effect; use `if` or a mark"


def _all_of(effects: Iterable[Effect], rules: Rules) -> str:
    """One clause, even if they are long: a second sentence would escape any "if" before it."""
    clauses = [clause(effect.describe(rules)) for effect in effects]
    if len(clauses) < 2 or "," not in "".join(clauses):
        return joined(clauses)
    return "; and ".join(f"({number}) {text}" for number, text in enumerate(clauses, 1))


@frozen(kw_only=True)
class While(Rule):
    """Lasting: any lasting `effects`, but only while `if` holds."""

    if_: Condition
    effects: tuple[Effect, ...]

    @property
    def sees_own_leaving(self) -> bool:
        return any(effect.sees_own_leaving for effect in self.effects)

    def hookimpls_for(self, rules: Rules) -> Answers:
        def holding(source: Source, game: Board) -> list[Source]:
            return [source] if self.if_.holds(game, source, here(game, source)) else []

        return wrapped(rules, self.effects, holding)

    def describe(self, rules: Rules) -> str:
        proviso = _phrasing.proviso(self.if_, rules, "while")
        return sentence(f"{proviso}, {_all_of(self.effects, rules)}")

    def problems(self, rules: Rules) -> Iterator[str]:
        return _lasting_ones(self.effects)


@frozen(kw_only=True)
class Grant(AreaRule):
    """Lasting: each of some `figures` has lasting `effects`, as if they were printed on it."""

    figures: Figures
    effects: tuple[Effect, ...]

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        inner = ("here", "this", "ground", "bearer", "stay")
        return {**AreaRule.gives(self, rules), "effects": inner}

    def hookimpls_for(self, rules: Rules) -> Answers:
        def bearers(source: Source, game: Board) -> list[Source]:
            return [*self.where.figures_in(game, source, self.figures)]

        return wrapped(rules, self.effects, bearers)

    def describe(self, rules: Rules) -> str:
        whom = _phrasing.objects(self.figures, rules, self.where).replace("yourself", "you")
        texts = " ".join(effect.describe(rules) for effect in self.effects)
        return f'{sentence(whom)[:-1]} {"have" if whom == "you" else "has"}: "{texts[:-1]}".'

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from _lasting_ones(self.effects)
        for part in parts_of(self.effects):
            needs = part.needs(rules) if hasattr(part, "needs") else ()
            remembers = getattr(part, "once", None) or isinstance(part, Until)
            if remembers or {"memory", "card"}.intersection(needs):
                yield "an effect that remembers anything cannot be granted"
            elif isinstance(part, Effect) and part.sees_own_leaving and hasattr(part, "event"):
                yield "put a `when` about these figures on this card itself, and not in `effects`"


@frozen(kw_only=True)
class Until(Rule):
    """Sets lasting `effects` going until the `end` of a round or the game, or the next turn.

    They also end if its card or figure leaves play, or after the `next` event of some kind, such
    as `{ event = "attack-made", by = "own" }`. With that, `end` is the game's unless given.
    With `wait`, they begin only with the next round, and end with it.
    """

    next: Happening | None = None
    wait: bool = False
    end: Literal["turn", "phase", "round", "next-round", "game"] = Factory(
        lambda self: "game" if self.next else "round", takes_self=True
    )
    effects: tuple[Effect, ...]

    def needs(self, rules: Rules) -> list[str]:
        return ["stay"]

    @property
    def spans_rounds(self) -> bool:
        """Whether it ends with the round after that in which it is resolved."""
        return self.wait or self.end == "next-round"

    def was_resolved(self, game: Board, source: Source) -> bool:
        """Whether a card or figure has resolved it in this round."""
        return bool(uses(game, self, source, self._since(game, source, "round")))

    def _since(self, game: Board, source: Source, period: str, spared: int = 0) -> list[Event]:
        """A period's events since the last that would end it. A card that returns starts afresh.

        The last `spared` events are still being answered, and so have not yet ended it.
        """
        if period == "last-round" and any(is_entry(source, e) for e in game.events()):
            return []
        events = events_of(game, period.replace("next-round", "two-rounds"))
        ends = [
            number
            for number, event in enumerate(events)
            if is_entry(source, event)
            or (
                number < len(events) - spared
                and self.next
                and self.next.matches(game, source, event)
            )
        ]
        return events[max(ends, default=0) :]

    def resolve(self, game: Game, source: Source) -> Steps:
        return note_use(self, source)

    def hookimpls_for(self, rules: Rules) -> Answers:
        def begun(spared: int, source: Source, game: Board) -> list[Source]:
            """As it was when each began, since "here" and "you" may have been others then."""
            period = "last-round" if self.wait else self.end
            events = uses(game, self, source, self._since(game, source, period, spared))
            if not isinstance(source, Card):
                return [evolve(source, owner=event.seat) for event in events]
            return [evolve(source, owner=e.seat, area=e.area or source.area) for e in events]

        # A trigger on the `next` event itself still fires, so it leaves that event aside.
        as_queries = wrapped(rules, self.effects, functools.partial(begun, 0))
        as_triggers = wrapped(rules, self.effects, functools.partial(begun, 1))
        for (hook, query), (_, trigger) in zip(as_queries, as_triggers, strict=True):
            yield hook, trigger if getattr(rules.hook(hook), "kind", "") == "react" else query

    def describe(self, rules: Rules) -> str:
        own, effects = words(rules), _all_of(self.effects, rules)
        ends = {"round": own.round, "next-round": f"next {own.round}"}
        end = f"until the end of the {ends.get(self.end, self.end)}"
        if self.end == "turn":
            end = f"until the next {own.turn} begins"
        if self.next:
            event = f"after the next time that {_phrasing.happening(self.next, rules, None)}"
            latest = "" if self.end == "game" else f", and lasts at most {end}"
            return sentence(f"{effects}. This ends {event}{latest}")
        which = "the next" if self.wait else "this"
        once = effects.replace(f" of each {own.round},", f" of {which} {own.round},")
        if once != effects and len(self.effects) == 1 and (self.wait or self.end == "round"):
            return sentence(once)
        end = f"during the next {own.round}" if self.wait else end
        return sentence(f"{'from now on' if self.end == 'game' else end}, {effects}")

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from _lasting_ones(self.effects)
        if self.wait and (self.next or self.end not in ("round", "next-round")):
            yield "with wait, it lasts for the next round; leave end and next out"
