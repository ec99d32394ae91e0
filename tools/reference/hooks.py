"""docs/reference/hooks.md, from the hooks' own docstrings."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any

from . import markdown, surface

_INTRODUCTION = """
# Hooks

Every hook of the core and of the shipped plugins. To answer one, write a function of that name
with `@hookimpl`, and take whichever of its parameters you need. Each example is the body of such a
function; the steps that it names are yours to write. [The guide](../guide/hooks.md) has more.

An event's hook takes `(game, event)`. Its description names the fields of `event` that are set.
"""
_KINDS = {
    "adjust": (
        "`Set`, `Add`, `AtLeast` or `AtMost`",
        "the last `Set`, then each `Add`, then `AtLeast`, then `AtMost`",
    ),
    "contribute": ("an item or a list", "they are joined, in plugin order"),
    "forbid": ("a `Refusal` or a list", "one refusal is enough"),
    "replace": ("a substitute", "the last one wins"),
    "react": ("a step or a list", "all of them run, in plugin order"),
    "suppress": ("a name or a list", "the answers of all that they name are dropped"),
}


def page() -> str:
    kinds = [(kind, answer, combined) for kind, (answer, combined) in _KINDS.items()]
    overview = markdown.table(["Kind", "Answer with None, or", "How answers combine"], kinds)
    sections = [block for package in surface.RULES for block in _section(package)]
    return markdown.document(_INTRODUCTION, overview, *sections)


def _section(package: str) -> Iterator[str]:
    hooks = sorted(surface.hooks(package), key=lambda hook: hook.meeplug_hook.kind == "react")
    yield f"## {surface.title(package)}"
    if not hooks:
        yield "It adds no hook."
        return
    rows = [(link(package, h.__name__, ""), h.meeplug_hook.kind, _summary(h)) for h in hooks]
    yield markdown.table(["Hook", "Kind", "About"], rows)
    for hook in hooks:
        kind, (prose, example) = hook.meeplug_hook.kind, _parts(hook)
        answer, combined = _KINDS[kind]
        yield f"### {hook.__name__}"
        yield f"`{hook.__name__}{markdown.spelt(inspect.signature(hook))}`"
        yield prose
        yield f"*{kind}*: answer with {answer}. Of several answers, {combined}."
        yield markdown.code(example)


def link(package: str, hook: str, page: str = "hooks.md") -> str:
    """A link to the hook that a package means. Two games may use one name."""
    earlier = surface.RULES[: surface.RULES.index(package) + 1]
    repeats = sum(each.__name__ == hook for other in earlier for each in surface.hooks(other)) - 1
    return f"[`{hook}`]({page}#{hook}{f'-{repeats}' * (repeats > 0)})"


def _parts(hook: Any) -> tuple[str, str]:
    prose, _, example = markdown.own_doc(hook).partition("Example:\n")
    return prose.strip(), textwrap.dedent(example).strip()


def _summary(hook: Any) -> str:
    return markdown.line(_parts(hook)[0].partition("\n\n")[0])


def undocumented(hook: Any) -> str:
    """What a hook's docstring lacks; empty if nothing."""
    prose, example = _parts(hook)
    if not prose:
        return "a summary"
    if hook.meeplug_hook.kind != "react" and "Asked" not in prose:
        return "a sentence that starts with 'Asked', on when it is called"
    try:
        ast.parse(f"def example():\n{textwrap.indent(example, ' ')}")
    except SyntaxError:
        return "an 'Example:' that is the body of a function"
    return ""
