"""Steps that wait for a seat: its turn, and the stock prompts inside effects."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar

from .._hooks.board import Board
from .._model.pieces import Card, Figure
from .._model.steps import Step, Steps, as_steps, step
from .actions import Action, ActionType, Field

if TYPE_CHECKING:
    from .._game import Game

Options = tuple[tuple[Action, tuple[Step, ...]], ...]


class ChooseArea(ActionType):
    text = "choose {area}"
    fields: ClassVar = {"area": Field("area")}


class ChooseFigure(ActionType):
    text = "choose {kind} in {area}[ #{nth}]"
    fields: ClassVar = {
        "kind": Field("figure", at="area"),
        "area": Field("area"),
        "nth": Field("nth"),
    }


class ChooseCard(ActionType):
    text = "choose card {card}[ in {area}]"
    fields: ClassVar = {"card": Field("card", at="area"), "area": Field("area")}


class ChooseSeat(ActionType):
    text = "choose seat {seat}"
    fields: ClassVar = {"seat": Field("seat")}


class ChooseNumber(ActionType):
    text = "choose number {number}"
    fields: ClassVar = {"number": Field("number")}


class Yes(ActionType):
    text = "yes"


class No(ActionType):
    text = "no"


class Skip(ActionType):
    text = "skip"


# The loop stops at these two, and leaves them on the stack until the seat has acted.
@step
def waiting_turn(game: Game, seat: str, menu: str, prompt: str) -> Steps:
    return None


@step
def waiting_question(
    game: Game, seat: str, prompt: str, options: Options, always: bool, area: str | None
) -> Steps:
    return None


def turn(seat: str, menu: str, prompt: str = "") -> Step:
    """One action of a seat's turn, from the action types of `menu`. It is always offered."""
    return waiting_turn(seat, menu, prompt or "Your turn.")


def among(
    seat: str,
    prompt: str,
    options: Iterable[tuple[Action, Steps]],
    *,
    optional: bool = False,
    always: bool = False,
    area: str | None = None,
) -> Step:
    """A choice among actions of your own wording, each with the steps that follow from it.

    With no options nothing happens. One option is taken at once, unless `always` is set, as it must
    be if the options depend on hidden cards. `optional` adds `skip`. `area` is the place concerned.
    """
    distinct: dict[Action, tuple[Step, ...]] = {}
    for action, then in options:
        if action not in distinct:
            distinct[action] = as_steps(then)
    if optional and (distinct or always):
        distinct[Skip.make()] = ()
    return waiting_question(seat, prompt, tuple(distinct.items()), always, area)


def area(
    seat: str,
    prompt: str,
    areas: Iterable[str],
    then: Callable[[str], Steps],
    *,
    optional: bool = False,
) -> Step:
    """`choose AREA`. `then` makes the steps for each option now, so a lambda will do."""
    return among(seat, prompt, [(ChooseArea.make(a), then(a)) for a in areas], optional=optional)


def figure(
    game: Board,
    seat: str,
    prompt: str,
    figures: Iterable[Figure],
    then: Callable[[Figure], Steps],
    *,
    optional: bool = False,
) -> Step:
    """`choose KIND in AREA`. Figures that do not differ are offered once."""
    options = [
        (ChooseFigure.make(one.kind, one.area, nth), then(one))
        for one, nth in game.distinct(figures)
    ]
    return among(seat, prompt, options, optional=optional)


def card(
    seat: str,
    prompt: str,
    cards: Iterable[Card],
    then: Callable[[Card], Steps],
    *,
    optional: bool = False,
) -> Step:
    """`choose card NAME`. Unless they all lie on the map, even a single card is offered."""
    cards = list(cards)
    options = [(ChooseCard.make(one.name, one.area or ""), then(one)) for one in cards]
    hidden = any(one.area is None for one in cards)
    return among(seat, prompt, options, optional=optional, always=hidden)


def seat(
    seat: str,
    prompt: str,
    seats: Iterable[str],
    then: Callable[[str], Steps],
    *,
    optional: bool = False,
) -> Step:
    """`choose seat SEAT`."""
    return among(seat, prompt, [(ChooseSeat.make(s), then(s)) for s in seats], optional=optional)


def number(seat: str, prompt: str, numbers: Iterable[int], then: Callable[[int], Steps]) -> Step:
    """`choose number N`, for numbers from 0 to `rules.highest_number`, which is usually 100."""
    return among(seat, prompt, [(ChooseNumber.make(str(n)), then(n)) for n in numbers])


def yes_no(seat: str, prompt: str, yes: Steps, no: Steps = None) -> Step:
    """`yes` or `no`."""
    return among(seat, prompt, [(Yes.make(), yes), (No.make(), no)])
