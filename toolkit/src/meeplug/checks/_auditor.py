"""Checking the type and the ids of what a rule gives, while it is still known who gave it.

A strict game does that as it is played. Any other game does it only after a failure, to the latest
answers and steps, which its dispatcher has kept. No rule is run a second time.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

from meeplug import (
    Adjustment,
    AtMost,
    Cost,
    Game,
    Instead,
    Multiply,
    PluginError,
    Refusal,
    Set,
    Step,
    Transform,
    unknown,
)
from meeplug._internal import (
    PROJECT,
    Active,
    Arguments,
    Culprit,
    Observer,
    RawAnswer,
    Spec,
    author_of,
    listed,
    loop,
    steps_in,
    waiting_question,
    waiting_turn,
)

from ._types import hints_of, item_type, known_ids, mismatch

# By custom, a step's parameter with one of these names holds an id of this kind.
_IDS = {"seat": "seat", "by": "seat", "area": "area", "origin": "area", "phase": "phase"}


class WrongAnswerError(PluginError):
    """A rule has given a value of the wrong type, or an unknown id."""


class Auditor(Observer):
    """Raises `WrongAnswerError` for a wrong answer or step.

    Attributes:
        names: For `verify`, the names that rules have given and that need not exist, by sort and
            name, each with the plugin that gave it.
    """

    follows_copies = True

    def __init__(self) -> None:
        self.names: dict[tuple[str, str], str] = {}

    def call(self, spec: Spec, active: Sequence[Active], args: Arguments) -> list[RawAnswer]:
        answers = spec.call(active, args)
        self.check(args[0], spec, answers)
        return answers

    def on_answers(self, spec: Spec, args: Arguments, answers: Sequence[RawAnswer]) -> None:
        if spec.name in args[0]._dispatcher.routed:  # a wrapper may have changed them
            self.check(args[0], spec, answers)

    def after_step(self, game: Game, step: Step, following: Sequence[Step]) -> None:
        if following:
            _check_steps(game, following, author_of(game, step), f"step '{step.name}'")

    def check(self, game: Any, spec: Spec, answers: Sequence[RawAnswer]) -> None:
        """Check some answers to a hook. `game` is the rules, for a hook that takes those."""
        for value, provider, _ in answers:
            culprit = provider.culprit
            note = functools.partial(self._note, culprit.plugin)
            note("rule", getattr(value, "rule", "") or provider.rule)
            if problem := self._problem(spec, value, game, note):
                raise WrongAnswerError(problem, culprit.plugin, spec.name, culprit.content)
            if spec.kind == "suppress":
                note("suppressed", value)
            elif isinstance(value, (Step, Instead)):
                _check_steps(game, getattr(value, "steps", [value]), culprit, spec.name)

    def _note(self, plugin: str, sort: str, name: str) -> None:
        self.names.setdefault((sort, str(name)), plugin)

    def _problem(self, spec: Spec, value: Any, game: Any, note: Any) -> str:
        known, hint = functools.partial(known_ids, game), hints_of(spec.base).get("return", Any)
        if isinstance(value, (Refusal, Cost)):
            for field, _, names in value.pattern:
                if problem := mismatch(names, tuple[str, ...], None):
                    return f"{field}: {problem}"
                for name in filter(None, names):
                    note(f"field {field}", name)
            if isinstance(value, Refusal):
                return mismatch(value.sentence, str, None)
            value, hint = value.change, int
        if isinstance(value, (Multiply, Transform)):  # they check their own results
            return "" if isinstance(value, Transform) else mismatch(value.value, float, None)
        if isinstance(value, Adjustment):
            if isinstance(value, Set) or (item := item_type(hint)) is None:
                return mismatch(value.value, hint, known)
            # What is kept may well include an id of an expansion that is not enabled.
            for name in listed(value.value) if isinstance(value, AtMost) else ():
                if isinstance(name, str) and mismatch(name, item, known):
                    note("kept", name)
            ids = None if isinstance(value, AtMost) else known
            return mismatch(listed(value.value), tuple[item, ...], ids)  # type: ignore[valid-type]
        if spec.kind == "react":
            return ""
        return mismatch(value, (item_type(hint) or Any) if spec.is_list else hint, known)


def cause_of(error: PluginError, game: Game) -> PluginError:
    """Return the error for any wrong answer that came before a failure, or else the failure."""
    if isinstance(error.__cause__, TimeoutError) or isinstance(game._dispatcher.observer, Auditor):
        return error
    auditor = Auditor()
    try:
        for origin, given in list(game._dispatcher.trail):
            if isinstance(origin, Step):
                auditor.after_step(game, origin, given)
            else:
                auditor.check(game, origin, given)
    except WrongAnswerError as earlier:
        if (earlier.plugin, earlier.place) == (error.plugin, error.place):
            return error
        others = {*game.rules.plugins, *game.rules.packs} - {game.rules.game, earlier.plugin}
        if error.plugin in others:
            later = f"'{error.plugin}' failed in {error.hook}: {error.problem}"
            earlier.problem += f" (and then {later})"
        return earlier
    return error


def _check_steps(game: Game, steps: Sequence[Step], giver: Culprit, place: str) -> None:
    owners = game.rules._definitions.owners
    for step in steps_in(tuple(steps)):
        # Within one plugin, a wrong argument is that plugin's fault wherever it shows.
        if giver.plugin not in (PROJECT, owners.get(step.function, giver.plugin)):
            for problem in _argument_problems(game, step):
                raise WrongAnswerError(problem, giver.plugin, place, giver.content)


def _argument_problems(game: Game, step: Step) -> Iterator[str]:
    hints, known = hints_of(step.function), functools.partial(known_ids, game)
    what = "its prompt" if step.function in (waiting_question, waiting_turn) else step.name
    for name, value in step.arguments.items():
        if name != "options" and (problem := mismatch(value, hints.get(name, Any), known)):
            yield f"the {name} of {what}: {problem}"
        elif isinstance(value, str) and value and name in _IDS and value not in known(_IDS[name]):
            yield f"in {what}: {unknown(_IDS[name], value, known(_IDS[name]))}"
    is_waiting = step.function in (waiting_question, waiting_turn)
    if is_waiting and (problem := loop.waiting_problem(game, step)):
        yield problem
