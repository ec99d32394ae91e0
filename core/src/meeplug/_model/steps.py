"""Steps: what remains to be done, as data that can be copied and saved."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Concatenate, overload

from attrs import define

from .marks import signature_of

if TYPE_CHECKING:
    from .._game import Game


# Copies of a game share their steps, so none may be changed. A frozen one is slow to build.
@define(repr=False)
class Step:
    """A call of a `@step` function, put off until the game reaches it.

    Attributes:
        function: The `@step` function.
        args: Its arguments in order, without the game.
    """

    function: Any
    args: tuple[Any, ...]

    @property
    def name(self) -> str:
        """The function's name. Saves store it, with the plugin's id."""
        return str(self.function.__name__)

    @property
    def arguments(self) -> dict[str, Any]:
        """Its arguments, by name."""
        return dict(zip(self.function.meeplug_parameters, self.args, strict=False))

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(str(getattr(a, 'id', a)) for a in self.args)})"


Steps = Step | Iterable[Step] | None


@overload
def step[**P](function: Callable[Concatenate[Game, P], Steps]) -> Callable[P, Step]: ...
@overload
def step[**P](
    *, aliases: Iterable[str]
) -> Callable[[Callable[Concatenate[Game, P], Steps]], Callable[P, Step]]: ...
def step(function: Any = None, *, aliases: Iterable[str] = ()) -> Any:
    """Mark a function that changes the game.

    Calling the marked function, without `game`, runs nothing: it returns a `Step`. When the game
    reaches that step, the function is run with the game, and returns the steps to run next.

    Args:
        function: A function of `game` and other plain parameters. Its arguments are saved, so they
            are None, booleans, numbers, text, figures, cards, events, effects, actions, steps, or
            tuples of those.
        aliases: Its earlier ids, as `name` or `plugin:name`, so that older saves still open after
            it is renamed or moved.

    Raises:
        TypeError: If it has a parameter such as `*args`.
    """
    if function is None:
        return functools.partial(step, aliases=aliases)
    signature = signature_of(function)
    parameters = list(signature.parameters.values())[1:]
    if any(parameter.kind is not parameter.POSITIONAL_OR_KEYWORD for parameter in parameters):
        raise TypeError(f"step {function.__name__} may have only plain named parameters")
    defaults = tuple(each.default for each in parameters if each.default is not each.empty)
    count, required = len(parameters), len(parameters) - len(defaults)

    def completed(args: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        if required <= len(args) < count and not named:
            return args + defaults[len(args) - required :]
        bound = signature.bind(None, *args, **named)  # slow, but it takes names and finds mistakes
        bound.apply_defaults()
        return bound.args[1:]

    @functools.wraps(function)
    def make(*args: Any, **named: Any) -> Step:
        if named or len(args) != count:
            args = completed(args, named)
        made = object.__new__(Step)  # half the cost of calling the class, and play makes many
        made.function, made.args = make, args
        return made

    vars(make).update(
        meeplug_run=function,
        meeplug_parameters=[each.name for each in parameters],
        meeplug_required=[each.name for each in parameters[:required]],
        meeplug_aliases=(aliases,) if isinstance(aliases, str) else tuple(aliases),
    )
    return make


def as_steps(steps: Steps) -> tuple[Step, ...]:
    """Turn one step, several or None into a tuple."""
    if steps is None:
        return ()
    return (steps,) if isinstance(steps, Step) else tuple(steps)


def values_in(value: Any) -> Iterator[Any]:
    """Yield a step or a tuple, and then all that it holds, however deeply."""
    yield value
    if type(value) in (Step, tuple):
        for item in value.args if type(value) is Step else value:
            yield from values_in(item)


def steps_in(value: Any) -> list[Step]:
    """List the steps among `values_in`."""
    return [item for item in values_in(value) if type(item) is Step]


def replaced(value: Any, change: Callable[[Any], Any]) -> Any:
    """Rebuild a step or a tuple, with `change` applied to each of `values_in`.

    It works from the outside in, and does not look into a value that `change` has replaced.
    """
    if (new := change(value)) is not value:
        return new
    if type(value) is Step:
        return Step(value.function, replaced(value.args, change))
    return tuple([replaced(item, change) for item in value]) if type(value) is tuple else value
