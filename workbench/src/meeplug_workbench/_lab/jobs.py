"""What is to be played, in a form that any worker can load."""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import field, frozen

import meeplug
from meeplug import Game, PluginError, Rules, SelectionError

from .._bots import bots_by_seat
from .builds import build_of, source_of

MOST_GAMES = 10_000_000
BUILDS = "plugins and content"  # a part of a job's identity, which journals store by this name
_TRIALS = 20


@frozen
class Setup:
    """One selection, with a bot for each seat that can be dealt. It has `seats` or `players`."""

    # Left pickled, so that a worker without a plugin can say so, rather than fail to get the task.
    pickled_rules: bytes = field(repr=False)
    build: dict[str, str]
    seats: tuple[str, ...] | None
    players: int | None
    bots: dict[str, str]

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

    @property
    def games(self) -> int:
        return len(self.setups) * len(self.seeds)

    def identity(self) -> dict[str, Any]:
        """All that decides a game. The number of games is left out, so that a run can grow."""
        return {
            "command": len(self.setups),
            "seed": self.seeds.start,
            "options": [dict(setup.load().options) for setup in self.setups],
            "seats": [(setup.seats, setup.players) for setup in self.setups],
            "bots": [setup.bots for setup in self.setups],
            BUILDS: [setup.build for setup in self.setups],
        }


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


def set_up_both(
    game: str,
    expansions: Sequence[str],
    adding: Sequence[str],
    options: Mapping[str, str],
    seats: Sequence[str] | None,
    players: int | None,
    bots: Sequence[str],
) -> tuple[Setup, Setup]:
    """Without and with `adding`. The first lacks whatever options and seats those bring."""
    added = meeplug.load(game, [*expansions, *adding], options)
    after = set_up(added, seats, players, bots)
    brought = {
        option.id
        for manifest in added.plugins.values()
        for name in adding
        if meeplug.slug(name) == manifest.id
        or Path(name).resolve() == source_of(added, manifest.id)
        for option in manifest.options
    }
    try:
        plain = meeplug.load(game, expansions, {k: options[k] for k in options if k not in brought})
        kept = None if seats is None else [seat for seat in after.bots if seat in plain.seats]
        for_all = [choice for choice in bots if "=" not in choice]
        before = set_up(plain, kept, players and min(players, plain.players[-1]), for_all)
    except SelectionError as error:
        raise SelectionError(f"without {' and '.join(adding)}: {error}") from None
    if len(plain.plugins) + len(plain.packs) == len(added.plugins) + len(added.packs):
        raise SelectionError(f"{adding[0]} is enabled on both sides; take it out of --with")
    before.bots.update({seat: bot for seat, bot in after.bots.items() if seat in before.bots})
    return before, after
