"""Plugins that set or replace the same thing, when no manifest says which comes last."""

import itertools
from collections.abc import Sequence
from typing import Any

from meeplug import Answer, Game, HookCall, Instead, Rules, Set, proceed
from meeplug._internal import selection, shown, steps_in

from ._report import Finding


class Clashes:
    """A listener for traced games."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._specs = rules._dispatcher.table.specs
        self._earlier = selection.ordered(list(rules.plugins.values()), list(rules.packs.values()))
        self.found: dict[tuple[str, str, str], Finding] = {}
        for spec in self._specs.values():
            if spec.parameters == ("rules",):
                self._compare(spec.name, {}, _answers(spec.name, rules))

    def __call__(self, call: HookCall) -> None:
        self._compare(call.hook, call.arguments, call.answers)

    def read_log(self, game: Game) -> None:
        """`narrate` is asked of the rules, which no trace covers."""
        if len(self._rules._dispatcher.providers("narrate")) > 1:
            for event in game._state.all_events():
                answers = _answers("narrate", self._rules, event)
                self._compare("narrate", {"event": event.name}, answers)

    def _compare(self, hook: str, arguments: Any, answers: Sequence[Answer]) -> None:
        if len(answers) < 2:
            return
        replaces = self._specs[hook].kind == "replace"
        # Cards and figures are left out: where they lie puts them in order, by the game's rules.
        rivals = [
            answer
            for answer in answers
            if (replaces or isinstance(answer.value, Set))
            and not answer.suppressed
            and answer.source == answer.plugin
        ]
        if rivals and _passes_on(rivals[-1].value, arguments):
            return  # the next has its chance too
        for first, last in itertools.combinations(rivals, 2):
            key = (hook, first.plugin, last.plugin)
            related = first.plugin == last.plugin or first.plugin in self._earlier[last.plugin]
            if not related and key not in self.found and _gist(first) != _gist(last):
                asked = ", ".join(f"{name}={_named(value)}" for name, value in arguments.items())
                self.found[key] = Finding(
                    "clash",
                    f"'{first.plugin}' and '{last.plugin}' both {'replace' if replaces else 'set'} "
                    f"{hook}({asked}), and only their ids decide that '{last.plugin}' wins; name "
                    "one in the other's `before`, `after` or `conflicts`",
                    f"{first.plugin} and {last.plugin}",
                )


def _passes_on(answer: Any, arguments: Any) -> bool:
    steps = steps_in(answer.steps) if isinstance(answer, Instead) else []
    return any(step.function is proceed or step is arguments.get("step") for step in steps)


def _gist(answer: Answer) -> Any:
    value = answer.value
    if isinstance(value, Instead):
        return value.steps
    return value.apply(None) if isinstance(value, Set) else value


def _named(value: Any) -> str:
    return str(getattr(value, "name", None) or shown(value))


def _answers(hook: str, rules: Rules, *args: Any) -> Sequence[Answer]:
    dispatcher = rules._dispatcher
    return dispatcher.ask_pluggy(dispatcher.table.specs[hook], (rules, *args))
