"""What a hook takes as an answer, and how the answers give its value."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal, NoReturn, TypeAlias

from attrs import frozen

from .._model.errors import PluginError
from .._model.names import quoted
from .adjustments import layer
from .answers import RawAnswer

Kind: TypeAlias = Literal["adjust", "contribute", "forbid", "replace", "react", "suppress"]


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
