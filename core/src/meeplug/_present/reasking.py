"""Other seats' prompts in a re-dealt game, whose words and options could give secrets away."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._engine.cards import visible
from .._engine.prompts import Options, waiting_question
from .._engine.verbs import engine_of
from .._model.pieces import Card
from .._model.steps import Step, replaced, values_in

if TYPE_CHECKING:
    from .._game import Game


def reasked(game: Game, pending: Any, viewer: str | None) -> Any:
    """Some steps, with each prompt that is not the viewer's put afresh, in plain words."""

    def reask(value: Any) -> Any:
        if type(value) is not Step or value.function is not waiting_question:
            return value
        seat, _, options, *rest = value.args
        if seat == viewer:
            return value
        options = _over_all_cards(game, seat, reasked(game, options, viewer), viewer)
        return Step(waiting_question, (seat, "Make your choice.", options, *rest))

    return replaced(pending, reask)


def _over_all_cards(game: Game, seat: str, options: Options, viewer: str | None) -> Options:
    """Equal cards share one option, so the true options tell how many cards are alike.

    In their place, each card that the seat can see in that pile gets the first one's options.
    """
    named = [
        next((c for c in values_in(steps) if type(c) is Card and c.name in a.fields.values()), None)
        for a, steps in options
    ]
    for key, pile in engine_of(game).state.piles.items() if any(named) else ():
        seen = [card for card in pile if seat in card.seen_by or visible(game, *key, seat)]
        first = next((card for card in named if card in seen), None)
        if first is None or visible(game, *key, viewer):
            continue
        pairs = list(zip(options, named, strict=True))
        fresh = [_about(option, first, new) for new in seen for option, c in pairs if c == first]
        distinct: dict[Any, Any] = {}
        for action, steps in (*fresh, *(option for option, card in pairs if card not in seen)):
            distinct.setdefault(action, steps)
        return tuple(distinct.items())
    return options


def _about(option: Any, old: Card, new: Card) -> Any:
    (action, steps), swap = option, {old: new, new: old}
    values = [
        new.name if action.type.fields[name].type == "card" and text == old.name else text
        for name, text in action.fields.items()
    ]
    return action.type.make(*values), replaced(
        steps, lambda v: swap.get(v, v) if type(v) is Card else v
    )
