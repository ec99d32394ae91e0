"""Dial counters, turning the dials, and upgrades."""

from meeplug import Board, Card, Game, Step, Steps, ask, resolve, step

from . import hooks
from .content import Dial


@step
def earn_counter(game: Game, seat: str, area: str) -> None:
    """A step that gives a seat a dial counter, unless it has earned one there in this phase."""
    for event in reversed(game.events()):
        if event.name == "phase_started":
            break
        if (event.name, event.what, event.seat, event.area) == ("scored", "counters", seat, area):
            return
    game.score(seat, 1, "counters", area=area)


def on_victory(game: Board, seat: str) -> bool:
    dial = game.content(Dial).get(seat)
    return dial is not None and any(s.victory for s in dial.steps[: game.count(seat, "dial") + 1])


@step
def turn_dials(game: Game) -> Steps:
    turns = {seat: hooks.dial_steps(game, seat) for seat in game.seats}
    rewards: list[Step] = []
    for seat, steps in turns.items():
        game.set_count(seat, "counters", 0)
        rewards += advance_dial(game, seat, steps)
    return rewards


def advance_dial(game: Game, seat: str, steps: int) -> list[Step]:
    """Turn a seat's dial so many steps on, and return the rewards that it passes."""
    dial, now, rewards = game.content(Dial).get(seat), game.count(seat, "dial"), list[Step]()
    for place in range(now + 1, min(now + steps + 1, len(dial.steps) if dial else 0)):
        if dial is None or game.intercepted(hooks.dial_advanced, seat=seat, amount=place):
            break
        game.set_count(seat, "dial", place)
        game.emit(hooks.dial_advanced, seat=seat, amount=place)
        rewards += resolve(dial.steps[place].reward, game.sheet(seat))
    return rewards


@step
def choose_upgrade(game: Game, seat: str) -> Steps:
    return ask.card(seat, "Choose an upgrade.", game.pile("upgrades", seat), gain_upgrade)


@step
def gain_upgrade(game: Game, card: Card) -> Steps:
    gained = game.play(card, slot=0, by=card.owner)
    return None if gained is None else resolve(game.entry(gained).effects, gained)
