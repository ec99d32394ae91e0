"""What is to be played, in a form that any worker can load."""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Sequence
from typing import Any

from attrs import field, frozen

from meeplug import Game, PluginError, Rules, SelectionError

from .._bots import bots_by_seat
from .about import About, Card
from .builds import build_of

MOST_GAMES = 10_000_000
BUILDS = "plugins and content"  # a part of a job's identity, which journals store by this name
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

    def load(self) -> Rules:
        rules: Rules = pickle.loads(self.pickled_rules)
        return rules

    @property
    def size(self) -> int:
        return self.players or len(self.bots)


@frozen
class Job:
    """Every one of the `seeds` is played once under each of the `setups`."""

    setups: tuple[Setup, ...]
    seeds: range
    about: About

    @property
    def games(self) -> int:
        return len(self.setups) * len(self.seeds)

    def identity(self) -> dict[str, Any]:
        """All that decides a game. The number of games is left out, so that a run can grow."""
        return {
            "command": len(self.setups) if self.about.kind in _BY_COUNT else self.about.kind,
            "seed": self.seeds.start,
            "options": [dict(setup.load().options) for setup in self.setups],
            "seats": [(setup.seats, setup.players) for setup in self.setups],
            "bots": [setup.bots for setup in self.setups],
            BUILDS: [setup.build for setup in self.setups],
        } | ({"cards": self.setups[0].blanks} if self.setups[0].blanks else {})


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
