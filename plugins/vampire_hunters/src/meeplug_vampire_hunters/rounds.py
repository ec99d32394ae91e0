"""Setup, and the order of a Round."""

from meeplug import (
    Board,
    Game,
    Phase,
    Rules,
    Set,
    Steps,
    TokenKind,
    hookimpl,
    resolve,
    run_phase,
    step,
)

from .acting import ACTIONS
from .activation import creatures_reply
from .clock import CLOCK, advance_clock, end_round
from .content import Equipment, Miniature
from .daylight import burn
from .decks import DECKS, build_decks, shuffle_decks
from .den import BOARDED, UNEXPLORED, Den, interned, party
from .exploring import explore
from .extractor import FIRED
from .hunts import current_hunt
from .moving import MOVES
from .objectives import check_end
from .searching import CACHE, equip, item_used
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


@hookimpl(rule="The party")
def teammates(game: Board, seat: str) -> Set | None:
    return Set(hunters) if seat in (hunters := party(game)) else None


@hookimpl
def seating_problems(rules: Rules, seats: tuple[str, ...]) -> str | None:
    return None if rules.content(Miniature).keys() & seats else "a Hunt needs a Hunter"


@step
def start_hunt(game: Game) -> Steps:
    """A step that clears the Den away, and sets up `hunt_played`. Hunters keep their equipment."""
    used = [event.card.id for event in game.events(item_used) if event.card]
    den = game.slot(Den)
    den.night, den.improvised, den.busy = False, False, None
    game.set_map(current_hunt(game).areas())
    done = [card for card in game.cards(None) if card.kind != Equipment.kind or card.id in used]
    for card in [*done, *(card for pile in (*DECKS, "discard") for card in game.pile(pile))]:
        game.put(card, "box")
    for seat in party(game):
        game.set_count(seat, ACTIONS, 0)
        game.set_count(seat, MOVES, 0)
        for token in game.content(TokenKind):
            game.remove_tokens(token, None, game.tokens(token, None, seat), owner=seat)
    game.set_count(None, CLOCK, 0)
    game.set_count(None, FIRED, 0)
    return run_phase("setup")


@step
def build_den(game: Game) -> None:
    hunt = current_hunt(game)
    doors = hunt.doors()
    game.slot(Den).shut = interned(frozenset([*doors, *[(b, a) for a, b in doors]]))
    for name, place in hunt.places().items():
        game.mark_area(name, UNEXPLORED)
        if place.window:
            game.mark_area(name, BOARDED)
        if place.caches:
            game.add_tokens(CACHE, name, place.caches, cause="setup")


@step
def set_objective(game: Game) -> Steps:
    hunt = current_hunt(game)
    game.create_cards([hunt], "box")
    card = game.play(game.pile("box")[-1])
    return resolve(hunt.effects, card) if card else None


@step
def enter_den(game: Game, seat: str) -> None:
    if seat not in party(game):
        return
    game.place(seat, current_hunt(game).entrance)
    for item in game.content(Miniature)[seat].equipment:
        game.create_cards([game.content(Equipment)[item]], "box", copies=1)
        equip(game, game.pile("box")[-1], seat, "setup")


@step
def explore_entrance(game: Game) -> Steps:
    return explore(current_hunt(game).entrance)
