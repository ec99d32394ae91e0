"""Writing and opening saves."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import secrets
import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import attrs

from .. import _load
from .._engine.engine import Claim, History
from .._engine.verbs import engine_of
from .._game import Game, resumed
from .._model.errors import MeeplugError, PluginError, SaveError
from .._model.pieces import Event
from .._plugins import discovery
from .._present.record import preface_of
from .._present.serialize import checksum, piece, plain_state
from .._rules import Rules, rulebook_of, selection_of
from ..packs._toml import decoded, read_bytes
from ._packs import packs_from, plain_packs
from ._preface import plain_preface, preface_from
from ._replay import Replay, replayed
from ._state import DAMAGE, state_from, structured

FORMAT = 1
MAX_BYTES = 32_000_000
_ADVICE = "open an earlier copy, or start a new game"


def dumps(game: Game) -> str:
    """A game as JSON text. It holds everything, hidden cards and the seed too."""
    rules, engine, selection = game.rules, engine_of(game), selection_of(game.rules)
    if (claim := engine.history.link(0).claim) and claim.suspect:
        engine.settle_history()
    start, state = engine.history.checkpoint, plain_state(engine.state, selection.definitions)
    save: dict[str, Any] = {
        "meeplug": "save",
        "format": FORMAT,
        "plugins": _versions(rules),
        "options": dict(rules.options),
        "packs": plain_packs(rules),
        "players": game.players,
        "digest": checksum(state),
        "state": state,
        "log": [list(map(piece, page)) for page in engine.state.past],
        "history": {
            "checkpoint": plain_state(start, selection.definitions),
            "rounds-before": len(start.past),
            "actions": list(map(str, engine.history.actions())),
        },
    }
    if preface := preface_of(game):
        save["preface"] = plain_preface(preface)
    if game.extras:
        save["extras"] = game.extras
    return json.dumps(save, separators=(",", ":"))


def _versions(rules: Rules) -> list[dict[str, str]]:
    return [{"id": m.id, "version": m.version} for m in rules.plugins.values()]


def dump(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a save atomically: the file is either the old one or the whole new one."""
    text, target = dumps(game), Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise SaveError(f"{path}: cannot write the save: it is not a file; choose another path")
    draft = target.parent / f".meeplug-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("x", encoding="utf-8") as file:
            with contextlib.suppress(OSError):  # a private save stays private
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise SaveError(
            f"{path}: cannot write the save: {error.strerror}; choose another path"
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows cannot replace a file while another program, such as a virus scanner, reads it."""
    for pause in (0.01, 0.05, 0.2, 0.5):
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def loads(text: str | bytes, *, plugins: Iterable[Any] = ()) -> Game:
    """The game in a save's text. `plugins` supplies any that it names but that are not installed.

    A pack among those takes the place of the save's own pack with that id. The game opens from
    its state. Its history is played through only when that is first needed, and starts anew if the
    rules have changed so that its actions no longer lead there.
    """
    return _game(text, "the save", plugins)


def load(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Game:
    """The game in a save file, as by `loads`."""
    return _game(read_bytes(Path(path), MAX_BYTES, SaveError), str(path), plugins)


def replay(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Replay:
    """Play a save file's actions again from its start, under the rules installed now."""
    game, _ = opened(read_bytes(Path(path), MAX_BYTES, SaveError), str(path), plugins)
    try:
        return replayed(game)
    except DAMAGE as error:
        raise SaveError(
            f"{path} has a damaged history ({error!r}); it can only be resumed"
        ) from None


def _game(text: str | bytes, name: str, plugins: Iterable[Any]) -> Game:
    game, same_versions = opened(text, name, plugins)
    engine, saved = engine_of(game), game.copy()

    @functools.cache
    def holds() -> bool:
        with contextlib.suppress(MeeplugError, *DAMAGE):
            return not replayed(saved).divergence
        return False

    root, actions = engine.history.link(0), engine.history.actions()
    claim = Claim(len(actions), engine_of(saved).state, holds, suspect=not same_versions)
    engine.history = attrs.evolve(root, claim=claim).then(actions)
    return game


def opened(text: str | bytes, name: str, plugins: Iterable[Any]) -> tuple[Game, bool]:
    """The saved game, with its history unchecked; and whether its rules seem to be unchanged."""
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
        rules = rules_named(save, plugins)
        if checksum(save["state"]) != save["digest"]:
            raise ValueError("its position does not match its digest")
        state, kept = state_from(save["state"], rules), save["history"]
        state.past = tuple(tuple(structured(events, list[Event])) for events in save["log"])
        start = state_from(kept["checkpoint"], rules)
        start.past = state.past[: kept["rounds-before"]]
        preface = preface_from(save["preface"], start) if "preface" in save else None
        history = History.of(start, list(map(str, kept["actions"])), preface)
        game = resumed(rules, rulebook_of(rules), state, history)
        game.players = structured(save["players"], dict[str, str])
        game.extras = dict(save.get("extras", {}))
        return game, (save["plugins"], save["packs"]) == (_versions(rules), plain_packs(rules))
    except PluginError:
        raise
    except MeeplugError as error:
        raise SaveError(f"{name} cannot be opened: {error}") from None
    except DAMAGE as error:
        problem = f"{error} is missing" if isinstance(error, KeyError) else error
        raise SaveError(f"{name} is damaged: {problem}; {_ADVICE}") from None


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
