"""Reading an action as people type it."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._engine.actions import FIELD, OPTIONAL, Action, Syntax, syntax_of
from .._engine.verbs import engine_of
from .._hooks.answers import Refusal
from .._model.errors import MeeplugError
from .._model.names import quoted, slug, unknown

if TYPE_CHECKING:
    from .._game import Game

MAX_TEXT = 300


class IllegalActionError(MeeplugError):
    """An action was refused, and the game is unchanged. `refusals` says why."""

    def __init__(self, message: str, refusals: Sequence[Refusal] = ()) -> None:
        super().__init__(message)
        self.refusals = tuple(refusals)


def parse(game: Game, text: str) -> Action:
    """The declared action that a text stands for, legal or not. Those on offer are tried first."""
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise _unreadable(f"{quoted(text)} is not an action's text")
    offered = game.decision.actions if game.decision else ()
    if text in offered:
        return offered[offered.index(text)]
    every = engine_of(game).rulebook.definitions.actions.values()
    declared = [type(kind) for kind in every if kind.is_needed(game.rules)]
    kinds = dict.fromkeys([*(action.type for action in offered), *declared])
    syntaxes, problems = list(map(syntax_of, kinds)), []
    for syntax in syntaxes:
        if (values := _values(game, syntax, text)) is not None:
            if syntax.build(values) in offered or not (problem := _outside(game, syntax, values)):
                return syntax.kind.make(*values)
            problems.append(problem)
    if problems:
        raise _unreadable(problems[0])
    verb = text.strip().partition(" ")[0].lower()
    if forms := [syntax.kind.text for syntax in syntaxes if syntax.verb == verb]:
        raise _unreadable(f"{quoted(text)} does not have the form {' or '.join(forms)}")
    raise _unreadable(unknown("action", verb, [syntax.verb for syntax in syntaxes]))


@functools.cache
def _reader(text: str) -> re.Pattern[str]:
    pattern = OPTIONAL.sub(r"(?:\1)?", re.sub(r"[^\w\s{}\[\]#-]", r"\\\g<0>", text))
    return re.compile(FIELD.sub("([^#]+?)", pattern), re.IGNORECASE)


def _values(game: Game, syntax: Syntax, text: str) -> tuple[str, ...] | None:
    """The values in a text, spelt as ids, if it has this form."""
    match = _reader(syntax.kind.text).fullmatch(" ".join(text.replace("#", " #").split()))
    if match is None:
        return None
    values = []
    for name, typed in zip(syntax.names, match.groups(), strict=True):
        kind, value = syntax.kind.fields[name].type, slug(typed or "")
        if kind == "number" and re.match(r"\s*[-\u2212\u2013]", typed or ""):
            value = f"-{value}"
        elif kind == "area":  # a host's areas keep their own spelling
            value = {slug(area): area for area in game.areas}.get(value, value)
        values.append("" if (kind, value) == ("nth", "1") else value)
    return tuple(values)


def _outside(game: Game, syntax: Syntax, values: tuple[str, ...]) -> str:
    """What is wrong with the first value that its field cannot have."""
    for name, value, domain in zip(syntax.names, values, syntax.domains(game.rules), strict=True):
        field = syntax.kind.fields[name]
        if field.type == "area" and field.values is None:
            domain = (*game.areas, *(("",) if "" in domain else ()))
        if value not in domain:
            what = name if field.type in ("word", "nth") else field.type
            return unknown(what, value, filter(None, domain))
    return ""


def _unreadable(problem: str) -> IllegalActionError:
    return IllegalActionError(problem, [Refusal(problem, rule="Unknown action")])
