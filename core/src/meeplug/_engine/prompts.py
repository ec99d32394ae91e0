"""The steps that wait for a seat: its turn, and the prompts inside effects.

A rule that asks never resumes. The steps for every option are made as it asks, and wait on the
stack with the question; the answer picks which of them run. That is why a game can be saved there.

`meeplug.ask` exports the functions here. In each, `seat` is who chooses and `prompt` is what they
are asked. `then` makes the steps for one option, and is not kept, so a lambda will do. `optional`
adds the action `skip`.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from .._hooks.board import Board
from .._model.pieces import Card, Figure, Source
from .._model.state import ALL, State
from .._model.steps import Step, Steps, as_steps, replaced, step, values_in
from .actions import Action, ActionType, Field

if TYPE_CHECKING:
    from .._game import Game

Options = tuple[tuple[Action, tuple[Step, ...]], ...]  # each action, with the steps that follow it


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


@step
def waiting_turn(game: Game, seat: str, menu: str, prompt: str) -> Steps:
    """Wait for one action of a turn. The loop stops at this step, and never runs it."""


@step
def waiting_question(
    game: Game, seat: str, prompt: str, options: Options, always: bool, area: str | None
) -> Steps:
    """Wait for the answer to a prompt. The loop stops at this step, and never runs it."""


class Question(NamedTuple):
    """The arguments of a `waiting_question`, by name. They are as for `among`."""

    seat: str
    prompt: str
    options: Options
    always: bool
    area: str | None

    def step(self, **changes: Any) -> Step:
        """Return the step that waits for this question, with some fields changed."""
        return waiting_question(*self._replace(**changes))


def question_in(value: Any) -> Question | None:
    """Return the question that a step waits for, or None if `value` is anything else."""
    is_question = type(value) is Step and value.function is waiting_question
    return Question(*value.args) if is_question else None


def turn(seat: str, menu: str, prompt: str = "") -> Step:
    """Ask for one action of a seat's turn, from the action types of `menu`."""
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
    """Ask for a choice among actions of your own wording.

    With no options nothing happens, and a single option is taken at once.

    Args:
        seat: Who chooses.
        prompt: What they are asked.
        options: Each action, with the steps that follow from it.
        optional: Adds the action `skip`.
        always: Asks even if there is one option. Set it if the options depend on hidden cards.
        area: The place concerned, if any.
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
    """Ask for one of some areas, by the action `choose AREA`."""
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
    """Ask for one of some figures, by `choose KIND in AREA`. Those alike are offered once."""
    distinct = game.distinct(figures)
    options = [(ChooseFigure.make(one.kind, one.area, nth), then(one)) for one, nth in distinct]
    return among(seat, prompt, options, optional=optional)


def card(
    seat: str,
    prompt: str,
    cards: Iterable[Card],
    then: Callable[[Card], Steps],
    *,
    optional: bool = False,
) -> Step:
    """Ask for one of some cards, by `choose card NAME`.

    Unless they all lie on the map, even a single card is offered, so that a hand stays secret.
    """
    cards = list(cards)
    options = [(ChooseCard.make(one.name, one.area or ""), then(one)) for one in cards]
    is_hidden = any(one.area is None for one in cards)
    return among(seat, prompt, options, optional=optional, always=is_hidden)


def seat(
    seat: str,
    prompt: str,
    seats: Iterable[str],
    then: Callable[[str], Steps],
    *,
    optional: bool = False,
) -> Step:
    """Ask for one of some seats, by `choose seat SEAT`."""
    return among(seat, prompt, [(ChooseSeat.make(s), then(s)) for s in seats], optional=optional)


def number(seat: str, prompt: str, numbers: Iterable[int], then: Callable[[int], Steps]) -> Step:
    """Ask for one of some numbers from 0 to `rules.highest_number`, by `choose number N`."""
    return among(seat, prompt, [(ChooseNumber.make(str(n)), then(n)) for n in numbers])


def yes_no(seat: str, prompt: str, yes: Steps, no: Steps = None) -> Step:
    """Ask for `yes` or `no`, and run the steps of that name."""
    return among(seat, prompt, [(Yes.make(), yes), (No.make(), no)])


def secretly(prompts: Iterable[Step]) -> tuple[Step, ...]:
    """Put some prompts or turns in order, and hold back what follows from each until the last.

    Until then no view, log or re-deal tells a seat what another has chosen. The chosen steps then
    run in the order of the prompts. Of a turn, the others learn only its price and what its action
    does in public. Each decision still has one seat, as clients expect.

    Raises:
        TypeError: If a step is neither a prompt, such as `ask.number` gives, nor an `ask.turn`.
    """
    asked, kept = list[Step](), []
    for prompt in prompts:
        if type(prompt) is Step and prompt.function is waiting_turn:
            asked += prompt, seal(())  # `decide` puts the chosen action into that
            kept.append(prompt)
        elif (question := question_in(prompt)) is None:
            raise TypeError("secretly takes a list of prompts, such as those of ask.number")
        elif question.options:
            sealed = tuple([(action, (seal(then),)) for action, then in question.options])
            asked.append(question.step(options=sealed, always=True))
            kept.append(prompt)
    return (*asked, unseal(tuple(kept), ()))


@step
def seal(game: Game, chosen: tuple[Step, ...]) -> None:
    """Put one seat's secret choice into the `unseal` that waits below it on the stack."""
    stack = game._state.stack
    place = max(n for n, pending in enumerate(stack) if pending.function is unseal)
    prompts, earlier = stack[place].args
    stack[place] = unseal(prompts, (*earlier, chosen))


@step
def unseal(game: Game, prompts: tuple[Step, ...], chosen: tuple[tuple[Step, ...], ...]) -> Steps:
    """Run what each seat has chosen in secret. The `prompts` are kept for a re-deal to guess by."""
    return [pending for steps in chosen for pending in steps]


def refresh_prompt(before: State, state: State) -> None:
    """After an edit, drop each option whose piece has gone, unless a like one can stand in."""
    if not state.stack or (question := question_in(state.stack[-1])) is None:
        return
    was_at = {piece.id: place for place, piece in _pieces(before)}
    is_at = {piece.id: place for place, piece in _pieces(state)}
    offered = {p.id for option in question.options if (p := piece_named_by(*option))}
    kept = []
    for action, steps in question.options:
        piece = piece_named_by(action, steps)
        if piece and was_at.get(piece.id, ALL) != is_at.get(piece.id, ALL):
            wanted = (was_at.get(piece.id, ALL), piece.name, piece.owner)
            alike = [p for place, p in _pieces(state) if (place, p.name, p.owner) == wanted]
            if (other := next((p for p in alike if p.id not in offered), None)) is None:
                continue
            offered.add(other.id)
            steps = _swapped(steps, piece, other)
        if _has_tokens(state, action, question.area) >= _has_tokens(before, action, question.area):
            kept.append((action, steps))
    state.stack[-1:] = [question.step(options=tuple(kept))] if kept else []


def piece_named_by(action: Action, steps: tuple[Step, ...]) -> Source | None:
    """Return the figure or card among an option's steps that its action names, if any."""
    pieces = [value for value in values_in(steps) if isinstance(value, (Figure, Card))]
    return next((piece for piece in pieces if piece.name in action.fields.values()), None)


def _pieces(state: State) -> list[tuple[Any, Source]]:
    """List every figure and card, each with its area or pile."""
    places: list[Any] = [*state.figures.items(), *state.cards.items(), *state.piles.items()]
    return [(place, piece) for place, pieces in places for piece in pieces]


def _swapped(steps: tuple[Step, ...], old: Source, new: Source) -> Any:
    return replaced(steps, lambda v: new if type(v) is type(old) and v.id == old.id else v)


def _has_tokens(state: State, action: Action, area: str | None) -> bool:
    """Tell whether each token that an action names lies where the action or the prompt says."""
    return all(
        state.tokens.get((action.fields[name], action.fields.get(field.at, area), ALL))
        for name, field in action.type.fields.items()
        if field.type == "token"
    )
