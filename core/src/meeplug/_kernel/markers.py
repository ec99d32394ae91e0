"""`hookspec` and `hookimpl`. A specification is also the typed function that asks its hook."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

import pluggy

from .answers import Adjustment, Refusal
from .dispatch import Spec, combine, heard
from .errors import PluginError
from .names import quoted
from .steps import Step

if TYPE_CHECKING:
    from .pieces import Event

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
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
) -> Callable[[F], F]: ...
def hookimpl(
    function: Any = None,
    /,
    *,
    rule: str = "",
    specname: str | None = None,
    optionalhook: bool = False,
    wrapper: bool = False,
) -> Any:
    """Mark a function, or an effect's method, as an answer to the hook of the same name.

    `rule` names its answers in explanations. The other options are pluggy's.
    """

    def mark(target: Any) -> Any:
        target.meeplug_rule = rule
        return _mark_impl(target, specname=specname, optionalhook=optionalhook, wrapper=wrapper)

    return mark if function is None else mark(function)


def _declared(function: F, call: Callable[..., Any], spec: Spec) -> F:
    functools.update_wrapper(call, function)
    vars(call)["meeplug_hook"] = spec
    return cast(F, _mark_spec(call))


def _spec(function: Callable[..., Any], kind: str, expects: type, log: Any = None) -> Spec:
    signature = inspect.signature(function)
    if next(iter(signature.parameters), None) not in ("game", "rules"):
        raise TypeError(f"the first parameter of hook {function.__name__} must be game or rules")
    for parameter in signature.parameters.values():
        plain = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        if not plain or parameter.default is not parameter.empty:
            raise TypeError(f"hook {function.__name__} takes plain parameters, without defaults")
    names = tuple(signature.parameters)
    return Spec(function.__name__, kind, function, signature, names, expects, log)


def _question(function: F, kind: str, expects: type) -> F:
    spec = _spec(function, kind, expects)
    name = spec.name

    def call(*args: Any, **kwargs: Any) -> Any:
        if kwargs:
            args = spec.signature.bind(*args, **kwargs).args
        live = args[0]._live.get(name)
        if live is None:
            live = args[0]._gather(name)
        if live and (answers := heard(spec, live, args)):
            return combine(spec, function(*args), answers)
        return function(*args)

    return _declared(function, call, spec)


def expecting(kind: type, hook: Callable[..., T], *args: Any) -> T:
    """Ask a hook whose answers must be of one class, and name the plugin whose answer is not."""
    value = hook(*args)
    if value is None or isinstance(value, kind):
        return value
    spec: Spec = vars(hook)["meeplug_hook"]
    takes_lists = str(spec.signature.return_annotation).startswith("list")

    def fits(given: Any) -> bool:
        items = given if takes_lists and isinstance(given, (list, tuple)) else [given]
        return all(isinstance(item, kind) for item in items)

    if not fits(value):
        for answer, voice, _ in heard(spec, args[0]._gather(spec.name), args):
            if not fits(answer):
                problem = f"it answered {quoted(answer)}, but this hook takes {kind.__name__}"
                raise PluginError(problem, voice.plugin, spec.name)
    return value


def suppress_spec(function: F) -> F:
    return _question(function, "suppress", str)


class hookspec:  # noqa: N801 - a namespace of decorators
    """Declares a hook and how its answers combine. The body gives the value before any answer."""

    @staticmethod
    def adjust(function: F) -> F:
        """A value that `Set`, `Add`, `AtLeast` and `AtMost` change, in that order."""
        return _question(function, "adjust", Adjustment)

    @staticmethod
    def contribute(function: F) -> F:
        """A list to which each answer adds an item, or a list of them."""
        return _question(function, "contribute", object)

    @staticmethod
    def forbid(function: F) -> F:
        """A list of `Refusal`s. One is enough."""
        return _question(function, "forbid", Refusal)

    @staticmethod
    def replace(function: F) -> F:
        """A value for which the last answer stands in."""
        return _question(function, "replace", object)

    @staticmethod
    def react(log: str | Callable[[Event], str] = "") -> Callable[[F], F]:
        """An event, for `game.emit`, answered with steps. It takes `(game, event)`.

        `log` is its line in the log, with the event's fields in braces, or a function that picks
        such a line for an event. An event without one is not logged.
        """
        if getattr(log, "__code__", None) and "game" in inspect.signature(log).parameters:  # type: ignore[arg-type]
            raise TypeError("write @hookspec.react(), with parentheses")

        def declare(function: F) -> F:
            spec = _spec(function, "react", Step, log)
            if spec.parameters != ("game", "event"):
                raise TypeError(f"react hook {spec.name} must take (game, event)")

            def call(game: Any, event: Event) -> None:
                raise TypeError(f"announce an event with game.emit({spec.name}, ...)")

            return _declared(function, call, spec)

        return declare
