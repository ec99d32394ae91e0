"""What is to be played, in a form that any worker can load."""

import contextlib
import pickle
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from attrs import astuple, evolve, field, frozen

from meeplug import Game, PluginError, Rules, SelectionError

from .._bots import bots_by_seat
from .about import About, Card, Edits
from .builds import build_of

MOST_GAMES = 10_000_000
BUILDS = "plugins and content"  # a part of a job's identity, which journals store by this name
SECOND_BOT = "second bot"  # another, which an earlier release's journals lack
_TRIALS = 20
_BY_COUNT = ("simulate", "compare")  # which journals tell apart by their number of setups


@frozen
class Setup:
    """One selection, with a bot for each seat that can be dealt. It has `seats` or `players`."""

    # Left pickled, so that a worker without a plugin can say so, rather than fail to get the task.
    pickled_rules: bytes = field(repr=False)
    build: dict[str, str]
    seats: tuple[str, ...] | None
    players: int | None
    bots: dict[str, str]
    name: str = ""
    blanks: tuple[Card, ...] = ()  # of which a random half are blank in each game
    edits: Edits = ()

    def load(self) -> Rules:
        rules: Rules = pickle.loads(self.pickled_rules)
        return rules

    @property
    def size(self) -> int:
        return self.players or len(self.bots)


class Task(NamedTuple):
    """One game: a seed, under the setup of that number with some edits."""

    setup: int
    seed: int
    edits: Edits = ()


type Stage = Iterable[Task]  # games that can be played in any order


@frozen
class Job:
    """The `setups`, and all the `seeds` that may be played under them."""

    setups: tuple[Setup, ...]
    seeds: range
    about: About

    def played_by(self, bot: str) -> Job:
        """The same job, with one bot in every seat."""
        setups = [evolve(setup, bots=dict.fromkeys(setup.bots, bot)) for setup in self.setups]
        return evolve(self, setups=tuple(setups))

    def identity(self) -> dict[str, Any]:
        """All that decides a game. Only `tune` plans by the number of games, so others can grow."""
        goal = self.about.goal
        parts = {
            "command": len(self.setups) if self.about.kind in _BY_COUNT else self.about.kind,
            "seed": self.seeds.start,
            "options": [dict(setup.load().options) for setup in self.setups],
            "seats": [(setup.seats, setup.players) for setup in self.setups],
            "bots": [setup.bots for setup in self.setups],
            BUILDS: [setup.build for setup in self.setups],
            "cards": self.setups[0].blanks or None,
            "target or numbers": goal and astuple(goal),
            "number of games": goal and len(self.seeds),
            SECOND_BOT: self.about.second_bot,
        }
        return {name: part for name, part in parts.items() if part is not None}


def seeds_from(first: int, games: int) -> range:
    if not 0 <= first <= 2**64 - games:
        raise SelectionError(f"for {games} games the first seed is from 0 to {2**64 - games}")
    return range(first, first + games)


def set_up(
    rules: Rules, seats: Sequence[str] | None, players: int | None, bots: Sequence[str]
) -> Setup:
    """Seats and bots as typed. Whatever cannot be played is refused now, not in every game."""
    seated = _trial_game(rules, seats, players).seats
    by_seat = bots_by_seat(rules, rules.seats if players else seated, bots)
    return Setup(
        pickle.dumps(rules), build_of(rules), None if players else seated, players, by_seat
    )


def _trial_game(rules: Rules, seats: Sequence[str] | None, players: int | None) -> Game:
    """A plugin may fail to set up some seeds, which are then reported; but not every seed."""
    for seed in range(_TRIALS):
        with contextlib.suppress(PluginError):
            return rules.new_game(seats, players=players, seed=seed, start=False)
    return rules.new_game(seats, players=players, seed=_TRIALS, start=False)
