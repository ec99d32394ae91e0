"""A session: bots and people take decisions until the game ends or is put aside."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
from attrs import frozen

import meeplug
from meeplug import Bot, Game

from .. import _bots
from .._interruptions import held, hold, last_action, pass_for
from .._saves import Version
from ._autosave import Autosave, resume_command, signals_as_interrupts
from ._output import json_option, plugins_muted, print_json, say
from ._transcript import Transcript, last_round_of, summary

HUMAN = "human"


@frozen
class Settings:
    humans: tuple[str, ...]
    present: tuple[str, ...]
    bots: tuple[str, ...]
    holds: tuple[str, ...]
    save: str | None
    stop_after: int | None
    as_json: bool


def session_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add what `play` and `resume` share to a command, whose function takes `settings`."""

    @click.option("--human", "humans", multiple=True, metavar="SEAT", help="Play a seat yourself.")
    @click.option(
        "--as",
        "present",
        multiple=True,
        metavar="SEAT",
        help="Play only this person's seat, and stop at another person's turn.",
    )
    @click.option(
        "--bot",
        "bots",
        multiple=True,
        metavar="[SEAT=]NAME",
        help=f"The bot or .py file for one seat, or the others. The default is {_bots.DEFAULT}.",
    )
    @click.option(
        "--hold", "holds", multiple=True, metavar="MOMENT", help="Be asked to interrupt then."
    )
    @click.option("--save", metavar="FILE", help="Keep the game in this file, however it stops.")
    @click.option(
        "--stop-after", type=click.IntRange(0), metavar="N", help="Stop after N more decisions."
    )
    @json_option
    @functools.wraps(function)
    def command(*args: Any, **given: Any) -> Any:
        names = ("humans", "present", "bots", "holds", "save", "stop_after", "as_json")
        settings = Settings(*(given.pop(name) for name in names))
        return function(*args, settings=settings, **given)

    return command


def play(
    game: Game, settings: Settings, named: Iterable[str], *, is_new: bool, opened: Version | None
) -> None:
    """`named` are the game, expansions and packs as they were typed. For `opened`, see Autosave."""
    as_json = settings.as_json
    # A save holds its packs, but only the ids of its plugins.
    paths = [name for name in named if name.endswith(".py") or _is_folder(name)]
    options = [*_each("--with", paths), *_each("--as", settings.present)]
    options += _each("--bot", settings.bots * any(bot.endswith(".py") for bot in settings.bots))
    with plugins_muted() if as_json else contextlib.nullcontext():
        bots = _seat_players(game, settings, is_new=is_new)
        players = game.players | {seat: bot.id for seat, bot in bots.items()}
        present = _present(game, settings)
        for person in sorted(present) if settings.holds else ():
            hold(game, person, settings.holds)
        watched = not as_json or HUMAN in game.players.values()
        first_round = last_round_of(game, present) if watched and not is_new else 0
        transcript = (
            Transcript(game, players, first_round=first_round, with_seed=not settings.present)
            if watched
            else None
        )
        if transcript and game.rules.moments and not all(held(game, seat) for seat in present):
            moments = ", ".join(game.rules.moments)
            say(f"To be asked when you could interrupt, give --hold with any of: {moments}.")
        autosave = Autosave(game, settings.save, opened, options)
        interrupted = False
        with signals_as_interrupts(bool(present)) as ignore_signals:
            try:
                _decide(game, bots, present, transcript, autosave, settings.stop_after)
            except KeyboardInterrupt:
                interrupted = True
            except meeplug.PluginError as error:
                error.seed = None if settings.present else game.seed
                raise meeplug.MeeplugError(f"{error} {autosave.rescue()}") from error
            finally:
                ignore_signals()
                autosave.finish()
                if transcript is not None and game.result is None:
                    transcript.hide_secrets()
            if transcript is not None:
                transcript.close()
                if game.decision and game.decision.seat not in (*bots, *present):
                    say(_handed_on(game, game.decision.seat, autosave, paths))
                elif game.result is None and autosave.path:
                    say(autosave.rescue())
    if as_json:
        # From either of these, one person could work out the others' hands.
        withheld = dict.fromkeys(("seed", "digest") if settings.present else ())
        print_json(summary(game) | {"players": players} | withheld)
    if interrupted:
        sys.exit(130)


def _is_folder(name: str) -> bool:
    """A bare word is an installed plugin's id, even beside a folder of that name."""
    return os.path.isdir(name) and (name.startswith(".") or os.path.basename(name) != name)


def _each(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def _seat_players(game: Game, settings: Settings, *, is_new: bool) -> dict[str, Bot]:
    """Note in the game who plays each seat, and return the bots by seat."""
    humans = {_seat(game, seat) for seat in settings.humans + settings.present * is_new}
    chosen = _bots.bots_by_seat(game.rules, game.rules.seats, settings.bots)
    named = {meeplug.slug(choice.rpartition("=")[0]) for choice in settings.bots}
    if both := humans & named:
        raise meeplug.SelectionError(f"'{min(both)}' has both --human and --bot; give it one")

    bots = {}
    for seat in game.seats:
        before = game.players.get(seat)
        if seat in humans or (before == HUMAN and seat not in named):
            continue
        if before is None or named & {seat, ""}:
            bots[seat] = _bots.typed_bot(game.rules, chosen[seat])
        else:
            bots[seat] = _bots.find_bot(game.rules, before)
    # A file is no part of the save, which must open anywhere and run nothing.
    kept = {s: _bots.DEFAULT if _bots.files.NAME.fullmatch(b.id) else b.id for s, b in bots.items()}
    game.players = dict.fromkeys(game.seats, HUMAN) | kept
    return bots


def _present(game: Game, settings: Settings) -> set[str]:
    """The people at this terminal."""
    people = {seat for seat, player in game.players.items() if player == HUMAN}
    present = {_seat(game, seat) for seat in settings.present}
    if bots := present - people:
        problem = f"'{min(bots)}' is a bot's seat; take it over with --human {min(bots)}"
        raise meeplug.SelectionError(problem)
    return present or people


def _handed_on(game: Game, seat: str, autosave: Autosave, plugins: list[str]) -> str:
    path = autosave.somewhere()
    received = [f"./{Path(plugin).resolve().name}" for plugin in plugins]
    command = resume_command(os.path.basename(path), [*_each("--with", received), "--as", seat])
    return (
        f"It is {game.rules.title(seat)}'s turn. Send them {' and '.join([path, *plugins])}, "
        f"and they go on with: {command}"
    )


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
    game: Game,
    bots: dict[str, Bot],
    present: set[str],
    transcript: Transcript | None,
    autosave: Autosave,
    most: int | None,
) -> None:
    first = last_by_a_person = game.decisions
    reader, kept = None, last_action(game) * (present != game.players.keys() - bots.keys())
    while game.decision is not None and (most is None or game.decisions - first < most):
        if transcript is not None:
            transcript.catch_up()
        if game.decision.moment and game.decision.seat not in bots:
            before = game.decisions
            pass_for(game, game.players.keys() - bots.keys())
            if game.decisions > before:
                continue
        if bot := bots.get(game.decision.seat):
            if most is None and game.decisions - last_by_a_person >= _bots.MOST_DECISIONS:
                raise _bots.endless(game)
            game.apply(bot.decide(game))
            continue
        from ._human import Human, has_secrets, takes_over  # slow to import

        seat = game.decision.seat
        assert transcript is not None
        if seat not in present:
            return
        if len(present) > 1 and seat != reader:
            transcript.hide_secrets(seat)
            transcript.catch_up()
            if not takes_over(game, seat):
                return
        reader = seat
        is_secret = len(present) > 1 and (game.decision.secret or has_secrets(game, seat))
        transcript.note_reader(seat, is_secret)
        if not Human(game, transcript, autosave, present, kept).decide():
            return
        autosave.note_work()
        last_by_a_person = game.decisions
