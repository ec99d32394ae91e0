"""SELECTION: the arguments that say which game is played, and by which seats."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from attrs import frozen

import meeplug

from .._folders import source_of
from ._output import say

plugins_option = click.option(
    "--with",
    "plugins",
    multiple=True,
    metavar="PATH",
    help="A plugin that the file names, if it is not installed; or a new version of its pack.",
)
scenario_option = click.option(
    "--with",
    "plugins",
    multiple=True,
    metavar="ID_OR_PATH",
    help="Enable an expansion or pack in a scenario of its game, or supply a plugin that the file "
    "names. A pack takes the place of the file's own pack of that id.",
)
offers_option = click.option(
    "--with",
    "offers",
    multiple=True,
    metavar="PATH",
    help="Offer a plugin or a pack that is not installed. An edit counts from the next game.",
)


def offered(offers: tuple[str, ...]) -> list[str]:
    """Installed ids, and absolute paths. A mistake is best found now."""
    for offer in offers:
        meeplug.manifest_for(offer, "any")
    installed = [plugin.id for plugin in meeplug.installed()] if offers else []
    ids = [offer for offer in offers if offer in installed or not Path(offer).exists()]
    return [offer if offer in ids else str(Path(offer).absolute()) for offer in offers]


def note_unused(game: meeplug.Game, plugins: tuple[str, ...]) -> None:
    """Say so if `--with` was given a plugin that the file does not name, as it enables none."""
    rules = game.rules
    sources = [source_of(rules, plugin) for plugin in rules.plugins] if plugins else []
    for given in plugins:
        path = Path(given).resolve()
        used = meeplug.slug(given) in rules.plugins or path in sources or path.parent in sources
        if not used and (path.suffix == ".py" or not path.is_file()):
            say(f"Note: the file does not name {given}, so --with leaves it off.", err=True)


def refuse_unused(plugins: tuple[str, ...], games: set[str]) -> None:
    """An expansion for none of the scenarios' games would seem to have passed them."""
    for given in plugins if games else ():
        game = meeplug.manifest_for(given, min(games)).game
        if game and meeplug.slug(game) not in games:
            raise meeplug.SelectionError(f"{given} is for '{game}', and no scenario here is")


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

    def seated(self, rules: meeplug.Rules) -> tuple[str, ...]:
        return rules.new_game(self.seats, players=self.players, seed=self.seed).seats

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
        help="Enable an expansion, a .toml, .csv, .xlsx or .zip pack, or a .py file or folder.",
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
