"""One game between bots, and what the lab keeps of it."""

from collections.abc import Callable

from attrs import field, frozen

from meeplug import MeeplugError, Rules, SelectionError

from .._bots import MOST_DECISIONS, typed_bot
from . import blanks
from .about import Card, Edits
from .inputs import Input
from .jobs import Setup
from .watching import Details, Play, Watcher, plays_of


@frozen
class Outcome:
    """How a game ended, or else the `error` that stopped it. Release 0.1 kept no `details`."""

    seed: int
    seats: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    ending: str = ""
    rounds: int = 0
    decisions: int = 0
    digest: str = ""
    plays: tuple[Play, ...] = ()
    error: str = ""
    details: Details = field(factory=Details)
    blanked: tuple[Card, ...] = ()
    edits: Edits = ()
    inputs: tuple[Input, ...] = ()  # the journal keeps these once, and not with each game


def play(setup: Setup, rules: Rules, seed: int, alive: Callable[[], None]) -> Outcome:
    """The game that `meeplug play` gives for this seed. `alive` is called at each decision.

    Raises a `SelectionError` if the selection cannot be measured, which other seeds will not mend.
    """
    blanked = blanks.chosen(setup.blanks, seed)
    try:
        rules = blanks.blanked(rules, blanked) if blanked else rules
        rules = blanks.edited(rules, setup.edits) if setup.edits else rules
        game = rules.new_game(setup.seats, players=setup.players, seed=seed)
        bots = {seat: typed_bot(rules, setup.bots[seat]) for seat in game.seats}
        watcher = Watcher(game, setup.blanks)
        while (decision := game.decision) is not None and game.decisions < MOST_DECISIONS:
            alive()
            watcher.apply(bots[decision.seat].decide(game))
        if game.result is None:
            return Outcome(seed, error=f"the game had not ended after {game.decisions:,} decisions")
        ending = (game.result.winners, game.result.reason, game.round, game.decisions, game.digest)
        return Outcome(seed, game.seats, *ending, plays_of(game), "", watcher.details())
    except MeeplugError as error:
        if isinstance(error, SelectionError) and not setup.edits:
            raise
        # Without its seed, so that games which fail alike are reported together.
        return Outcome(seed, error=str(error).replace(f" (seed {seed})", ""))
    except Exception as error:
        return Outcome(seed, error=f"{type(error).__name__}: {error}")
