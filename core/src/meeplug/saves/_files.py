"""Writing and opening saves."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import _load
from .._engine.verbs import engine_of
from .._game import Game
from .._model.errors import MeeplugError, PluginError, SaveError
from .._model.pieces import Event
from .._model.state import State
from .._packs.toml import decoded, read_bytes
from .._plugins import discovery
from .._present.serialize import checksum, piece
from .._rules import Rules
from ..files import write_atomically
from ._changes import changes, sources_of
from ._history import history_from, kept_history, plain_history, resumed
from ._packs import packs_from, plain_packs
from ._pages import pages_from, plain_pages
from ._replay import Replay, replayed
from ._state import state_from, stored_state
from ._structuring import DAMAGE, structured

FORMAT = 1
MAX_BYTES = 32_000_000
_ADVICE = "open an earlier copy, or start a new game"


def dumps(game: Game) -> str:
    """A game as JSON text. It holds everything, hidden cards and the seed too.

    Raises `SaveError` if it would be too large to open.
    """
    rules, kept = game.rules, kept_history(game)
    state = stored_state(engine_of(game).state, rules)
    save: dict[str, Any] = {
        "meeplug": "save",
        "format": FORMAT,
        "plugins": [{"id": m.id, "version": m.version} for m in rules.plugins.values()],
        "options": dict(rules.options),
        "packs": plain_packs(rules),
        "players": game.players,
        "sources": sources_of(rules),
        "digest": checksum(state),
        "state": state,
        "log": [list(map(piece, page)) for page in engine_of(game).state.past],
        "history": plain_history(kept, rules),
        "flows": sorted(engine_of(game).state.flows, key=str),
        "drawn": sorted(engine_of(game).state.drawn),
        "record": plain_pages(kept.pages),
    }
    if game.extras:
        save["extras"] = game.extras
    text = json.dumps(save, separators=(",", ":"))
    if len(text) > MAX_BYTES:
        raise SaveError(
            f"after {game.decisions:,} decisions this game is too large to be saved: "
            f"a save may have at most {MAX_BYTES // 1_000_000} MB"
        )
    return text


def dump(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a save atomically: the file is either the old one or the whole new one."""
    text = dumps(game)
    try:
        write_atomically(path, text.encode())
    except OSError as error:
        raise SaveError(
            f"{path}: cannot write the save: {error.strerror}; choose another path"
        ) from None


def loads(text: str | bytes, *, plugins: Iterable[Any] = ()) -> Game:
    """The game in a save's text. `plugins` supplies any that it names but that are not installed.

    A pack among those takes the place of the save's own pack with that id. The game opens from
    its state, with its whole history and log. If the rules differ, `Game.changes` says how.
    """
    return _game(text, "the save", plugins)


def load(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Game:
    """The game in a save file, as by `loads`."""
    return _game(read_bytes(Path(path), MAX_BYTES, SaveError), str(path), plugins)


def replay(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Replay:
    """Play a save file's actions again from its start, under the rules installed now."""
    game = load(path, plugins=plugins)
    try:
        return replayed(game)
    except DAMAGE as error:
        raise SaveError(
            f"{path} has a damaged history ({error!r}); it can only be resumed"
        ) from None


def _game(text: str | bytes, name: str, plugins: Iterable[Any]) -> Game:
    text = decoded(text, name, MAX_BYTES, SaveError)
    try:
        save = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SaveError(
            f"{name} is damaged or no save: it is not JSON ({error}); {_ADVICE}"
        ) from None
    if not isinstance(save, dict) or save.get("meeplug") != "save":
        raise SaveError(f"{name} is not a meeplug save; give a file in which a game was saved")
    try:
        if save["format"] > FORMAT:
            raise SaveError(
                f"it has format {save['format']}, which is newer than this meeplug's {FORMAT}; "
                "upgrade meeplug to open it"
            )
        if save["format"] != FORMAT:
            raise ValueError("its format is unknown")
        return _resumed(save, rules_named(save, plugins))
    except PluginError:
        raise
    except MeeplugError as error:
        raise SaveError(f"{name} cannot be opened: {error}") from None
    except DAMAGE as error:
        problem = f"{error} is missing" if isinstance(error, KeyError) else error
        raise SaveError(f"{name} is damaged: {problem}; {_ADVICE}") from None


def _resumed(save: dict[str, Any], rules: Rules) -> Game:
    if checksum(save["state"]) != save["digest"]:
        raise ValueError("its position does not match its digest")
    versions = {plugin["id"]: str(plugin["version"]) for plugin in save["plugins"]}
    past = tuple(tuple(structured(events, list[Event])) for events in save["log"])
    flows = frozenset((tuple(origin), tuple(into)) for origin, into in save.get("flows", ()))
    drawn = frozenset((str(plugin), str(name)) for plugin, name in save.get("drawn", ()))

    def read(data: Any, rounds_before: int) -> State:
        state = state_from(data, rules, versions)
        state.past, state.flows, state.drawn = past[:rounds_before], flows, drawn
        return state

    state = read(save["state"], len(past))
    kept = history_from(save["history"], pages_from(save, state.all_events()), read)
    game = resumed(rules, state, kept, changes(save, rules))
    game.players = structured(save["players"], dict[str, str])
    game.extras = dict(save.get("extras", {}))
    return game


def rules_named(save: dict[str, Any], plugins: Iterable[Any], played: bool = True) -> Rules:
    (supplied, given), chosen = _load.supplied(plugins), []
    for plugin in save["plugins"]:
        name = plugin["id"]
        # Never through `load`'s own look-up, which would take a path from the save and run it.
        if name not in supplied and name not in discovery.installed_ids():
            version = f" {plugin['version']!r}" * (plugin["version"] != "0")
            way_out = "install that, or give its file to the command with --with"
            raise SaveError(f"it needs the plugin {name!r}{version}; {way_out}")
        chosen.append(supplied[name] if name in supplied else discovery.by_id(name))
    packs = packs_from(save["packs"])
    packs = _load.with_versions(packs, given, chosen[0].id, SaveError)
    load = _load.reopened if played and packs == packs_from(save["packs"]) else _load.load
    return load(chosen[0], [*chosen[1:], *packs], dict(save["options"]))
