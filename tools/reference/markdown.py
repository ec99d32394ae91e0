"""Docstrings, signatures and tables as Markdown."""

import inspect
import re
from collections.abc import Iterable, Sequence
from typing import Any

NOTICE = "<!-- Written by `python tools/generate.py`. Change the source, and run that again. -->"


def document(*blocks: str) -> str:
    return "\n\n".join(block.strip("\n") for block in (NOTICE, *blocks) if block) + "\n"


def own_doc(thing: Any) -> str:
    """Its own docstring, never a parent's."""
    return inspect.cleandoc(thing.__doc__ or "")


def line(text: str) -> str:
    return " ".join(text.split())


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [headers, ["---"] * len(headers), *rows]
    return "\n".join(
        "| " + " | ".join(line(cell).replace("|", r"\|") for cell in row) + " |" for row in cells
    )


def code(text: str, language: str = "python") -> str:
    return f"```{language}\n{text}\n```"


def spelt(signature: inspect.Signature) -> str:
    """A signature without module paths or quotes, and the same on every Python."""
    parameters = [
        parameter.replace(
            annotation=_annotation(parameter.annotation), default=_default(parameter.default)
        )
        for parameter in signature.parameters.values()
    ]
    returns = _annotation(signature.return_annotation)
    return str(signature.replace(parameters=parameters, return_annotation=returns))


class _Verbatim(str):
    def __repr__(self) -> str:
        return self


def _annotation(annotation: Any) -> Any:
    if annotation is inspect.Signature.empty:
        return annotation
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Za-z])", "", text)
    text = re.sub(r"Annotated\[(\w+), \w+\((?:[^()]|\([^()]*\))*\)\]", r"\1", text)
    text = re.sub(r"Optional\[(\w+)\]", r"\1 | None", text)
    return _Verbatim(text.replace("Step | Iterable[Step] | None", "Steps"))


def _default(value: Any) -> Any:
    plain = value is None or isinstance(value, bool | int | float | str) or value == ()
    return value if plain or value is inspect.Signature.empty else _Verbatim("...")
