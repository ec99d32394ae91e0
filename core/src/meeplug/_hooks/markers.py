"""`hookspec` and `hookimpl`. A specification is also the typed function that asks its hook."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any, TypeVar, cast, overload

import pluggy

from .._model.pieces import Event
from .._model.steps import Step
from .adjustments import Adjustment
from .answers import Refusal
from .dispatch import query_function
from .spec import Kind, Spec

F = TypeVar("F", bound=Callable[..., Any])
PROJECT = "meeplug"
_mark_spec = pluggy.HookspecMarker(PROJECT)
_mark_impl = pluggy.HookimplMarker(PROJECT)


@overload
def hookimpl(function: F, /) -> F: ...
@overload
def hookimpl(
    *,
    rule: str = "",
    specname: str | None = None,
    optionalhook: bool = False,
    wrapper: bool = False,
    tryfirst: bool = False,
    trylast: bool = False,
    hookwrapper: bool = False,
) -> Callable[[F], F]: ...
def hookimpl(
    function: Any = None,
    /,
    *,
    rule: str = "",
    specname: str | None = None,
    optionalhook: bool = False,
    wrapper: bool = False,
    tryfirst: bool = False,
    trylast: bool = False,
    hookwrapper: bool = False,
) -> Any:
    """Mark a function or method as an answer to the hook of the same name.

    `rule` names its answers in explanations. The other options are pluggy's. Its older kind of
    wrapper, `hookwrapper`, is refused at load with advice on how to write a `wrapper`.
    """

    def mark(target: Any) -> Any:
        inner: Any = target.__func__ if isinstance(target, (staticmethod, classmethod)) else target
        _note_written(inner, specname)
        inner.meeplug_rule = rule
        _mark_impl(inner, hookwrapper, optionalhook, tryfirst, trylast, specname, wrapper)
        return target

    return mark if function is None else mark(function)


def _note_written(function: Any, specname: str | None) -> None:
    earlier = vars(function).get("meeplug_impl")
    if earlier and earlier.get("specname") != specname and not hasattr(function, "__wrapped__"):
        raise TypeError(f"{function.__name__} is marked for two hooks; give each its own function")
    original = inspect.unwrap(function)
    if spec := getattr(original, "__globals__", {}).get("__spec__"):
        vars(spec).setdefault("meeplug_written", set()).add(original.__code__)


def written_in(module: str) -> set[CodeType]:
    """The code of each function in a module that `hookimpl` has marked, even if it is now lost."""
    # Kept on the module's spec, which a reload replaces.
    spec = getattr(sys.modules.get(module), "__spec__", None)
    return getattr(spec, "meeplug_written", set())


def declare(kind: Kind, answers: type, log: Any = None) -> Callable[[F], F]:
    """A decorator that declares a hook whose answers are of the class `answers`."""

    def decorate(function: F) -> F:
        name, signature = function.__name__, inspect.signature(function)
        parameters = tuple(signature.parameters)
        if parameters[:1] not in (("game",), ("rules",)):
            raise TypeError(f"the first parameter of hook {name} must be game or rules")
        for parameter in signature.parameters.values():
            plain = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
            if not plain or parameter.default is not parameter.empty:
                raise TypeError(f"hook {name} takes plain parameters, without defaults")
        if kind == "react" and parameters != ("game", "event"):
            raise TypeError(f"react hook {name} must take (game, event)")

        def misused(game: Any, event: Event) -> None:
            raise TypeError(f"announce an event with game.emit({name}, ...)")

        is_list = kind not in ("adjust", "replace")
        spec = Spec(name, kind, function, signature, parameters, answers, is_list, log)
        hook = misused if kind == "react" else query_function(spec)
        functools.update_wrapper(hook, _mark_spec(function))
        vars(hook)["meeplug_hook"] = spec
        return cast(F, hook)

    return decorate


class hookspec:  # noqa: N801 - a namespace of decorators
    """Declares a hook and how its answers combine. The body gives the value before any answer."""

    @staticmethod
    def adjust(function: F) -> F:
        """A value that `Set`, `Add`, `AtLeast` and `AtMost` change, in that order."""
        return declare("adjust", Adjustment)(function)

    @staticmethod
    def contribute(function: F) -> F:
        """A list to which each answer adds an item, or a list of them."""
        return declare("contribute", object)(function)

    @staticmethod
    def forbid(function: F) -> F:
        """A list of `Refusal`s. One is enough."""
        return declare("forbid", Refusal)(function)

    @staticmethod
    def replace(function: F) -> F:
        """A value for which the last answer stands in."""
        return declare("replace", object)(function)

    @staticmethod
    def react(log: str | Callable[[Event], str] = "") -> Callable[[F], F]:
        """An event, for `game.emit`, answered with steps. It takes `(game, event)`.

        `log` is its line in the log, with the event's fields in braces, or a function that picks
        such a line for an event. An event without one is not logged.
        """
        if getattr(log, "__code__", None) and "game" in inspect.signature(log).parameters:  # type: ignore[arg-type]
            raise TypeError("write @hookspec.react(), with parentheses")
        return declare("react", Step, log)
