"""What `Game.explain` can be asked: any query by its name, and three more of the core's own."""

from collections.abc import Callable, Mapping
from typing import Any

from meeplug import Explanation, Game, IllegalActionError, QuestionError, Rules, slug, unknown
from meeplug._internal import Spec, quoted

from ._arguments import typed_argument
from ._explain import explained, explained_price
from ._past import explained_count, explained_line


def _cost(game: Game, arguments: Mapping[str, Any]) -> Explanation:
    if list(arguments) != ["action"] or game.decision is None:
        raise QuestionError("cost takes one argument, `action`, and needs a seat to be acting")
    try:
        return explained_price(game, game.decision.seat, game.parse(arguments["action"]))
    except IllegalActionError as error:
        raise QuestionError(str(error)) from None


# A plugin's own hook keeps the name `count` or `line`.
_OWN: dict[str, tuple[tuple[str, ...], Callable[[Game, Mapping[str, Any]], Explanation]]] = {
    "cost": (("action",), _cost),
    "count": (("seat", "counter"), explained_count),
    "line": (("index",), explained_line),
}


def _can_be_asked(spec: Spec) -> bool:
    """Whether a person can type a hook's arguments, and its name is not the core's `cost`."""
    is_typable = {"event", "step", "arguments"}.isdisjoint(spec.parameters)
    return is_typable and spec.parameters[0] == "game" and spec.name != "cost"


def questions(rules: Rules) -> dict[str, tuple[str, ...]]:
    """Return all that can be asked, with the names of the arguments."""
    specs = rules._definitions.specs
    hooks = {name: spec.parameters[1:] for name, spec in specs.items() if _can_be_asked(spec)}
    return hooks | {name: wanted for name, (wanted, _) in _OWN.items() if name not in hooks}


def explain(game: Game, hook: str, arguments: Mapping[str, Any]) -> Explanation:
    """Ask a question by its name, with its arguments as people type them."""
    name, specs = slug(str(hook)).replace("-", "_"), game._dispatcher.table.specs
    spec = specs[name] if name in specs and _can_be_asked(specs[name]) else None
    if spec is None and name not in _OWN:
        raise QuestionError(unknown("question", hook, questions(game.rules)))
    wanted = spec.parameters[1:] if spec else _OWN[name][0]
    for given in arguments if name != "cost" else ():
        if given not in wanted:
            raise QuestionError(f"{name}: {unknown('argument', given, wanted)}")
    if spec is None:
        return _OWN[name][1](game, arguments)
    values = [typed_argument(game, spec, each, arguments.get(each)) for each in wanted]
    try:
        return explained(name, game, *values)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        given_text = ", ".join(f"{key}={quoted(value)}" for key, value in arguments.items())
        why = error if isinstance(error, QuestionError) else repr(error)
        raise QuestionError(f"{name} cannot be asked with {given_text}: {why}") from error
