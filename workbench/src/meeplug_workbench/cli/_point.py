"""The position that `explain` and `trace` ask about: a save's or a scenario's, at some point."""

from __future__ import annotations

from collections.abc import Callable

import click

from meeplug import Game, HookCall, ScenarioError, saves, scenarios

from ._output import say
from ._selection import note_unused

at_option = click.option(
    "--at",
    "--step",
    "at",
    type=click.IntRange(0),
    metavar="N",
    help="Stop after N steps of a scenario, or N actions of a save. The default is the end.",
)


def game_at(
    file: str,
    at: int | None,
    plugins: tuple[str, ...],
    trace: Callable[[HookCall], None] | None = None,
) -> Game:
    if not file.lower().endswith(".toml"):
        game = saves.load(file, plugins=plugins)
        note_unused(game, plugins)
        if at is None and trace is None:
            return game
        return game.at(len(game.history) if at is None else at, trace=trace)
    try:
        return scenarios.run(file, plugins=plugins, steps=at, trace=trace).game
    except scenarios.ScenarioFailedError as failure:
        if failure.game is None:
            raise ScenarioError(failure.problem) from None
        say(f"Stopped where the scenario fails. {failure.problem}", err=True)
        return failure.game
