"""What a hook takes as an answer, and how the answers give its value."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal, NoReturn, TypeAlias

from attrs import Factory, field, frozen

from .._model.errors import FAILURES, PluginError, blame
from .._model.names import quoted
from .._model.templates import from_template
from .adjustments import layer
from .answers import RawAnswer

Kind: TypeAlias = Literal["adjust", "contribute", "forbid", "replace", "react", "suppress"]
# Calls the providers in `active_`, and lists their `answers_`. Queries have it written into them.
CALLING = """
    answers_ = []
    for function_, provider_, source_ in active_:
        try:
            if (value_ := function_(ARGS)) is None:
                continue
            if isinstance(value_, single_):
                answers_.append((value_, provider_, source_))
            else:
                for item_ in spec_.answers_in(value_):
                    answers_.append((item_, provider_, source_))
        except FAILURES_ as error_:
            blame_(error_, provider_.culprit.plugin, spec_.name, provider_.culprit.content)
"""


def calling(spec: Spec, template: str, **names: Any) -> Callable[..., Any]:
    """A function of the hook's parameters, from a template that holds `CALLING`."""
    names |= {"single_": () if spec.expects is object else spec.expects, "spec_": spec}
    return from_template(template, spec.parameters, FAILURES_=FAILURES, blame_=blame, **names)


def _caller(spec: Spec) -> Callable[..., list[RawAnswer]]:
    return calling(spec, f"def call(active_, ARGS):{CALLING}    return answers_")


@frozen(eq=False)
class Spec:
    """A hook's specification. `base` is the decorated function, which gives the starting value."""

    name: str
    kind: Kind
    base: Callable[..., Any]
    signature: inspect.Signature
    parameters: tuple[str, ...]
    expects: type
    is_list: bool  # whether the answers are joined, so that none overrules another
    log: Any = None  # a react hook's line, which only the log reads
    # Calls some providers with the hook's arguments, and lists their answers.
    call: Callable[..., list[RawAnswer]] = field(
        init=False, repr=False, default=Factory(_caller, takes_self=True)
    )

    def answers_in(self, value: Any) -> Sequence[Any]:
        """The answers in what a function returned: one, or for a list's hook perhaps several."""
        if isinstance(value, (set, frozenset)):
            raise TypeError("it answered with a set, which has no fixed order; give a list")
        several = isinstance(value, (list, tuple)) or hasattr(value, "__next__")
        answers = tuple(value) if several and self.is_list else (value,)
        for answer in answers:
            if not isinstance(answer, self.expects):
                self.refuse(answer)
        return answers

    def refuse(self, answer: Any) -> NoReturn:
        wanted = "Set, Add, AtLeast, AtMost" if self.kind == "adjust" else self.expects.__name__
        raise TypeError(f"it answered {quoted(answer)}, but this hook takes {wanted} or None")

    def combine(self, value: Any, answers: Sequence[RawAnswer]) -> Any:
        """The hook's value, from its base value and its answers."""
        if not answers:
            return value
        if self.kind == "replace":
            return answers[-1][0]
        if self.kind != "adjust":
            return [*value, *[answer[0] for answer in answers]]
        for change, provider, _ in sorted(answers, key=_layer) if len(answers) > 1 else answers:
            try:
                value = change.apply(value)
            except TypeError as error:
                problem = f"{change!r} does not fit the value {quoted(value)} ({error})"
                raise PluginError(
                    problem, provider.culprit.plugin, self.name, provider.culprit.content
                ) from error
        return value


def _layer(answer: RawAnswer) -> int:
    return layer(answer[0])
