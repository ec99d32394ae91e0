"""Functions made to measure. A call with `*args` costs about twice one with named parameters."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from types import CodeType, FunctionType
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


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


def quick_maker(kind: Callable[P, T]) -> Callable[P, T]:
    """What calling a plain attrs class does, at two thirds of the cost."""
    fields = cast(Any, kind).__attrs_attrs__
    stores = "".join(f"    made_.{each.name} = {each.alias}\n" for each in fields)
    template = f"def make(ARGS):\n    made_ = new_(kind_)\n{stores}    return made_"
    make = from_template(template, [f.alias for f in fields], new_=object.__new__, kind_=kind)
    make.__defaults__ = tuple([f.default for f in fields if f.default is not attrs.NOTHING])
    return make
