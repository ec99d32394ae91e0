"""Turn loops. Each is one turn of its loop, for a game's own step to return."""

from collections.abc import Callable, Sequence

from meeplug import Game, Step, Steps, ask


def round_the_table(
    game: Game,
    seats: tuple[str, ...],
    counter: str,
    menu: str,
    prompt: str,
    again: Callable[[tuple[str, ...]], Step],
) -> Steps:
    """One action for the first of these seats whose `counter` is above 0, if any is.

    `again` is the step that calls this. It is given the seats, from the next one on.
    """
    for place, seat in enumerate(seats, 1):
        if game.count(seat, counter) > 0:
            game.start_turn(seat)
            return ask.turn(seat, menu, prompt), again(seats[place:] + seats[:place])
    return None


def in_chosen_order(
    ready: Sequence[str], prompt: str, go: Callable[[str, tuple[str, ...]], Step]
) -> Steps:
    """The first of these seats chooses who goes next. `go` is given that seat, and them all."""
    seats = tuple(ready)
    if len(seats) < 2:
        return [go(seat, seats) for seat in seats]
    return ask.seat(seats[0], prompt, seats, lambda seat: go(seat, seats))


def from_the_lead(game: Game) -> tuple[str, ...]:
    """The seats in order, from a first player who moves on each round."""
    lead = max(game.round - 1, 0) % len(game.seats)
    return game.seats[lead:] + game.seats[:lead]
