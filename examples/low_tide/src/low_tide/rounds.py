"""The order of play, from the deal to the fullest bucket."""

from meeplug import Game, Phase, Set, hookimpl, step

from .beach import Tide
from .combing import take_turns
from .sea import turn_tide, wash_up


@step
def deal(game: Game, seat: str) -> None:
    game.create_cards(game.content(Tide).values(), "deck", seat)
    game.shuffle("deck", seat)


@step
def weigh_buckets(game: Game) -> None:
    if game.round >= game.rules.options["rounds"]:
        buckets = {seat: game.count(seat, "bucket") for seat in game.seats}
        fullest = [seat for seat in buckets if buckets[seat] == max(buckets.values())]
        game.finish(fullest, "the fullest bucket wins")


@hookimpl
def phases() -> list[Phase]:
    return [
        Phase("setup.decks", deal),
        Phase("wash-up", wash_up),
        Phase("combing", take_turns, title="Combing"),
        Phase("tide", turn_tide, title="The tide comes in"),
        Phase("dusk", weigh_buckets),
    ]


@hookimpl
def min_players() -> Set:
    return Set(2)
