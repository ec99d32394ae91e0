"""A turn: go to an area, and call a tide card face down."""

from collections.abc import Iterator
from typing import ClassVar

from meeplug import Action, ActionType, Field, Game, Refusal, Steps, ask, step

from .beach import Tide

HAND = 3


class Comb(ActionType):
    text = "comb {area} with {card}"
    fields: ClassVar = {"area": Field("area"), "card": Field("card", content="tide")}
    menu = "turn"

    def offers(self, game: Game, seat: str) -> Iterator[tuple[tuple[str, ...], str]]:
        for name in dict.fromkeys(card.name for card in game.pile("hand", seat)):
            yield tuple(game.areas), name

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        return Refusal("That card is not in your hand.", rule="Calling")

    def hint(self, game: Game, seat: str, action: Action) -> str:
        return f"tide {game.content(Tide)[action.fields['card']].rise:+}"

    def perform(self, game: Game, seat: str, action: Action) -> None:
        card = next(c for c in game.pile("hand", seat) if c.name == action.fields["card"])
        game.put(card, "called", seat)  # `put` announces nothing, so the log keeps the secret
        game.place(seat, action.fields["area"], by=seat)


@step
def take_turns(game: Game) -> Steps:
    """Going late shows where the others stand, so the lead passes on each round."""
    lead = max(game.round - 1, 0) % len(game.seats)
    return [take_turn(seat) for seat in game.seats[lead:] + game.seats[:lead]]


@step
def take_turn(game: Game, seat: str) -> Steps:
    game.start_turn(seat)
    game.draw(seat, HAND - len(game.pile("hand", seat)))
    return ask.turn(seat, "turn", "Where will you comb, and which tide do you call?")
