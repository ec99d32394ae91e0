"""Reading plugins for steps and actions that would do nothing, in silence."""

import ast
import inspect
from collections.abc import Iterator
from typing import Any

from meeplug import ActionType, Rules, ask, near_miss

from ._report import Finding
from ._sources import nodes_of


def idle_rules(rules: Rules) -> Iterator[Finding]:
    """Yield a finding for each step that is made and dropped, and each action that is left idle."""
    for plugin in rules._selection.plugins:
        for module in filter(inspect.ismodule, plugin.modules):
            for call in _dropped_steps(module):
                place = f"line {call.lineno} of {inspect.getfile(module)}"
                problem = f"'{plugin.id}' makes a step with {ast.unparse(call.func)}, at {place}"
                yield Finding("idle", f"{problem}, which never runs; return it", plugin.id)
    for kind in map(type, rules._definitions.actions.values()):
        if not kind.__module__.startswith("meeplug.") and (mistake := _problem_with(kind)):
            owner = rules._definitions.owners[kind]
            yield Finding("idle", f"'{owner}': {kind.__name__} {mistake}", owner, "warning")


def _dropped_steps(module: Any) -> Iterator[ast.Call]:
    for node in nodes_of(module):
        match node:
            case ast.Expr(value=ast.Call(func=ast.Name(id=name)) as call):
                if hasattr(getattr(module, name, None), "meeplug_run"):
                    yield call
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))) as call):
                if getattr(module, name, None) is ask:
                    yield call


def _problem_with(kind: type[ActionType]) -> str:
    known = {name for base in kind.__mro__[1:] for name in dir(base) if name[0] != "_"}
    for name in vars(kind).keys() - known:
        if (meant := near_miss(name, known - vars(kind).keys())) and name[0] != "_":
            return f"has `{name}`, which meeplug never uses; did you mean `{meant}`?"
    if "perform" in vars(kind) and not kind.menu and not kind.__subclasses__():
        return "has no `menu`, so no turn offers it"
    return ""
