"""`meeplug trace`."""

import itertools
from typing import Any

import attrs
import click

import meeplug
from meeplug import HookCall, QuestionError, Rules

from ._output import counted, json_option, plugins_muted, print_json, say
from ._point import Point, point_arguments


@click.command("trace")
@point_arguments
@click.option("--hook", "hooks", multiple=True, metavar="NAME", help="Only calls of this hook.")
@click.option("--plugin", "authors", multiple=True, metavar="ID", help="Only this plugin's part.")
@click.option("--answered", is_flag=True, help="Only calls that got an answer.")
@json_option
def command(
    point: Point, hooks: tuple[str, ...], authors: tuple[str, ...], answered: bool, as_json: bool
) -> None:
    """Show the hook calls of a save or a scenario, and their answers."""
    names = {meeplug.slug(hook).replace("-", "_") for hook in hooks}
    ids = set(map(meeplug.slug, authors))
    calls: list[dict[str, Any]] = []

    def listen(call: HookCall) -> None:
        if not names or call.hook in names:
            data = _described(call, ids)
            if data["answers"] or (data["asked"] and not answered):
                calls.append(data)

    with plugins_muted():
        _refuse_unknown(point.game(listen).rules, names, ids)
    if as_json:
        print_json(calls)
        return
    for call, repeats in itertools.groupby(calls):
        times = len(list(repeats))
        arguments = ", ".join(f"{name}={value}" for name, value in call["arguments"].items())
        asked = dict.fromkeys(function.partition(":")[0] for function in call["asked"])
        say(
            f"{call['hook']}({arguments})  asked: {', '.join(asked)}"
            + (f" ({times} times)" if times > 1 else "")
        )
        for answer in call["answers"]:
            say(f"    {answer['text']}", bold=True)
    say(counted(len(calls), "call"))


def _refuse_unknown(rules: Rules, hooks: set[str], plugins: set[str]) -> None:
    wanted = [("hook", hooks, [*rules.hooks]), ("plugin", plugins, [*rules.plugins, *rules.packs])]
    for what, names, known in wanted:
        if wrong := names.difference(known):
            raise QuestionError(meeplug.unknown(what, min(wrong), known))


def _described(call: HookCall, plugins: set[str]) -> dict[str, Any]:
    return {
        "hook": call.hook,
        "arguments": {name: _brief(value) for name, value in call.arguments.items()},
        "asked": [f for f in call.asked if not plugins or f.partition(":")[0] in plugins],
        "answers": [a.to_json() for a in call.answers if not plugins or a.plugin in plugins],
    }


def _brief(value: Any) -> Any:
    if isinstance(value, meeplug.Event):
        fields = attrs.asdict(value, recurse=False).items()
        return {name: _brief(item) for name, item in fields if item}
    if isinstance(value, dict):
        return {name: _brief(item) for name, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_brief(item) for item in value]
    plain = value is None or isinstance(value, (str, int, float))
    return value if plain else str(getattr(value, "id", value))
