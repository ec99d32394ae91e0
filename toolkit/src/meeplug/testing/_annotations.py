"""Annotations that disagree with their hook, which a type checker cannot know."""

import contextlib
import inspect
import re
import typing
from collections.abc import Iterator
from types import NoneType
from typing import Annotated, Any

from meeplug import Rules
from meeplug._internal import Spec, marks_of

from ..checks._types import hints_of, item_type, options_of
from ._report import Finding

_STANDS_FOR: dict[Any, list[Any]] = {Any: [object], float: [float, int], NoneType: []}


def wrong_annotations(rules: Rules) -> Iterator[Finding]:
    table = rules._hooks
    providers = [provider for active in table.functions.values() for _, provider, _ in active]
    providers += [p for by_id in table.effects.values() for each in by_id.values() for p in each]
    for function, hook in dict.fromkeys((each.written, each.hook) for each in providers):
        if (marks := marks_of(function)) and not marks.wrapper:
            plugin = next(each.culprit.plugin for each in providers if each.written == function)
            for problem in _problems(hints_of(function), table.specs[hook]):
                message = f"'{plugin}' answers {hook}, {problem}"
                yield Finding("annotation", message, plugin, "warning")


def _problems(written: dict[str, Any], spec: Spec) -> Iterator[str]:
    declared = hints_of(spec.base, guessing=True)
    for name in spec.parameters:
        if _exclude_each_other(written.get(name, Any), declared.get(name, Any)):
            yield f"whose {name} is {_named(declared[name])}, and not {_named(written[name])}"
    value = declared.get("return", Any)
    for answer in options_of(written.get("return", Any)) if spec.kind == "adjust" else ():
        if _exclude_each_other(answer, spec.expects):
            yield f"which takes an adjustment such as Add(1), and not {_named(answer)}"
        elif item_type(value) is None and _exclude_each_other(_inner(answer), value):
            yield f"whose value is {_named(value)}, and not {_named(_inner(answer))}"


def _inner(hint: Any) -> Any:
    return next(iter(typing.get_args(hint)), Any)


def _exclude_each_other(one: Any, other: Any) -> bool:
    """Tell whether no value but None could be of both types. If in doubt, one could."""
    pairs = [(a, b) for a in _classes(one) for b in _classes(other)]
    with contextlib.suppress(TypeError):  # it is no class
        return bool(pairs) and not any(issubclass(a, b) or issubclass(b, a) for a, b in pairs)
    return False


def _classes(hint: Any) -> list[Any]:
    found = []
    for option in options_of(hint):
        plain = _inner(option) if typing.get_origin(option) is Annotated else option
        kind = typing.get_origin(plain) or plain
        found += _STANDS_FOR.get(kind, [kind])
    return found


def _named(hint: Any) -> str:
    return re.sub(r"\w+\.(?=\w)", "", inspect.formatannotation(hint))  # without the modules
