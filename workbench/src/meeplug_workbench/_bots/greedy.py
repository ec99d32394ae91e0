"""One action deep, on the game's own `evaluate`."""

import itertools
from collections.abc import Iterable

from meeplug import Action, Game, PileKind, Random
from meeplug.bots import Lookahead, Situation

from .standing import Standing, standing

SAMPLED = 9  # actions that are tried at random
FOLLOWED_UP = (3, 2, 1)  # and then, in so many batches, those most like the best so far
UNKNOWN = 0.6  # the rank, from 0 to 1, that a value is given until it has been tried
LONG_ROUND = 600  # events: twice those of a crowded round in the shipped games


def choose(turn: Situation) -> str:
    if len(turn.actions) == 1:
        return turn.actions[0]
    deal = turn.sample()
    if escape := way_out(turn, deal):
        return escape
    trials = Trials(deal, turn.seat)
    if len(turn.actions) <= SAMPLED + sum(FOLLOWED_UP):
        trials.add(turn.random.shuffled(turn.actions))
        return trials.best()
    trials.add(spread(turn.actions, SAMPLED, turn.random))
    untried = [action for action in turn.actions if action not in trials.standings]
    # From any place, or ties would always go to the same ones.
    start = turn.random.below(len(untried)) if untried else 0
    untried = untried[start:] + untried[:start]
    for batch in FOLLOWED_UP:
        untried = _by_promise(untried, trials.ranked())
        trials.add(untried[:batch])
        del untried[:batch]
    return trials.best()


def _by_promise(untried: list[Action], ranked: list[Action]) -> list[Action]:
    """Each value of a field, such as a card or an area, is as good as the best action with it."""
    worth = {
        value: (place + 1) / len(ranked) - UNKNOWN
        for place, action in enumerate(ranked)
        for value in action.fields.items()
    }

    def promise(action: Action) -> float:
        total = 0.0
        for value in action.fields.items():
            total += worth.get(value, 0.0)
        return total / (len(action.fields) or 1)

    return sorted(untried, key=promise, reverse=True)


def way_out(turn: Situation, deal: Game) -> Action | None:
    """Now and then any kind of action, once a round has run far too long.

    A free action can look better than passing for ever. The other decisions are still made with
    care, as a game may simply have long rounds.
    """
    if len(deal.events()) > LONG_ROUND and turn.random.below(4) == 0:
        return spread(turn.actions, 1, turn.random)[0]
    return None


class Trials:
    """Actions tried on copies of one game, so that all meet the same cards and dice.

    One that could be repeated for ever to no gain is `idle`. It often looks better than passing,
    which gives up what the seat has left to spend.
    """

    def __init__(self, game: Game, seat: str) -> None:
        self._ahead = Lookahead(game, short=True)
        self._game, self._seat, self._now = game, seat, standing(self._ahead.before, seat)
        self.games: dict[Action, Game] = {}
        self.standings: dict[Action, Standing] = {}
        self._idle: set[Action] = set()

    def add(self, actions: Iterable[Action]) -> None:
        for action in actions:
            trial = self.games[action] = self._ahead.after(action)
            found = self.standings[action] = standing(trial, self._seat)
            gains = self._now < found or not action.type.pays
            if not gains and _spends_nothing(self._game, trial, self._seat, action):
                self._idle.add(action)

    def purposeful(self) -> list[Action]:
        return [action for action in self.games if action not in self._idle] or list(self.games)

    def ranked(self) -> list[Action]:
        """From the worst to the best."""
        return sorted(self.purposeful(), key=self.standings.__getitem__)

    def best(self) -> Action:
        return max(self.purposeful(), key=self.standings.__getitem__)


def _spends_nothing(game: Game, trial: Game, seat: str, action: Action) -> bool:
    pays = action.type.pays
    if trial.count(seat, pays) < game.count(seat, pays) or trial.round != game.round:
        return False
    piles = game.content(PileKind)
    return all(trial.pile(pile, seat) == game.pile(pile, seat) for pile in piles)


def spread(actions: Iterable[Action], most: int, random: Random) -> list[Action]:
    """A sample that takes from each kind of action in turn, so that it misses no rare kind."""
    kinds: dict[object, list[Action]] = {}
    for action in actions:
        kinds.setdefault((action.type, "" in action.fields.values()), []).append(action)
    most = max(most, len(kinds))
    rounds = itertools.zip_longest(*[_some(kind, most, random) for kind in kinds.values()])
    taken = [action for dealt in rounds for action in dealt if action is not None]
    # Shuffled again, or ties would go to the rare kinds.
    return random.shuffled(taken[:most])


def _some(actions: list[Action], most: int, random: Random) -> list[Action]:
    return [actions.pop(random.below(len(actions))) for _ in range(min(most, len(actions)))]
