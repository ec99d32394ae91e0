"""Explanations in words, which unfold into trees."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import field, frozen

from meeplug import Action, Answer, Explanation, Game, Part
from meeplug._internal import Spec, explain_price, explain_query, jsonable, shown

from ._naming import in_words, worded
from ._sums import STARTS
from ._trees import after, in_order, price_parts, query_parts


@frozen(slots=False)
class Tree(Explanation):
    """An explanation whose value unfolds into parts, when those are first looked at."""

    _base_text: str = field(default="", eq=False, repr=False, kw_only=True)
    _unfold: Callable[[], Sequence[Part]] = field(eq=False, repr=False, kw_only=True)

    @functools.cached_property
    def parts(self) -> tuple[Part, ...]:
        return tuple(self._unfold())

    def __str__(self) -> str:
        lines = [f"{self.hook} = {self.text or shown(self.value)}"]
        if not self._base_text:
            return "\n".join([*lines, *_outline(self.parts, 1)])
        starts = [part for part in self.parts if part.role != "change"]
        if len(starts) == 1 and starts[0].label.startswith(STARTS):
            starts = list(starts[0].parts)
        changes = [part for part in self.parts if part.role == "change"]
        lines += [f"  starts as {self._base_text}", *_outline(starts, 2), *_outline(changes, 1)]
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"parts": list(map(_part_json, self.parts))}


def of_parts(name: str, value: Any, parts: Sequence[Part]) -> Explanation:
    """An explanation of something that no hook gives."""
    return Tree(name, value, 0, (), text=str(value), unfold=functools.partial(tuple, parts))


def _outline(parts: Sequence[Part], depth: int) -> Iterator[str]:
    for part in parts:
        value = "" if part.rule or not part.text else f" = {part.text}"
        using = "using " if part.role == "input" and bool(value) else ""
        yield f"{'  ' * depth}{using}{part.label}{value}"
        yield from _outline(part.parts, depth + 1)


def _part_json(part: Part) -> dict[str, Any]:
    names = ("label", "text", "role", "rule", "plugin", "suppressed", "line")
    about = part.about and dict(zip(("kind", "id"), part.about, strict=True))
    data = {"value": jsonable(part.value), "about": about, "parts": [*map(_part_json, part.parts)]}
    return {name: getattr(part, name) for name in names} | data


def _worded(game: Game, spec: Spec, base: Any, answers: Sequence[Answer]) -> tuple[Answer, ...]:
    before = {}
    for answer in in_order(answers):
        before[id(answer)], base = base, after(spec, base, answer)
    return tuple([worded(game, answer, before[id(answer)]) for answer in answers])


def explained(hook: str, game: Game, *args: Any) -> Explanation:
    """Explain a query. `args` are those after the game."""
    spec = game.rules._definitions.specs[hook]
    flat = explain_query(spec, (game, *args))
    unfold = functools.partial(query_parts, game.copy(), hook, args, flat.value)
    return _tree(game, flat, _worded(game, spec, flat.base, flat.answers), unfold)


def explained_price(game: Game, seat: str, action: Action) -> Explanation:
    """Explain an action's price."""
    flat = explain_price(game, seat, action)
    answers = tuple(worded(game, answer, flat.base) for answer in flat.answers)
    unfold = functools.partial(price_parts, game.copy(), seat, action, answers, flat.value)
    return _tree(game, flat, answers, unfold)


def _tree(game: Game, flat: Explanation, answers: Sequence[Answer], unfold: Any) -> Tree:
    text, base_text = in_words(game, flat.value), in_words(game, flat.base)
    return Tree(
        flat.hook, flat.value, flat.base, answers, text=text, base_text=base_text, unfold=unfold
    )
