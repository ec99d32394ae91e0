"""One game between bots, and what the lab keeps of it."""

from __future__ import annotations

from collections.abc import Callable

from attrs import frozen

from meeplug import Game, MeeplugError, Rules, hooks

from .._bots import MOST_DECISIONS, find_bot
from .jobs import Setup

Play = tuple[str, str, str]  # a card's kind and id, and who played it: a seat, or "" for the game


@frozen
class Outcome:
    """How a game ended, or else the `error` that stopped it."""

    seed: int
    seats: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    ending: str = ""
    rounds: int = 0
    decisions: int = 0
    digest: str = ""
    plays: tuple[Play, ...] = ()
    error: str = ""


def play(setup: Setup, rules: Rules, seed: int, alive: Callable[[], None]) -> Outcome:
    """The game that `meeplug play` gives for this seed. `alive` is called at each decision."""
    try:
        game = rules.new_game(setup.seats, players=setup.players, seed=seed)
        bots = {seat: find_bot(rules, setup.bots[seat]) for seat in game.seats}
        while (decision := game.decision) is not None and game.decisions < MOST_DECISIONS:
            alive()
            game.apply(bots[decision.seat].decide(game))
        if game.result is None:
            return Outcome(seed, error=f"the game had not ended after {game.decisions:,} decisions")
        winners, ending = game.result.winners, game.result.reason
        return Outcome(
            seed, game.seats, winners, ending, game.round, game.decisions, game.digest, _plays(game)
        )
    except MeeplugError as error:
        # Without its seed, so that games which fail alike are reported together.
        return Outcome(seed, error=str(error).replace(f" (seed {seed})", ""))
    except Exception as error:
        return Outcome(seed, error=f"{type(error).__name__}: {error}")


def _plays(game: Game) -> tuple[Play, ...]:
    """Each `card_played` in the log; and once, each card that the game itself only turned up."""
    played, turned_up = [], {}
    for event in game.events(whole_game=True):
        if (card := event.card) is None:
            continue
        if event.name == hooks.card_played.__name__:
            played.append((card, event.seat or event.owner or ""))
        elif event.seat is None and card.owner is None:
            turned_up[card.id] = card
    for card, _ in played:
        turned_up.pop(card.id, None)
    played += [(card, "") for card in turned_up.values()]
    return tuple((card.kind, card.name, seat) for card, seat in played)
