"""The game that a command asks about: a save, a position or a scenario, at some point."""

from __future__ import annotations

from collections.abc import Callable

import click

from meeplug import Game, HookCall, ScenarioError, scenarios

from ._opening import game_in
from ._output import say
from ._selection import refuse_unused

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
        game = game_in(file, plugins)
        if at is None and trace is None:
            return game
        if trace and game.earliest:
            advice = "`meeplug replay` tells where they now differ"
            say(f"The first {game.earliest} actions cannot be traced; {advice}.", err=True)
        return game.at(len(game.history) if at is None else at, trace=trace)
    try:
        game = scenarios.run(file, enable=plugins, steps=at, trace=trace).game
    except scenarios.ScenarioFailedError as failure:
        if failure.game is None:
            raise ScenarioError(failure.problem) from None
        say(f"Stopped where the scenario fails. {failure.problem}", err=True)
        game = failure.game
    refuse_unused(plugins, {game.rules.game})
    return game
