"""Declaring a hook with `hookspec`, and marking an answer to it with `hookimpl`."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict, Unpack, cast, overload

import pluggy
from attrs import frozen

from .._model.errors import FAILURES, PluginError, blame
from .._model.marks import PROJECT, marks_of, signature_of
from .._model.names import quoted
from .._model.pieces import Event
from .._model.steps import Step
from .answers import Active, Adjustment, RawAnswer, Refusal

type Kind = Literal["adjust", "contribute", "forbid", "replace", "react", "suppress"]
type Arguments = tuple[Any, ...]  # of a hook, in order; the first is the game or the rules
_ADJUSTMENTS = "Set, Add, Multiply, Transform, AtLeast, AtMost"


@frozen(eq=False)
class Spec:
    """What `@hookspec` has declared.

    Attributes:
        name: The hook's name.
        kind: How its answers combine.
        base: The decorated function, whose body gives the value before any answer.
        parameters: The names of its parameters.
        expects: The class that each answer must have.
        log: For an event, its line in the log, or a function that picks one.
    """

    name: str
    kind: Kind
    base: Callable[..., Any]
    parameters: tuple[str, ...]
    expects: type
    log: Any = None

    @property
    def is_list(self) -> bool:
        """Whether the answers are joined, so that none overrules another."""
        return self.kind not in ("adjust", "replace")

    def call(self, active: Sequence[Active], args: Arguments) -> list[RawAnswer]:
        """Call each provider, and list its answers. This is the only place that calls a rule."""
        answers = []
        for function, provider, source in active:
            try:
                if (value := function(*args)) is None:
                    continue
                if isinstance(value, self.expects) and self.expects is not object:  # as most are
                    answers.append((value, provider, source))
                else:
                    for item in self.answers_in(value):
                        answers.append((item, provider, source))
            except FAILURES as error:
                blame(error, self.name, *provider.culprit)
        return answers

    def answers_in(self, value: Any) -> Sequence[Any]:
        """Check what a rule returned, and return the answers in it. A list's hook takes several."""
        if isinstance(value, (set, frozenset)):
            raise TypeError("it answered with a set, which has no fixed order; give a list")
        several = isinstance(value, (list, tuple)) or hasattr(value, "__next__")
        answers = tuple(value) if several and self.is_list else (value,)
        for answer in answers:
            self.check(answer)
        return answers

    def check(self, answer: Any) -> None:
        """Raise `TypeError` unless an answer is of the class that the hook expects."""
        if not isinstance(answer, self.expects):
            wanted = _ADJUSTMENTS if self.kind == "adjust" else self.expects.__name__
            raise TypeError(f"it answered {quoted(answer)}, but this hook takes {wanted} or None")

    def combine(self, value: Any, answers: Sequence[RawAnswer]) -> Any:
        """Return the hook's value, from its base value and the answers that count."""
        if not answers:
            return value
        if self.kind == "replace":
            last, _, _ = answers[-1]
            return last
        if self.kind != "adjust":
            return [*value, *[item for item, _, _ in answers]]
        for change, provider, _ in sorted(answers, key=_layer) if len(answers) > 1 else answers:
            try:
                value = change.apply(value)
            except FAILURES as error:  # a `Transform` runs a plugin's code
                problem = f"{change!r} does not fit the value {quoted(value)} ({error})"
                plugin, content = provider.culprit
                raise PluginError(problem, plugin, self.name, content) from error
        return value


def _layer(answer: RawAnswer) -> Any:
    change, _, _ = answer
    return change.layer


def declare[F: Callable[..., Any]](kind: Kind, answers: type, log: Any = None) -> Callable[[F], F]:
    """Make a decorator that declares a hook of some kind, whose answers are of class `answers`."""

    def decorate(function: F) -> F:
        name, parameters = function.__name__, signature_of(function).parameters
        if tuple(parameters)[:1] not in (("game",), ("rules",)):
            raise TypeError(f"the first parameter of hook {name} must be game or rules")
        for each in parameters.values():
            if each.kind is not each.POSITIONAL_OR_KEYWORD or each.default is not each.empty:
                raise TypeError(f"hook {name} takes plain parameters, without defaults")
        if kind == "react" and tuple(parameters) != ("game", "event"):
            raise TypeError(f"react hook {name} must take (game, event)")
        spec = Spec(name, kind, function, tuple(parameters), answers, log)
        hook = functools.update_wrapper(_function_that_asks(spec), _mark_spec(function))
        vars(hook)["meeplug_hook"] = spec
        return cast(F, hook)

    return decorate


def _function_that_asks(spec: Spec) -> Callable[..., Any]:
    """Make what a hook's name stands for: calling `move_limit(game, figure)` calls this."""
    name, base, count = spec.name, spec.base, len(spec.parameters)

    def ask(*args: Any, **named: Any) -> Any:
        if named or len(args) != count:
            args = signature_of(base).bind(*args, **named).args
        dispatcher = args[0]._dispatcher
        if name in dispatcher.silent:
            return base(*args)  # nothing in play answers it, as is true of most calls
        if dispatcher.observer is not None:
            return dispatcher.observer.ask(spec, args)
        answers = dispatcher.answers(name, args)
        return spec.combine(base(*args), answers) if answers else base(*args)

    def refuse(game: Any, event: Event) -> None:
        raise TypeError(f"announce an event with game.emit({name}, ...)")

    return refuse if spec.kind == "react" else ask


class hookspec:  # noqa: N801 - a namespace of decorators
    """The decorators that declare a hook. Each says how the hook's answers combine.

    The decorated function's first parameter is `game` or `rules`, and its body gives the value
    before any answer. Calling it asks the hook, and returns the combined value.
    """

    @staticmethod
    def adjust[F: Callable[..., Any]](function: F) -> F:
        """Declare a value that each `Adjustment`, such as `Add(1)`, changes."""
        return declare("adjust", Adjustment)(function)

    @staticmethod
    def contribute[F: Callable[..., Any]](function: F) -> F:
        """Declare a list to which each answer adds an item, or a list of them."""
        return declare("contribute", object)(function)

    @staticmethod
    def forbid[F: Callable[..., Any]](function: F) -> F:
        """Declare a list of `Refusal`s, of which one is enough."""
        return declare("forbid", Refusal)(function)

    @staticmethod
    def replace[F: Callable[..., Any]](function: F) -> F:
        """Declare a value for which the last answer stands in."""
        return declare("replace", object)(function)

    @staticmethod
    def react[F: Callable[..., Any]](log: str | Callable[[Event], str] = "") -> Callable[[F], F]:
        """Declare an event, which `game.emit` announces and rules answer with steps.

        Args:
            log: Its line in the log, with the event's fields in braces; or a function that picks
                such a line for an event. An event without one is not logged.

        Returns:
            A decorator for a function of `(game, event)`.
        """
        if callable(log) and "game" in signature_of(log).parameters:
            raise TypeError("write @hookspec.react(), with parentheses")
        return declare("react", Step, log)


_mark_spec = pluggy.HookspecMarker(PROJECT)
mark_for_pluggy = pluggy.HookimplMarker(PROJECT)


class PluggyOptions(TypedDict, total=False):
    """The options of pluggy's own marker."""

    specname: str | None
    optionalhook: bool
    wrapper: bool
    hookwrapper: bool
    tryfirst: bool
    trylast: bool


@overload
def hookimpl[F: Callable[..., Any]](function: F, /) -> F: ...
@overload
def hookimpl[F: Callable[..., Any]](
    *, rule: str = "", **options: Unpack[PluggyOptions]
) -> Callable[[F], F]: ...
def hookimpl(function: Any = None, /, *, rule: str = "", **options: Unpack[PluggyOptions]) -> Any:
    """Mark a function, or a method of an effect, as an answer to the hook of the same name.

    Args:
        function: It takes any of the hook's parameters, and returns None if it has nothing to say.
        rule: The name that explanations give its answers.
        **options: pluggy's own: `specname` names the hook if the function has another name;
            `optionalhook` lets the hook's plugin be absent; `tryfirst` and `trylast` overrule the
            order; and `wrapper` is given the other answers. `hookwrapper` is refused at load.

    Raises:
        TypeError: If the function is marked for another hook already.
    """
    if function is None:
        return functools.partial(hookimpl, rule=rule, **options)
    inner: Any = getattr(function, "__func__", function)  # within a static or class method
    earlier = None if hasattr(inner, "__wrapped__") else marks_of(inner)
    if earlier and earlier.specname != options.get("specname"):
        raise TypeError(f"{inner.__name__} is marked for two hooks; give each its own function")
    inner.meeplug_rule = rule
    mark_for_pluggy(inner, **options)
    # The module's spec notes it too, so that we can tell if a later definition hides it.
    original = inspect.unwrap(inner)
    if module_spec := getattr(original, "__globals__", {}).get("__spec__"):
        vars(module_spec).setdefault("meeplug_marked", set()).add(original.__code__)
    return function
