"""Choices that several seats make in secret, and that take effect together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._model.steps import Step, Steps, step
from .prompts import waiting_question
from .verbs import engine_of

if TYPE_CHECKING:
    from .._game import Game


def secretly(prompts: Iterable[Step]) -> tuple[Step, ...]:
    """Put these prompts one after another, and hold back what follows from each until the last.

    Until then no view, log or re-deal tells a seat what another has chosen. The chosen steps then
    run in the order of the prompts.
    """
    given = tuple(prompts)
    if not all(type(each) is Step and each.function is waiting_question for each in given):
        raise TypeError("secretly takes a list of prompts, such as those of ask.number or ask.card")
    given = tuple([each for each in given if each.args[2]])
    asked = [
        waiting_question(seat, text, tuple([(a, (seal(then),)) for a, then in options]), True, area)
        for seat, text, options, _, area in (each.args for each in given)
    ]
    return (*asked, unseal(given, ()))


@step
def seal(game: Game, chosen: tuple[Step, ...]) -> None:
    stack = engine_of(game).state.stack
    place = max(n for n, pending in enumerate(stack) if pending.function is unseal)
    prompts, earlier = stack[place].args
    stack[place] = unseal(prompts, (*earlier, chosen))


@step
def unseal(game: Game, prompts: tuple[Step, ...], chosen: tuple[tuple[Step, ...], ...]) -> Steps:
    return [pending for steps in chosen for pending in steps]
