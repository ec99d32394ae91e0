"""Writing and opening saves."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import secrets
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Any

from .. import _load
from .._kernel import discovery, loop
from .._kernel.errors import MeeplugError, PluginError, SaveError
from .._kernel.game import Game, Pages
from .._kernel.pieces import Event
from .._kernel.plain import piece, plain_state
from .._kernel.rules import Rules
from .._kernel.state import State
from ..packs import Pack
from ..packs._toml import decoded, read_bytes
from ._replay import Replay, replayed
from ._state import state_from, structured

FORMAT = 1
MAX_BYTES = 32_000_000
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
_ADVICE = "open an earlier copy, or start a new game"


def _checksum(state: Any) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:32]


def dumps(game: Game) -> str:
    """A game as JSON text. It holds everything, hidden cards and the seed too."""
    rules, (start, pages) = game.rules, game._checkpoint
    state = plain_state(game._state, game._registry)
    save = {
        "meeplug": "save",
        "format": FORMAT,
        "plugins": [{"id": m.id, "version": m.version} for m in rules.plugins.values()],
        "options": dict(rules.options),
        "packs": [{"name": PurePath(p.name).name, "text": p.text} for p in rules._recipe.packs],
        "players": game.players,
        "digest": _checksum(state),
        "state": state,
        "log": [list(map(piece, page)) for page in game._pages],
        "history": {
            "checkpoint": plain_state(start, game._registry),
            "rounds-before": len(pages),
            "actions": game.history,
        },
    }
    return json.dumps(save, separators=(",", ":"))


def dump(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a save atomically: the file is either the old one or the whole new one."""
    text, target = dumps(game), Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise SaveError(f"{path}: cannot write the save: it is not a file; choose another path")
    draft = target.parent / f".meeplug-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise SaveError(
            f"{path}: cannot write the save: {error.strerror}; choose another path"
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def loads(text: str | bytes, *, plugins: Iterable[Any] = ()) -> Game:
    """The game in a save's text. `plugins` supplies any that it names but that are not installed.

    It opens from its state. If the rules have changed so that its actions no longer lead there,
    its history starts anew.
    """
    return _game(text, "the save", plugins)


def load(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Game:
    """The game in a save file, as by `loads`."""
    return _game(read_bytes(Path(path), MAX_BYTES, SaveError), str(path), plugins)


def replay(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Replay:
    """Play a save file's actions again from its start, under the rules installed now."""
    opened = _opened(read_bytes(Path(path), MAX_BYTES, SaveError), str(path), plugins)
    try:
        return replayed(*opened)
    except _DAMAGE as error:
        raise SaveError(
            f"{path} has a damaged history ({error!r}); it can only be resumed"
        ) from None


def _game(text: str | bytes, name: str, plugins: Iterable[Any]) -> Game:
    game, start, pages, actions = _opened(text, name, plugins)
    game._mark_checkpoint()
    with contextlib.suppress(MeeplugError, *_DAMAGE):
        if not replayed(game, start, pages, actions).divergence:
            game._checkpoint, game._older = (start, pages), actions
    return game


def _opened(
    text: str | bytes, name: str, plugins: Iterable[Any]
) -> tuple[Game, State, Pages, tuple[str, ...]]:
    text = decoded(text, name, MAX_BYTES, SaveError)
    try:
        save = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SaveError(
            f"{name} is damaged or no save: it is not JSON ({error}); {_ADVICE}"
        ) from None
    if not isinstance(save, dict) or save.get("meeplug") != "save":
        raise SaveError(f"{name} is not a meeplug save; give a file that `--save` wrote")
    try:
        if save["format"] > FORMAT:
            raise SaveError(
                f"it has format {save['format']}, which is newer than this meeplug's {FORMAT}; "
                "upgrade meeplug to open it"
            )
        if save["format"] != FORMAT:
            raise ValueError("its format is unknown")
        rules = _rules(save, plugins)
        if _checksum(save["state"]) != save["digest"]:
            raise ValueError("its position does not match its digest")
        pages = tuple(tuple(structured(page, list[Event])) for page in save["log"])
        game = Game(rules, state_from(save["state"], rules), pages)
        game.players = structured(save["players"], dict[str, str])
        game._decision = loop.decision_at(game)
        history = save["history"]
        start = state_from(history["checkpoint"], rules)
        return game, start, pages[: history["rounds-before"]], tuple(map(str, history["actions"]))
    except PluginError:
        raise
    except MeeplugError as error:
        raise SaveError(f"{name} cannot be opened: {error}") from None
    except _DAMAGE as error:
        problem = f"{error} is missing" if isinstance(error, KeyError) else error
        raise SaveError(f"{name} is damaged: {problem}; {_ADVICE}") from None


def _rules(save: dict[str, Any], plugins: Iterable[Any]) -> Rules:
    in_hand = [(item, _load._resolved(item, "plugin")) for item in plugins]
    supplied = {found.manifest.id: item for item, found in in_hand if not isinstance(found, Pack)}
    chosen = []
    for plugin in save["plugins"]:
        name = plugin["id"]
        # Never through `load`'s own look-up, which would take a path from the save and run it.
        if name not in supplied and name not in discovery.installed_ids():
            raise SaveError(f"it needs the plugin {name!r} {plugin['version']!r}; install that")
        chosen.append(supplied[name] if name in supplied else discovery.by_id(name).root)
    packs = [Pack(str(pack["text"]), str(pack["name"])) for pack in save["packs"]]
    return _load.load(chosen[0], [*chosen[1:], *packs], dict(save["options"]))
