"""A sitting: bots and people take decisions until the game ends or is put aside."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any

import click
from attrs import frozen

import meeplug
from meeplug import Bot, Game

from .. import _bots
from ._account import Account, summary
from ._keeper import Keeper, signals_as_interrupts
from ._output import json_option, plugins_muted, print_json, say

HUMAN = "human"


@frozen
class Arrangements:
    humans: tuple[str, ...]
    bots: tuple[str, ...]
    save: str | None
    stop_after: int | None
    as_json: bool


def sitting_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add what `play` and `resume` share to a command, whose function takes `arrangements`."""

    @click.option("--human", "humans", multiple=True, metavar="SEAT", help="Play a seat yourself.")
    @click.option(
        "--bot",
        "bots",
        multiple=True,
        metavar="[SEAT=]NAME",
        help=f"The bot for the other seats, or for one. The default is {_bots.DEFAULT}.",
    )
    @click.option("--save", metavar="FILE", help="Keep the game in this file, however it stops.")
    @click.option(
        "--stop-after", type=click.IntRange(0), metavar="N", help="Stop after N more decisions."
    )
    @json_option
    @functools.wraps(function)
    def command(*args: Any, **given: Any) -> Any:
        names = ("humans", "bots", "save", "stop_after", "as_json")
        arrangements = Arrangements(*(given.pop(name) for name in names))
        return function(*args, arrangements=arrangements, **given)

    return command


def play(game: Game, arrangements: Arrangements, *, resumed: bool = False) -> None:
    as_json = arrangements.as_json
    with plugins_muted() if as_json else contextlib.nullcontext():
        bots = _seat_players(game, arrangements)
        watched = not as_json or HUMAN in game.players.values()
        account = Account(game, resumed=resumed) if watched else None
        keeper = Keeper(game, arrangements.save)
        interrupted = False
        try:
            with signals_as_interrupts():
                _decide(game, bots, account, keeper, arrangements.stop_after)
        except KeyboardInterrupt:
            interrupted = True
        except meeplug.PluginError as error:
            error.seed = game.seed
            raise meeplug.MeeplugError(f"{error} {keeper.rescue()}") from error
        finally:
            keeper.save()
        if account is not None:
            account.close()
            if game.result is None and (keeper.path or keeper.has_unsaved_work):
                say(keeper.rescue())
    if as_json:
        print_json(summary(game))
    if interrupted:
        sys.exit(130)


def _seat_players(game: Game, arrangements: Arrangements) -> dict[str, Bot]:
    """Note in the game who plays each seat, and return the bots by seat."""
    humans = {_seat(game, seat) for seat in arrangements.humans}
    chosen = _bots.bots_by_seat(game.rules, game.rules.seats, arrangements.bots)
    named = {meeplug.slug(choice.rpartition("=")[0]) for choice in arrangements.bots}
    if both := humans & named:
        raise meeplug.SelectionError(f"'{min(both)}' has both --human and --bot; give it one")

    def player(seat: str) -> str:
        before = game.players.get(seat)
        if seat in humans:
            return HUMAN
        if before is None or seat in named or ("" in named and before != HUMAN):
            return chosen[seat]
        return before

    game.players = {seat: player(seat) for seat in game.seats}
    return {s: _bots.find_bot(game.rules, p) for s, p in game.players.items() if p != HUMAN}


def _seat(game: Game, name: str) -> str:
    seat = meeplug.slug(name)
    if seat in game.seats:
        return seat
    if seat in game.rules.seats:
        raise meeplug.SelectionError(
            f"'{seat}' is not at this table; choose from {', '.join(game.seats)}, "
            "or start a game with it among the --seats"
        )
    raise meeplug.SelectionError(meeplug.unknown("seat", name, game.seats))


def _decide(
    game: Game, bots: dict[str, Bot], account: Account | None, keeper: Keeper, most: int | None
) -> None:
    first = game.decisions
    while game.decision is not None and (most is None or game.decisions - first < most):
        if account is not None:
            account.catch_up()
        if bot := bots.get(game.decision.seat):
            game.apply(bot.decide(game))
            continue
        from ._human import Human  # draws tables, which bots do without

        assert account is not None
        if not Human(game, account, keeper, humans=game.players.keys() - bots.keys()).decide():
            return
        keeper.note_work()
