"""Steps: what remains to be done, as data that can be copied and saved."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeAlias, overload

from attrs import define

from .templates import from_template

if TYPE_CHECKING:
    from .._game import Game

P = ParamSpec("P")
# Half the cost of `Step(make, args)`, and play makes a great many.
_MAKE = """def make(ARGS):
    made_ = new_(Step_)
    made_.function, made_.args = make_, (ARGS)
    return made_
"""


# Not frozen only because that triples the cost of making one. Never change it.
@define(repr=False)
class Step:
    """A call of a `@step` `function` with `args`, put off until the game reaches it."""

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


Steps: TypeAlias = Step | Iterable[Step] | None


@overload
def step(function: Callable[Concatenate[Game, P], Steps]) -> Callable[P, Step]: ...
@overload
def step(
    *, aliases: Iterable[str]
) -> Callable[[Callable[Concatenate[Game, P], Steps]], Callable[P, Step]]: ...
def step(function: Any = None, *, aliases: Iterable[str] = ()) -> Any:
    """Turn `function(game, ...)` into a maker of steps, which is called without `game`.

    The function may change the game, and returns the steps to run next. Its arguments are saved,
    so they are None, booleans, numbers, text, figures, cards, events, effects, actions, steps, or
    tuples of those. `aliases` are its earlier ids, as `name` or `plugin:name`, so that older saves
    still open after it is renamed or moved.
    """
    if function is None:
        return functools.partial(step, aliases=aliases)
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())[1:]
    if any(parameter.kind is not parameter.POSITIONAL_OR_KEYWORD for parameter in parameters):
        raise TypeError(f"step {function.__name__} may have only plain named parameters")
    names = [parameter.name for parameter in parameters]
    defaults = tuple([p.default for p in parameters if p.default is not p.empty])
    make = from_template(_MAKE, names, new_=object.__new__, Step_=Step)
    make.__defaults__, make.__globals__["make_"] = defaults or None, make
    functools.update_wrapper(make, function)
    vars(make).update(
        meeplug_run=function,
        meeplug_parameters=names,
        meeplug_required=[p.name for p in parameters if p.default is p.empty],
        meeplug_aliases=(aliases,) if isinstance(aliases, str) else tuple(aliases),
    )
    return make


def as_steps(steps: Steps) -> tuple[Step, ...]:
    if steps is None:
        return ()
    return (steps,) if isinstance(steps, Step) else tuple(steps)


def values_in(value: Any) -> Iterator[Any]:
    """A step or a tuple of them, and all that their arguments hold, however deeply."""
    yield value
    if type(value) in (Step, tuple):
        for item in value.args if type(value) is Step else value:
            yield from values_in(item)


def steps_in(value: Any) -> Iterator[Step]:
    return (item for item in values_in(value) if type(item) is Step)


def replaced(value: Any, change: Callable[[Any], Any]) -> Any:
    """Steps rebuilt with `change` applied to each of `values_in`, from the outside in."""
    if (new := change(value)) is not value:
        return new
    if type(value) is Step:
        return Step(value.function, replaced(value.args, change))
    return tuple([replaced(item, change) for item in value]) if type(value) is tuple else value
