"""Setup, and the order of a Round."""

from __future__ import annotations

from meeplug import Game, Phase, Steps, hookimpl, resolve, step

from .activation import creatures_reply
from .clock import advance_clock, end_round
from .content import Equipment, Miniature
from .daylight import burn
from .decks import build_decks, shuffle_decks
from .den import BOARDED, UNEXPLORED, Den
from .exploring import explore
from .hunts import chosen_hunt
from .objectives import check_end
from .searching import CACHE, equip
from .turns import hunters_act, take_turn


@hookimpl
def phases() -> list[Phase]:
    return [
        Phase("setup.decks", build_decks),
        Phase("setup.shuffle", shuffle_decks),
        Phase("setup.den", build_den),
        Phase("setup.objective", set_objective),
        Phase("setup.hunters", enter_den),
        Phase("setup.entrance", explore_entrance),
        Phase("hunters", hunters_act),
        Phase("hunters.turn", take_turn, title="Turn", scheduled=False),
        Phase("hunters.activation", creatures_reply, scheduled=False),
        Phase("round-end", title="End of the Round"),
        Phase("round-end.abilities", end_round),
        Phase("round-end.daylight", burn),
        Phase("round-end.clock", advance_clock),
        Phase("round-end.check", check_end),
    ]


@step
def build_den(game: Game) -> None:
    hunt = chosen_hunt(game.rules)
    doors = hunt.doors()
    game.slot(Den).shut = frozenset([*doors, *[(other, area) for area, other in doors]])
    for name, place in hunt.places().items():
        game.mark_area(name, UNEXPLORED)
        if place.window:
            game.mark_area(name, BOARDED)
        if place.caches:
            game.add_tokens(CACHE, name, place.caches, cause="setup")


@step
def set_objective(game: Game) -> Steps:
    hunt = chosen_hunt(game.rules)
    game.create_cards([hunt], "box")
    card = game.play(game.pile("box")[-1])
    return resolve(hunt.effects, card) if card else None


@step
def enter_den(game: Game, seat: str) -> None:
    game.place(seat, chosen_hunt(game.rules).entrance)
    for item in game.content(Miniature)[seat].equipment:
        game.create_cards([game.content(Equipment)[item]], "box", copies=1)
        equip(game, game.pile("box")[-1], seat, "setup")


@step
def explore_entrance(game: Game) -> Steps:
    return explore(chosen_hunt(game.rules).entrance)
