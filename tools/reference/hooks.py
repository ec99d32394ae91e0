"""docs/reference/hooks.md and each game's page of hooks, from the hooks' own docstrings."""

import ast
import inspect
import re
import textwrap
from annotationlib import Format
from collections.abc import Iterator
from typing import Any

from . import markdown, surface

_INTRODUCTION = """
# Hooks

Every hook of the framework. [Old World](old-world-hooks.md) and
[the Hunt](vampire-hunters-hooks.md) add their own. To answer one, write a function of that name
with `@hookimpl`, and take whichever of its parameters you need. Each example is the body of such a
function; the steps that it names are yours to write. [The guide](../guide/hooks.md) has more.

An event's hook takes `(game, event)`. Its description names the fields of `event` that are set.
"""
_OF_A_GAME = """
# Hooks of {game}

The hooks that this game and its expansion add to [the framework's](hooks.md).
"""
_KINDS = {
    "adjust": (
        "`Set`, `Add`, `Multiply`, `Transform`, `AtLeast` or `AtMost`",
        "they apply in that order, and the last `Set` wins",
    ),
    "contribute": ("an item or a list", "they are joined, in plugin order"),
    "forbid": ("a `Refusal` or a list", "one refusal is enough"),
    "replace": ("a substitute", "the last one acts first"),
    "react": ("a step or a list", "all of them run, in plugin order"),
    "suppress": ("a name or a list", "the answers of all that they name are dropped"),
}


def page(prefix: str) -> str:
    packages = surface.packages_on(prefix)
    sections = [block for package in packages for block in _section(package)]
    if prefix:
        return markdown.document(_OF_A_GAME.format(game=surface.title(packages[0])), *sections)
    kinds = [(kind, answer, combined) for kind, (answer, combined) in _KINDS.items()]
    overview = markdown.table(["Kind", "Answer with None, or", "How answers combine"], kinds)
    return markdown.document(_INTRODUCTION, overview, *sections)


def _section(package: str) -> Iterator[str]:
    hooks = sorted(surface.hooks(package), key=lambda hook: hook.meeplug_hook.kind == "react")
    if not hooks:
        return
    yield f"## {surface.title(package)}"
    rows = [(f"[`{h.__name__}`](#{h.__name__})", h.meeplug_hook.kind, _summary(h)) for h in hooks]
    yield markdown.table(["Hook", "Kind", "About"], rows)
    for hook in hooks:
        kind, (prose, example) = hook.meeplug_hook.kind, _parts(hook)
        answer, combined = _KINDS[kind]
        yield f"### {hook.__name__}"
        signature = inspect.signature(hook, annotation_format=Format.STRING)
        yield f"`{hook.__name__}{markdown.spelt(signature)}`"
        yield with_lists(prose)
        yield f"*{kind}*: answer with {answer}. Of several answers, {combined}."
        yield markdown.code(example)


def _parts(hook: Any) -> tuple[str, str]:
    prose, _, example = markdown.own_doc(hook).partition("Example:\n")
    return prose.strip(), textwrap.dedent(example).strip()


def with_lists(prose: str) -> str:
    """Sections such as `Args:` as lists, since Markdown would run their lines together."""

    def as_list(section: re.Match[str]) -> str:
        items = re.split(r"\n(?=\S)", textwrap.dedent(section[2]).strip())
        return f"{section[1]}:\n\n" + "".join(f"- {markdown.line(item)}\n" for item in items)

    return re.sub(r"(?m)^(Args|Returns|Raises):\n((?: +.*\n?)+)", as_list, prose)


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
