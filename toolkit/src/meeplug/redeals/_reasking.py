"""Other seats' prompts in a re-dealt game, whose words and options could give secrets away."""

from collections.abc import Mapping
from typing import Any

from meeplug import Action, Card, Game
from meeplug._internal import (
    ChooseNumber,
    Options,
    Question,
    Skip,
    question_in,
    replaced,
    seal,
    unseal,
    values_in,
)

from ._hidden_state import has_secrets


def reasked(game: Game, pending: Any, viewer: str | None) -> Any:
    """Some steps, with each prompt that is not the viewer's put afresh, in plain words."""

    def reask(value: Any) -> Any:
        if (question := question_in(value)) is None or question.seat == viewer:
            return value
        inner = reasked(game, question.options, viewer)
        options = _over_all_cards(game, question.seat, inner, viewer)
        is_rivals = not game.shares_secrets(viewer, question.seat)
        if is_rivals and _may_tell(game, question):
            options = ((Skip.make(), (seal(()),) if _is_sealed(question) else ()),)
        elif is_rivals and _is_number(question) and has_secrets(game, question.seat):
            options = options[:1]  # the most that it could bid would tell of its hidden money
        # A lone option would be taken unasked, and the game would no longer wait for that seat.
        always = question.always or (len(options) == 1 and options is not inner)
        return question.step(prompt="Make your choice.", options=options, always=always)

    return replaced(pending, reask)


def _may_tell(game: Game, question: Question) -> bool:
    """Tell whether a prompt's options rest on a secret, and cannot be made again from the deal."""
    fields = [(a.type.fields[n].type, v) for a, _ in question.options for n, v in a.fields.items()]
    is_hiding = any(piece.seat == question.seat for piece in game.hidden.values())
    if is_hiding and any(kind == "area" and value for kind, value in fields):
        return True
    originals = [question]
    if _is_sealed(question):  # which makes it `always`, whatever its author said
        kept = (
            question_in(p) for s in game._state.stack if s.function is unseal for p in s.args[0]
        )
        originals = [each for each in kept if each and each.seat == question.seat]
    return any(q.always for q in originals) and not any(map(_card_named, question.options))


def _is_number(question: Question) -> bool:
    return any(action.type is ChooseNumber for action, _ in question.options)


def _is_sealed(question: Question) -> bool:
    return any(steps and steps[0].function is seal for _, steps in question.options[:1])


def _card_named(option: Any) -> Card | None:
    action, steps = option
    cards = (value for value in values_in(steps) if type(value) is Card)
    return next((card for card in cards if card.name in action.fields.values()), None)


def _over_all_cards(game: Game, seat: str, options: Options, viewer: str | None) -> Options:
    """Equal cards share one option, so the true options tell how many cards are alike.

    In their place, each card that the seat can see in that pile gets the first one's options.
    """
    named = list(map(_card_named, options))
    for key, pile in game._state.piles.items() if any(named) else ():
        seen = [card for card in pile if seat in card.seen_by or game.can_see(seat, *key)]
        first = next((card for card in named if card in seen), None)
        if first is None or game.can_see(viewer, *key):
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
    steps = replaced(steps, lambda v: swap.get(v, v) if type(v) is Card else v)
    return with_cards_renamed(action, {old.name: new.name}), steps


def with_cards_renamed(action: Action, names: Mapping[str, str]) -> Action:
    """Return an action with other cards in its fields, given their new `names` by the old ones."""
    values = [
        names.get(text, text) if action.type.fields[name].type == "card" else text
        for name, text in action.fields.items()
    ]
    return action.type.make(*values)
