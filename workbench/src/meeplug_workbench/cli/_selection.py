"""SELECTION: the arguments that say which game is played, and by which seats."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import click
from attrs import frozen

import meeplug

plugins_option = click.option(
    "--with",
    "plugins",
    multiple=True,
    metavar="PATH",
    help="The .py file or folder of a plugin that the file names, if it is not installed.",
)


@frozen
class Selection:
    game: str
    expansions: tuple[str, ...]
    options: dict[str, str]
    seats: tuple[str, ...] | None
    players: int | None
    seed: int | None

    def load(self) -> meeplug.Rules:
        return meeplug.load(self.game, self.expansions, self.options)

    def new_game(self) -> meeplug.Game:
        return self.load().new_game(self.seats, players=self.players, seed=self.seed)


def _options(pairs: tuple[str, ...]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise meeplug.SelectionError(f"--option takes KEY=VALUE, not {pair!r}")
        if options.setdefault(meeplug.slug(key), value) != value:
            raise meeplug.SelectionError(f"the option {key!r} is given twice; give it once")
    return options


def selection_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add SELECTION to a command, whose function then takes `selection`."""

    @click.argument("game")
    @click.option(
        "--with",
        "expansions",
        multiple=True,
        metavar="ID_OR_PACK",
        help="Enable an expansion, a .toml data pack, or a plugin's .py file or folder.",
    )
    @click.option("--seats", metavar="A,B,C", help="Who plays. The default is a full table.")
    @click.option("--players", type=int, metavar="N", help="Deal this many seats at random.")
    @click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="Set an option.")
    @click.option("--seed", type=int, metavar="N", help="The same seed gives the same game.")
    @functools.wraps(function)
    def command(
        game: str,
        expansions: tuple[str, ...],
        seats: str | None,
        players: int | None,
        options: tuple[str, ...],
        seed: int | None,
        **rest: Any,
    ) -> Any:
        named = None if seats is None else tuple(s for s in seats.split(",") if s.strip())
        return function(
            Selection(game, expansions, _options(options), named, players, seed), **rest
        )

    return command
