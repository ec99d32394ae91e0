"""A dispatcher that checks each answer and step as it is given, while its giver is still known."""

from __future__ import annotations

import functools
from collections import ChainMap, Counter
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from attrs import frozen

from .._engine.loop import perform
from .._engine.phases import effect_culprit, resolve_effect
from .._engine.prompts import waiting_question, waiting_turn
from .._engine.verbs import engine_of
from .._hooks.adjustments import Adjustment, AtMost, Set, listed
from .._hooks.answers import Answer, Cost, Instead, RawAnswer, Refusal, pattern_of, provider_of
from .._hooks.dispatch import ActiveProviders, Dispatcher, HookTable
from .._hooks.spec import Spec
from .._model.errors import Culprit, PluginError
from .._model.names import unknown
from .._model.state import State
from .._model.steps import Step, Steps, as_steps, steps_in
from .types import hints_of, item_type, mismatch

if TYPE_CHECKING:
    from .._game import Game

# By custom, a step's parameter with one of these names holds an id of this kind.
_IDS = {"seat": "seat", "by": "seat", "area": "area", "origin": "area", "phase": "phase"}


class WrongAnswerError(PluginError):
    """A fault that only these checks find."""


@frozen
class _Origin:
    """Who gave a step, in the course of which earlier step."""

    giver: Culprit
    parent: _Origin | None


class Auditor(Dispatcher):
    """`names` collects those that need not be declared, by sort and name, with who used each."""

    strict = True

    def __init__(self, table: HookTable, state: State | None) -> None:
        super().__init__(table, state)
        self.names: dict[tuple[str, str], str] = {}
        self._running = ""
        self._origins: dict[int, tuple[Step, _Origin]] = {}  # of the steps that have yet to run
        self._origin: _Origin | None = None

    def twin(self, state: State) -> Dispatcher:
        twin = type(self)(self.table, state)
        twin.names = self.names
        return twin

    def note(self, sort: str, name: str) -> None:
        self.names.setdefault((sort, str(name)), self._running)

    def call(self, spec: Spec, active: ActiveProviders, args: tuple[Any, ...]) -> list[RawAnswer]:
        answers, outer = [], self._running
        try:
            for one in active:
                culprit = one[1].culprit
                self._running = culprit.plugin
                for answer in super().call(spec, (one,), args):
                    self._check(spec, answer[0], culprit, args[0])
                    answers.append(answer)
        finally:
            self._running = outer
        return answers

    def check_wrapped(self, spec: Spec, answer: Answer, culprit: Culprit, game: Any) -> None:
        self._check(spec, answer.value, culprit, game)
        self.note("rule", provider_of(answer).rule)

    def _check(self, spec: Spec, value: Any, culprit: Culprit, game: Any) -> None:
        if rule := getattr(value, "rule", ""):
            self.note("rule", rule)
        if problem := self._problem(spec, value, game):
            raise WrongAnswerError(problem, culprit.plugin, spec.name, culprit.content)
        if spec.kind == "suppress":
            self.note("suppressed", value)
        elif isinstance(value, (Step, Instead)):
            self._given(
                game, value.steps if isinstance(value, Instead) else (value,), culprit, spec.name
            )

    def _problem(self, spec: Spec, value: Any, game: Any) -> str:
        known, hint = functools.partial(_known, game), hints_of(spec.base).get("return", Any)
        if isinstance(value, (Refusal, Cost)):
            for field, _, names in pattern_of(value):
                if problem := mismatch(names, tuple[str, ...], None):
                    return f"{field}: {problem}"
                for name in filter(None, names):
                    self.note(f"field {field}", name)
            if isinstance(value, Refusal):
                return mismatch(value.sentence, str, None)
            return mismatch(value.change.value, int, None)
        if isinstance(value, Adjustment):
            if isinstance(value, Set) or (item := item_type(hint)) is None:
                return mismatch(value.value, hint, known)
            # What is kept may well include an id of an expansion that is not enabled.
            for name in listed(value.value) if isinstance(value, AtMost) else ():
                if isinstance(name, str) and mismatch(name, item, known):
                    self.note("kept", name)
            ids = None if isinstance(value, AtMost) else known
            return mismatch(listed(value.value), tuple[item, ...], ids)  # type: ignore[valid-type]
        if spec.kind == "react":
            return ""
        return mismatch(value, (item_type(hint) or Any) if spec.is_list else hint, known)

    def run_step(self, game: Game, step: Step) -> Steps:
        giver, self._origin = _author(game, step), self._origins.pop(id(step), (step, None))[1]
        self._running = giver.plugin
        try:
            following = as_steps(step.function.meeplug_run(game, *step.args))
        finally:
            self._running = ""
        self._given(game, following, giver, f"step '{step.name}'")
        return following

    def _given(self, game: Game, steps: Iterable[Step], giver: Culprit, place: str) -> None:
        owners, origin = engine_of(game).rulebook.definitions.owners, _Origin(giver, self._origin)
        for step in steps_in(tuple(steps)):
            self._origins[id(step)] = (step, origin)
            # Within one plugin, a wrong argument is that plugin's fault wherever it shows.
            if giver.plugin not in ("meeplug", owners.get(step.function, giver.plugin)):
                for problem in _argument_problems(game, step):
                    raise WrongAnswerError(problem, giver.plugin, place, giver.content)

    def looping(self) -> list[Culprit]:
        givers, origin = Counter[Culprit](), self._origin
        while origin is not None and givers.total() < 1000:
            givers[origin.giver] += 1
            origin = origin.parent
        # A card can ask for too many steps without recurring, as by a `repeat` within a `repeat`.
        return [giver for giver, count in givers.most_common() if count > 2 or giver.content]


def _author(game: Game, step: Step) -> Culprit:
    owners = engine_of(game).rulebook.definitions.owners
    if step.function is resolve_effect:
        return effect_culprit(game, *step.args)
    if step.function is perform:
        return Culprit(owners[step.args[1].type])
    return Culprit(owners.get(step.function, step.function.__module__))


def _argument_problems(game: Game, step: Step) -> Iterator[str]:
    hints, known = hints_of(step.function), functools.partial(_known, game)
    what = "its prompt" if step.function in (waiting_question, waiting_turn) else step.name
    for name, value in step.arguments.items():
        if name != "options" and (problem := mismatch(value, hints.get(name, Any), known)):
            yield f"the {name} of {what}: {problem}"
        elif isinstance(value, str) and value and name in _IDS and value not in known(_IDS[name]):
            yield f"in {what}: {unknown(_IDS[name], value, known(_IDS[name]))}"
    if step.function in (waiting_question, waiting_turn) and step.args[0] not in game.seats:
        yield f"a prompt was put to '{step.args[0]}', who is not at the table"
    menus = engine_of(game).rulebook.menus.by_name
    if step.function is waiting_turn and step.args[1] not in menus:
        yield unknown("menu", step.args[1], filter(None, menus))


def _known(asker: Any, kind: str) -> Collection[str]:
    rules = getattr(asker, "rules", asker)
    if kind == "area":  # a scenario's map stands in for the game's own, which rules may still name
        maps = rules.content(kind), getattr(rules, "all_areas", {}), getattr(asker, "areas", {})
        return ChainMap(*maps)
    return rules.phases if kind == "phase" else rules.content(kind)  # type: ignore[no-any-return]


def names_used(game: Game) -> dict[tuple[str, str], str]:
    """A strict game's `Auditor.names`, which grow as it and its copies are played."""
    auditor = engine_of(game).dispatcher
    assert isinstance(auditor, Auditor)
    return auditor.names
