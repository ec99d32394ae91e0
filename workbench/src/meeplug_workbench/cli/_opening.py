"""Opening a JSON file that holds a game: a save, or a position."""

import contextlib
import json
import re
from pathlib import Path
from typing import Any

import meeplug
from meeplug import Game, MeeplugError, ScenarioError, positions, saves

from ._output import say
from ._selection import note_unused

_MOST_READ = 32_000_000
_TELLING = r'(?i)"(game|seats|round|phase|pending|figures|set)"\s*:'


def position_in(file: str) -> dict[str, Any] | None:
    """None for anything else, which is then reported as a save would be."""
    try:
        with Path(file).open("rb") as stream:
            data = stream.read(_MOST_READ + 1)
    except OSError, ValueError:
        return None
    text = data.decode(json.detect_encoding(data), errors="replace")
    if re.search(r'"meeplug"\s*:', text) or not re.search(_TELLING, text):
        return None
    if len(data) > _MOST_READ:
        raise ScenarioError(f"{file}: this position is larger than the limit of 32 MB")
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ScenarioError(f"{file}: this position is not JSON: {error}") from None
    return given if isinstance(given, dict) else None


def game_in(file: str, plugins: tuple[str, ...]) -> Game:
    if (position := position_in(file)) is None:
        game = saves.load(file, plugins=plugins)
        _tell_changes(game)
    elif position.get("game") is not None:
        game = positions.load(file, plugins=plugins)
    else:
        return _guessed(file, position, plugins)
    note_unused(game, plugins)
    return game


def _tell_changes(game: Game) -> None:
    if changes := game.changes:
        limit = f"Undo cannot go back before action {game.earliest}. " if game.earliest else ""
        say(f"{' '.join(changes)} {limit}The history and the log are kept.", err=True)


def _guessed(file: str, position: dict[str, Any], plugins: tuple[str, ...]) -> Game:
    """A position that names no game is for the one that has its seats, or else its phase."""
    seats = position.get("seats")
    wanted = {meeplug.slug(str(seat)) for seat in seats} if isinstance(seats, list) else set()
    manifests = [found.manifest for found in meeplug.installed() if found.manifest]
    fitting = []
    for game in (manifest.id for manifest in manifests if not manifest.game):
        with contextlib.suppress(MeeplugError):
            rules = meeplug.load(game, plugins)
            for expansion in (m.id for m in manifests if m.game == game):
                lacking = wanted - set(rules.seats)
                with contextlib.suppress(MeeplugError):
                    if lacking and lacking & set((more := meeplug.load(rules, [expansion])).seats):
                        rules = more
            if wanted & set(rules.seats) or (
                not wanted and position.get("phase") in [*rules.phases]
            ):
                fitting.append(rules)
    if len(fitting) != 1:
        raise ScenarioError(
            f'{file}: it does not say which game it is; add "game" and "expansions"'
        )
    taken = positions.load(file, rules=fitting[0])
    named = " with ".join([*taken.rules.plugins, *taken.rules.packs])
    say(f'{file} has no "game" and "expansions", so it is taken as {named}.', err=True)
    return taken
