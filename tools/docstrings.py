"""What mkdocstrings must be told about our code, as an extension of its reader, Griffe."""

import re
import textwrap
from typing import Any

import griffe

_EXAMPLE = re.compile(r"(?m)^Example:\n(?! +```)((?: {4}.*\n?|\n)+)")


class Conventions(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **kwargs: Any) -> None:
        """An `Example:` is code, where Griffe expects Markdown."""
        if obj.docstring:
            obj.docstring.value = _EXAMPLE.sub(_fenced, obj.docstring.value)

    def on_function_instance(self, *, func: griffe.Function, **kwargs: Any) -> None:
        """A step is defined with `game`, but called without it."""
        if any(each.callable_path.rpartition(".")[2] == "step" for each in func.decorators):
            del func.parameters[0]
            func.returns = "Step"


def _fenced(example: re.Match[str]) -> str:
    return f"Example:\n\n```python\n{textwrap.dedent(example[1]).strip()}\n```\n\n"
