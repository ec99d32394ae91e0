"""The game that a command asks about: a save, a position or a scenario, at some point."""

import functools
from collections.abc import Callable
from typing import Any

import click
from attrs import frozen

from meeplug import Game, HookCall, ScenarioError, scenarios

from ._opening import game_in
from ._output import say
from ._selection import refuse_unused, scenario_option


@frozen
class Point:
    """A `file`, after `at` of its steps or actions, or else at its end."""

    file: str
    at: int | None
    plugins: tuple[str, ...]

    def game(self, trace: Callable[[HookCall], None] | None = None) -> Game:
        if not self.file.lower().endswith(".toml"):
            game = game_in(self.file, self.plugins)
            if self.at is None and trace is None:
                return game
            if trace and game.earliest:
                advice = "`meeplug replay` tells where they now differ"
                say(f"The first {game.earliest} actions cannot be traced; {advice}.", err=True)
            return game.at(len(game.history) if self.at is None else self.at, trace=trace)
        try:
            game = scenarios.run(self.file, enable=self.plugins, steps=self.at, trace=trace).game
        except scenarios.ScenarioFailedError as failure:
            if failure.game is None:
                raise ScenarioError(failure.problem) from None
            say(f"Stopped where the scenario fails. {failure.problem}", err=True)
            game = failure.game
        refuse_unused(self.plugins, {game.rules.game})
        return game


def point_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add FILE, `--at` and `--with` to a command, whose function then takes `point`."""

    @click.argument("file")
    @click.option(
        "--at",
        "--step",
        "at",
        type=click.IntRange(0),
        metavar="N",
        help="Stop after N steps of a scenario, or N actions of a save. The default is the end.",
    )
    @scenario_option
    @functools.wraps(function)
    def command(file: str, at: int | None, plugins: tuple[str, ...], **rest: Any) -> Any:
        return function(Point(file, at, plugins), **rest)

    return command
