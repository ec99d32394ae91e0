"""Explanations: asking a query with every answer kept and credited."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from .._engine.actions import Action
from .._engine.menus import base_price
from .._engine.verbs import engine_of
from .._hooks.adjustments import Adjustment, combined, layer, shown
from .._hooks.answers import Answer, jsonable, provider_of
from .._hooks.dispatch import dispatcher_of
from .._hooks.spec import Spec
from .._model.errors import QuestionError
from .._model.names import quoted, slug, unknown
from .arguments import typed_argument
from .parsing import IllegalActionError

if TYPE_CHECKING:
    from .._game import Game


@frozen
class Explanation:
    """A hook's `value`, the `base` that it started from, and who said what."""

    hook: str
    value: Any
    base: Any
    answers: Sequence[Answer]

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

    def __str__(self) -> str:
        lines = [f"{self.hook} = {shown(self.value)}", f"  starts as {shown(self.base)}"]
        return "\n".join(lines + [f"  {answer}" for answer in self.answers])

    def to_json(self) -> dict[str, Any]:
        """The explanation as plain data; figures and cards appear as their ids."""
        return {
            "hook": self.hook,
            "value": jsonable(self.value),
            "base": jsonable(self.base),
            "answers": [answer.to_json() for answer in self.answers],
        }


def explained(hook: str, *args: Any) -> Explanation:
    dispatcher = dispatcher_of(args[0])
    spec = dispatcher.table.specs[hook]
    base, answers = spec.base(*args), dispatcher.call_pluggy(spec, args)
    counted = [(a.value, provider_of(a), None) for a in answers if not a.suppressed]
    return Explanation(hook, spec.combine(base, counted), base, answers)


def answers_about(game: Game, hook: str, seat: str, action: Action) -> list[Answer]:
    """Those answers to `forbid` or `action_costs` whose pattern matches an action."""
    menus = engine_of(game).rulebook.menus
    return [a for a in explained(hook, game, seat).answers if menus.applies(a.value, action)]


def explained_price(game: Game, seat: str, action: Action) -> Explanation:
    kind = engine_of(game).rulebook.definitions.performers[action.type]
    if not kind.pays:
        return Explanation("cost", 0, 0, ())
    base, costs = (
        base_price(game, seat, kind, action),
        answers_about(game, "action_costs", seat, action),
    )
    answers = tuple(evolve(cost, value=cost.value.change) for cost in costs)
    value = combined(base, [answer.value for answer in answers if not answer.suppressed])
    return Explanation("cost", max(value, 0), base, answers)


def typable(specs: Mapping[str, Spec]) -> dict[str, Spec]:
    """The hooks whose arguments a person can type."""
    untypable = {"event", "step", "arguments"}
    return {
        name: spec
        for name, spec in specs.items()
        if spec.parameters[0] == "game" and not untypable.intersection(spec.parameters)
    }


def asked(game: Game, hook: str, arguments: Mapping[str, Any]) -> Explanation:
    name = slug(str(hook)).replace("-", "_")
    if name == "cost":
        return _cost(game, arguments)
    known = typable(dispatcher_of(game).table.specs)
    if name not in known:
        raise QuestionError(unknown("question", hook, [*known, "cost"]))
    spec = known[name]
    wanted = spec.parameters[1:]
    for given in arguments:
        if given not in wanted:
            raise QuestionError(f"{name}: {unknown('argument', given, wanted)}")
    values = [typed_argument(game, spec, each, arguments.get(each)) for each in wanted]
    try:
        return explained(name, game, *values)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        given_text = ", ".join(f"{key}={quoted(value)}" for key, value in arguments.items())
        raise QuestionError(f"{name} cannot be asked with {given_text}: {error!r}") from error


def _cost(game: Game, arguments: Mapping[str, Any]) -> Explanation:
    if list(arguments) != ["action"] or game.decision is None:
        raise QuestionError("cost takes one argument, `action`, and needs a seat to be acting")
    try:
        return explained_price(game, game.decision.seat, game.parse(arguments["action"]))
    except IllegalActionError as error:
        raise QuestionError(str(error)) from None
