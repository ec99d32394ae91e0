"""Explanations: asking a query with every answer kept and credited."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from attrs import evolve, field, frozen

from .._engine.actions import Action
from .._engine.menus import base_price
from .._engine.verbs import engine_of
from .._hooks.adjustments import Adjustment, combined, layer, shown
from .._hooks.answers import Answer, Refusal, jsonable, provider_of
from .._hooks.dispatch import dispatcher_of
from .._hooks.spec import Spec
from .naming import in_words, worded
from .sums import STARTS, Part
from .trees import after, in_order, price_parts, query_parts

if TYPE_CHECKING:
    from .._game import Game

_MOST_RULES = 10  # whose every combination is tried, in search of those to blame


@frozen(slots=False)
class Explanation:
    """A hook's `value`, the `base` that it started from, and who said what.

    `text` is the value in words, and `parts` unfolds it down to printed values.
    """

    hook: str
    value: Any
    base: Any
    answers: Sequence[Answer]
    text: str = field(default="", eq=False, kw_only=True)
    _base_text: str = field(default="", eq=False, repr=False, kw_only=True)
    _unfold: Callable[[], Sequence[Part]] = field(default=tuple, eq=False, repr=False, kw_only=True)

    @functools.cached_property
    def parts(self) -> tuple[Part, ...]:
        """What it starts from, each change in the order in which it applies, and other inputs."""
        return tuple(self._unfold())

    @property
    def decisive(self) -> Answer | None:
        """The last answer that changed the value, if any did."""
        counted = [answer for answer in self.answers if not answer.suppressed]
        if not all(isinstance(answer.value, Adjustment) for answer in counted):
            return counted[-1]
        value, found = self.base, None
        for answer in sorted(counted, key=lambda answer: layer(answer.value)):
            before, value = value, answer.value.apply(value)
            if value != before:
                found = answer
        return found

    def refusals(
        self, sentence: str, allows: Callable[[Any], object] = bool, *, rule: str = ""
    ) -> list[Refusal]:
        """For `why_not`: none if the value `allows` an action, or else one for each rule to blame.

        Those are the fewest rules without which it would be allowed. If it would not be even then,
        the one refusal is the action's own, under the name `rule`.
        """
        if allows(self.value):
            return []
        blamed = [Refusal(sentence, by=answer) for answer in _to_blame(self, allows)]
        return blamed or [Refusal(sentence, rule=rule)]

    def __str__(self) -> str:
        lines = [f"{self.hook} = {self.text or shown(self.value)}"]
        if self._unfold is tuple:  # made by hand
            return "\n  ".join([*lines, f"starts as {shown(self.base)}", *map(str, self.answers)])
        if not self._base_text:
            return "\n".join([*lines, *_outline(self.parts, 1)])
        starts = [part for part in self.parts if part.role != "change"]
        if len(starts) == 1 and starts[0].label.startswith(STARTS):
            starts = list(starts[0].parts)
        changes = [part for part in self.parts if part.role == "change"]
        lines += [f"  starts as {self._base_text}", *_outline(starts, 2), *_outline(changes, 1)]
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        """The explanation as plain data; figures and cards appear as their ids."""
        return {
            "hook": self.hook,
            "value": jsonable(self.value),
            "base": jsonable(self.base),
            "answers": [answer.to_json() for answer in self.answers],
            "text": self.text,
            "parts": list(map(_part_json, self.parts)),
        }


def of_parts(name: str, value: Any, parts: Sequence[Part]) -> Explanation:
    """An explanation of something that no hook gives."""
    return Explanation(name, value, 0, (), text=str(value), unfold=functools.partial(tuple, parts))


def _outline(parts: Sequence[Part], depth: int) -> Iterator[str]:
    for part in parts:
        value = "" if part.rule or not part.text else f" = {part.text}"
        using = "using " * (part.role == "input" and bool(value))
        yield f"{'  ' * depth}{using}{part.label}{value}"
        yield from _outline(part.parts, depth + 1)


def _part_json(part: Part) -> dict[str, Any]:
    names = ("label", "text", "role", "rule", "plugin", "suppressed", "line")
    about = part.about and dict(zip(("kind", "id"), part.about, strict=True))
    data = {"value": jsonable(part.value), "about": about, "parts": [*map(_part_json, part.parts)]}
    return {name: getattr(part, name) for name in names} | data


def _to_blame(explanation: Explanation, allows: Callable[[Any], object]) -> list[Answer]:
    """One answer for each rule that is among the fewest without which the value would allow it."""
    counted = [answer for answer in explanation.answers if not answer.suppressed]
    if not all(isinstance(answer.value, Adjustment) for answer in counted):
        return counted[-1:] if allows(explanation.base) else []

    def allowed_without(dropped: Sequence[Answer]) -> bool:
        kept = [a.value for a in counted if not any(a is other for other in dropped)]
        return bool(allows(combined(explanation.base, kept)))

    by_rule: dict[tuple[str, str], list[Answer]] = {}
    for answer in counted:
        by_rule.setdefault((answer.plugin, answer.rule), []).append(answer)
    rules = list(by_rule.values())
    for size in range(1, len(rules) + 1 if len(rules) <= _MOST_RULES else 3):
        blamed: dict[int, Answer] = {}
        for chosen in itertools.combinations(range(len(rules)), size):
            dropped = [answer for place in chosen for answer in rules[place]]
            for place in chosen if allowed_without(dropped) else ():
                # Of several pieces with one rule, name one that forbids it by itself.
                alone = (a for a in rules[place] if not allowed_without(_but(dropped, a)))
                blamed.setdefault(place, next(alone, rules[place][0]))
        if blamed:
            return [blamed[place] for place in sorted(blamed)]
    return []


def _but(answers: Sequence[Answer], kept: Answer) -> list[Answer]:
    return [answer for answer in answers if answer is not kept]


def _worded(game: Game, spec: Spec, base: Any, answers: Sequence[Answer]) -> tuple[Answer, ...]:
    before = {}
    for answer in in_order(answers):
        before[id(answer)], base = base, after(spec, base, answer)
    return tuple([worded(game, answer, before[id(answer)]) for answer in answers])


def explained(hook: str, game: Game, *args: Any) -> Explanation:
    dispatcher = dispatcher_of(game)
    spec = dispatcher.table.specs[hook]
    base, answers = spec.base(game, *args), dispatcher.call_pluggy(spec, (game, *args))
    counted = [(a.value, provider_of(a), None) for a in answers if not a.suppressed]
    value = spec.combine(base, counted)
    return Explanation(
        hook,
        value,
        base,
        _worded(game, spec, base, answers),
        text=in_words(game, value),
        base_text=in_words(game, base),
        unfold=functools.partial(query_parts, game.copy(), hook, args, value),
    )


def answers_about(game: Game, hook: str, seat: str, action: Action) -> list[Answer]:
    """Those answers to `forbid` or `action_costs` whose pattern matches an action."""
    menus, dispatcher = engine_of(game).rulebook.menus, dispatcher_of(game)
    answers = dispatcher.call_pluggy(dispatcher.table.specs[hook], (game, seat))
    return [worded(game, a, None) for a in answers if menus.applies(a.value, action)]


def explained_price(game: Game, seat: str, action: Action) -> Explanation:
    kind = engine_of(game).rulebook.definitions.performers[action.type]
    base = base_price(game, seat, kind, action) if kind.pays else 0
    costs = answers_about(game, "action_costs", seat, action) if kind.pays else ()
    answers = tuple(worded(game, evolve(cost, value=cost.value.change), base) for cost in costs)
    value = max(combined(base, [answer.value for answer in answers if not answer.suppressed]), 0)
    unfold = functools.partial(price_parts, game.copy(), seat, action, answers, value)
    return Explanation(
        "cost", value, base, answers, text=str(value), base_text=str(base), unfold=unfold
    )
