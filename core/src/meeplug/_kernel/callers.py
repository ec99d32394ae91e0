"""The functions that ask hooks and make steps, written out for their own parameters.

attrs does the same for `__init__`. Passing `*args` on would cost three times as much, and a
decision makes dozens of these calls.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

_ASK = """
def call({parameters}):
    _live = {asker}._live.get({name!r})
    if _live is None:
        _live = {asker}._gather({name!r})
    if _live:
        if {asker}._routed:
            return _combine(_spec, _base({parameters}), _heard(_spec, _live, ({parameters},)))
        _answers = ()
        for _function, _voice, _source in _live:
            try:
                _value = _function({parameters})
            except Exception as _error:
                raise _blame(_error, _voice.plugin, {name!r})
            if _value is not None:
                _answers += ((_value, _voice, _source),)
        if _answers:
            return _settle(_spec, _base({parameters}), _answers, ({parameters},))
    return _base({parameters})
"""
_MAKE = """
def call({parameters}):
    return _step(_self, ({parameters}{comma}))
"""


def _compiled(template: str, original: Any, names: Sequence[str], scope: dict[str, Any]) -> Any:
    source = template.format(
        name=original.__name__,
        asker=names[0] if names else "",
        parameters=", ".join(names),
        comma="," * bool(names),
    )
    exec(compile(source, f"<meeplug {original.__name__}>", "exec"), scope)
    scope["_self"] = functools.update_wrapper(scope["call"], original)
    return scope["_self"]


def asker(base: Callable[..., Any], parameters: Sequence[str], **helpers: Any) -> Any:
    scope = {f"_{name}": helper for name, helper in helpers.items()}
    return _compiled(_ASK, base, parameters, scope | {"_base": base})


def maker(function: Callable[..., Any], parameters: Sequence[str], step: type) -> Any:
    make = _compiled(_MAKE, function, parameters, {"_step": step})
    make.__defaults__ = function.__defaults__
    return make
