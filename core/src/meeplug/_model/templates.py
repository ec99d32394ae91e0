"""Functions made to measure. A call with `*args` costs about twice one with named parameters."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from types import CodeType, FunctionType
from typing import Any


@functools.cache
def _code(source: str) -> CodeType:
    module = compile(source, "<meeplug>", "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))


def from_template(template: str, parameters: Iterable[str], **names: Any) -> Callable[..., Any]:
    """The function in `template`, with these parameters for each `ARGS`, and `names` as globals.

    The template's own names end in an underscore, so that they hide no parameter.
    """
    source = template.replace("ARGS", "".join(f"{name}, " for name in parameters))
    # Python tunes code to what it meets, so each function needs a copy of its own.
    return FunctionType(_code(source).replace(), names)
