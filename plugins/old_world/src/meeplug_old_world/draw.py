"""The draw phase."""

from meeplug import Game, Steps, step
from meeplug.kit import discard_cards

from . import hooks
from .content import Power


@step
def draw_phase(game: Game, seat: str) -> None:
    game.draw(seat, hooks.cards_to_draw(game, seat))
    game.set_count(seat, "power", max(hooks.power_points(game, seat), 0))


@step
def fill_hand(game: Game, seat: str) -> Steps:
    if discards := game.content(Power)[seat].discards:
        return [discard_cards(seat, discards, True), draw_up(seat)]
    return draw_up(seat) if hooks.hand_fill(game, seat) else None


@step
def draw_up(game: Game, seat: str) -> None:
    game.draw(seat, hooks.hand_fill(game, seat) - len(game.pile("hand", seat)))
