"""`explain`: asking a question hook by name, with every answer kept and credited."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .answers import Explanation
from .dispatch import Spec, combine, credited, routed
from .errors import IllegalActionError, QuestionError
from .manifest import TRUTHS
from .names import quoted, slug, unknown
from .refusals import explain_price

if TYPE_CHECKING:
    from .game import Game


def explained(spec: Spec, args: tuple[Any, ...]) -> Explanation:
    base = spec.base(*args)
    marked = routed(spec, args[0]._gather(spec.name), args)
    value = combine(spec, base, [said for said, dropped in marked if not dropped])
    return Explanation(spec.name, value, base, tuple(credited(*each) for each in marked))


def questions(specs: Mapping[str, Spec]) -> dict[str, Spec]:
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
    known = questions(game._registry.specs)
    if name not in known:
        raise QuestionError(unknown("question", hook, [*known, "cost"]))
    spec = known[name]
    wanted = spec.parameters[1:]
    for given in arguments:
        if given not in wanted:
            raise QuestionError(f"{name}: {unknown('argument', given, wanted)}")
    values = [_argument(game, spec, parameter, arguments.get(parameter)) for parameter in wanted]
    try:
        return explained(spec, (game, *values))
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        given_text = ", ".join(f"{key}={quoted(value)}" for key, value in arguments.items())
        raise QuestionError(f"{name} cannot be asked with {given_text}: {error!r}") from error


def _cost(game: Game, arguments: Mapping[str, Any]) -> Explanation:
    if list(arguments) != ["action"] or game.decision is None:
        raise QuestionError("cost takes one argument, `action`, and needs a seat to be acting")
    try:
        return explain_price(game, game.decision.seat, game.parse(arguments["action"]))
    except IllegalActionError as error:
        raise QuestionError(str(error)) from None


def _argument(game: Game, spec: Spec, name: str, value: Any) -> Any:
    annotation = str(spec.signature.parameters[name].annotation)
    if value is None:
        if "None" in annotation:
            return None
        raise QuestionError(
            f"{spec.name} needs {', '.join(spec.parameters[1:])}; {name} is missing"
        )
    if "Figure" in annotation and "Kind" not in annotation:
        return _piece("figure", value, game.figures())
    if "Card" in annotation and "Kind" not in annotation:
        return _piece("card", value, [c for a in (None, *game.areas) for c in game.cards(a)])
    if "tuple" in annotation:
        items = value.split(",") if isinstance(value, str) else value
        if isinstance(items, (list, tuple)):
            return tuple(slug(item) if isinstance(item, str) else item for item in items)
    elif "bool" in annotation:
        if str(value).lower() in TRUTHS:
            return TRUTHS[str(value).lower()]
    elif "int" in annotation:
        if str(value).removeprefix("-").isdecimal() and len(str(value)) < 20:
            return int(value)
    elif "str" not in annotation:
        return value
    elif isinstance(value, str):
        return _word(game, name, value)
    raise QuestionError(f"{spec.name}: {name} is of type {annotation}, not {quoted(value)}")


def _word(game: Game, name: str, value: str) -> str:
    known: Any = {"area": game.areas, "origin": game.areas, "seat": game.seats}.get(name)
    if known is None or value in known:
        return value
    if slug(value) not in known:
        raise QuestionError(unknown("seat" if name == "seat" else "area", value, known))
    return slug(value)


def _piece(what: str, value: Any, pieces: Any) -> Any:
    """A piece by its id, or else the first of that kind; `KIND in AREA` narrows it."""
    wanted = str(getattr(value, "id", value))
    name, _, area = wanted.partition(" in ")
    for piece in pieces:
        if piece.id == wanted:
            return piece
    for piece in pieces:
        if piece.name == slug(name) and (not area or piece.area == slug(area)):
            return piece
    known = [*(piece.name for piece in pieces), *(piece.id for piece in pieces)]
    raise QuestionError(unknown(f"{what} in play", wanted, known))
