"""Letting a change land after all, once `intercept` has stopped it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import evolve

from .._model.pieces import Event
from .._model.steps import Step, step

if TYPE_CHECKING:
    from .._game import Game


@step
def proceed(game: Game, event: Event, amount: int | None = None) -> None:
    """A step that makes an intercepted change after all.

    Among the substitutes, it offers the change to the rules that have not had their chance at it.
    Anywhere else, as when the change was kept for a later round, no rule can intercept it.

    As the first of the substitutes, it takes effect at once. After another step or a prompt, the
    verb has already told its caller that nothing happened, so whatever that rule does only if the
    verb succeeds is not done. To delay all of a step, use `replace_step`.

    Args:
        event: What `intercept` was given. Unless this is the first step, it must be about a figure,
            tokens or a counter; for any other, wrap its step with `replace_step`.
        amount: How much to do, if not all of it.
    """
    game._is_proceeding = True
    try:
        _call_verb(game, event, event.amount if amount is None else amount)
    finally:
        game._is_proceeding = False


def passed_on(first: Step, event: Event, amounts: tuple[float, float] | None) -> Event | None:
    """Return what is left of a change, if a step does no more than pass it on within `amounts`."""
    if first.function is not proceed or first.args[0] != event:
        return None
    if (amount := first.args[1]) in (None, event.amount):
        return event
    if amounts is None or type(amount) is not int:
        return None
    least, most = amounts
    return evolve(event, amount=int(min(max(amount, least), most)))


def _call_verb(game: Game, event: Any, amount: int) -> None:
    who = {"by": event.seat, "cause": event.cause}
    match event.name:
        case "figure_placed":
            game.place(event.figure.kind, event.area, owner=event.owner, **who)
        case "figure_given":
            game.give_figure(event.figure, event.owner, **who)
        case "figure_moved":
            game.move(event.figure, event.area, **who)
        case "figure_removed":
            game.remove(event.figure, holder=event.what, **who)
        case "figure_wounded":
            game.wound(event.figure, amount, actor=event.actor, **who)
        case "tokens_placed":
            game.add_tokens(event.what, event.area, amount, owner=event.owner, **who)
        case "tokens_removed":
            game.remove_tokens(event.what, event.area, amount, owner=event.owner, **who)
        case "tokens_moved":
            game.move_tokens(event.what, event.origin, event.area, amount, owner=event.owner, **who)
        case "scored":
            game.score(event.seat, amount, event.what, area=event.area, cause=event.cause)
        case _:
            raise ValueError(f"proceed cannot redo '{event.name}', only a figure, token or score")
