"""Saves: JSON that holds a game's selection, packs, state and history.

A save opens from its state, and not by a replay, so a corrected rule does not break it. Pickling a
game goes through the same data.
"""

import contextlib
import copyreg
import functools
import hashlib
import importlib
import inspect
import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import frozen

from .. import _load
from .._engine import history, loop
from .._engine.history import Anchor, History
from .._engine.serialize import checksum, plain_piece
from .._game import Game
from .._model.errors import MeeplugError, PackError, PluginError, SaveError
from .._model.marks import PROJECT
from .._model.pieces import Event
from .._model.state import State
from .._packs.pack import Pack, content_of, data_files, is_stored, opened, sheet_reader, stored_text
from .._packs.toml import decoded, read_bytes
from .._plugins import discovery
from .._plugins.manifest import VERSION
from .._plugins.selection import with_owners
from .._rules import Rules
from .._toolkit import required, toolkit
from ..files import write_atomically
from ._state import (
    DAMAGE,
    check_declared,
    digest_of,
    state_from,
    stored_state,
    structured,
    undeclared,
)

__all__ = ["Replay", "dump", "dumps", "load", "loads", "replay"]

FORMAT = 1
MAX_BYTES = 32_000_000
_ADVICE = "open an earlier copy, or start a new game"


def dumps(game: Game) -> str:
    """Write a game as JSON text. It holds everything, the hidden cards and the seed too.

    Raises:
        SaveError: If it would be too large to open.
        PluginError: If a plugin has put something into the game that cannot be saved.
    """
    text = _text_of(game)
    if len(text) > MAX_BYTES:
        problem = f"after {game.decisions:,} decisions this game is too large to be saved"
        raise SaveError(f"{problem}: a save may have at most {MAX_BYTES // 1_000_000} MB")
    return text


def dump(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game to a file, which then holds either the whole save or what it held before.

    Raises:
        SaveError: If the file cannot be written.
    """
    text = dumps(game)
    try:
        write_atomically(path, text.encode())
    except OSError as error:
        problem = f"cannot write the save: {error.strerror}"
        raise SaveError(f"{path}: {problem}; choose another path") from None


def loads(text: str | bytes, *, plugins: Iterable[Any] = ()) -> Game:
    """Open the game in a save's text, with its whole history and log.

    If the rules have changed since it was saved, `Game.changes` says how.

    Args:
        text: What `dumps` has written.
        plugins: Any that it names but that are not installed. A pack among these takes the place
            of the save's own pack with that id.

    Raises:
        SaveError: If it is damaged, or needs something that the rules lack.
    """
    return _open(text, "the save", plugins)


def load(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Game:
    """Open the game in a save file, as `loads` does."""
    return _open(read_bytes(Path(path), MAX_BYTES, SaveError), str(path), plugins)


@frozen
class Replay:
    """How a save's actions play under today's rules.

    Attributes:
        game: The game, as far as it could be played.
        actions: The save's actions.
        replayed: How many of those were played.
        divergence: What then differed from the save, if anything did.
    """

    game: Game
    actions: tuple[str, ...]
    replayed: int
    divergence: str = ""


def replay(path: str | os.PathLike[str], *, plugins: Iterable[Any] = ()) -> Replay:
    """Play a save file's actions again from its start, under the rules that are installed now."""
    game = load(path, plugins=plugins)
    try:
        return required("explanations", "a replay").replayed(game)  # type: ignore[no-any-return]
    except DAMAGE as error:
        problem = f"{path} has a damaged history ({error!r})"
        raise SaveError(f"{problem}; it can only be resumed") from None


_compact = json.JSONEncoder(separators=(",", ":")).encode


def _table(**texts: str) -> str:
    """Join texts that are JSON already. An underscore in a key stands for a hyphen."""
    return "{" + ",".join(f'"{key.replace("_", "-")}":{text}' for key, text in texts.items()) + "}"


def _text_of(game: Game) -> str:
    """A service saves after each move, so the text of what never changes is made only once."""
    rules, links = game.rules, game._history.links()
    before, now = links[0].written or {}, dict[int, Any]()

    def once(thing: Any, make: Callable[[Any], Any]) -> str:
        # The thing is kept beside its text, so that its id cannot pass to another.
        now[id(thing)] = before.get(id(thing)) or (thing, _compact(make(thing)))
        return str(now[id(thing)][1])

    def stored(state: State) -> str:
        return once(state, lambda state: stored_state(state, rules))

    # Only an anchor at which the rules changed is needed to play the history again.
    anchors = [
        _table(after=str(n), state=stored(a.state), rounds_before=str(len(a.state.past)))
        for n, link in enumerate(links)
        if (a := link.anchor) and (a.is_old or a.changes or a.holds is False)
    ]
    state = stored_state(game._state, rules)
    rounds = [once(events, lambda some: [*map(plain_piece, some)]) for events in game._state.past]
    head = {
        "meeplug": "save",
        "format": FORMAT,
        "plugins": [{"id": each.id, "version": each.version} for each in rules.plugins.values()],
        "options": with_owners(rules.options, [each.manifest for each in rules._selection.plugins]),
        "packs": plain_packs(rules),
        "players": game.players,
        "sources": _sources(rules),
        "digest": digest_of(state),
        "state": state,
    }
    parts = {key: _compact(value) for key, value in head.items()} | {
        "log": f"[{','.join(rounds)}]",
        "history": _table(
            checkpoint=stored(links[0].checkpoint),
            rounds_before=str(len(links[0].checkpoint.past)),
            actions=_compact([link.action for link in links[1:]]),
            anchors=f"[{','.join(anchors)}]",
        ),
        "flows": _compact(sorted(game._state.flows, key=str)),
        "drawn": _compact(sorted(game._state.drawn)),
        "undeclared": _compact(sorted(undeclared(game._state, rules))),
    }
    if explanations := toolkit("explanations"):  # other rules could not give the causes again
        parts["record"] = _table(**explanations.record_texts(game, before, now))
    if game.extras:
        parts["extras"] = _compact(game.extras)
    links[0].written = now
    return _table(**parts)


def _open(text: str | bytes, name: str, plugins: Iterable[Any]) -> Game:
    text = decoded(text, name, MAX_BYTES, SaveError)
    try:
        save = json.loads(text)
    except (ValueError, RecursionError) as error:
        problem = f"{name} is damaged or no save: it is not JSON ({error})"
        raise SaveError(f"{problem}; {_ADVICE}") from None
    if not isinstance(save, dict) or save.get("meeplug") != "save":
        raise SaveError(f"{name} is not a meeplug save; give a file in which a game was saved")
    try:
        if save["format"] > FORMAT:
            problem = f"it has format {save['format']}, which is newer than this meeplug's {FORMAT}"
            raise SaveError(f"{problem}; upgrade meeplug to open it")
        if save["format"] != FORMAT:
            raise ValueError("its format is unknown")
        return _resumed(rules_named(save, plugins), save)
    except PluginError:
        raise
    except MeeplugError as error:
        raise SaveError(f"{name} cannot be opened: {error}") from None
    except DAMAGE as error:
        problem = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise SaveError(f"{name} is damaged: {problem}; {_ADVICE}") from None


def _resumed(rules: Rules, save: dict[str, Any]) -> Game:
    """Rebuild the game in a save, so that it stands at its decision."""
    if digest_of(save["state"]) != save["digest"]:
        raise ValueError("its position does not match its digest")
    versions = {plugin["id"]: str(plugin["version"]) for plugin in save["plugins"]}
    past = structured(save["log"], tuple[tuple[Event, ...], ...])
    flows = frozenset((tuple(origin), tuple(into)) for origin, into in save.get("flows", ()))
    drawn = frozenset((str(plugin), str(name)) for plugin, name in save.get("drawn", ()))

    def read(data: Any, rounds_before: int) -> State:
        state = state_from(data, rules, versions)
        state.past, state.flows, state.drawn = past[:rounds_before], flows, drawn
        return state

    state, kept = read(save["state"], len(past)), save["history"]
    if "undeclared" in save:  # release 0.2 needed no declarations
        check_declared(state, rules, save["undeclared"])
    links = [History(read(kept["checkpoint"], kept["rounds-before"]))]
    for action in kept["actions"]:
        links.append(History(links[0].checkpoint, links[-1], str(action)))
    for anchor in kept.get("anchors", ()):
        # It only shortens a replay, so one with a step or a card that has gone can be spared.
        with contextlib.suppress(SaveError):
            then = read(anchor["state"], anchor["rounds-before"])
            links[int(anchor["after"])].anchor = Anchor(then, is_old=True)
    game, holds = Game(rules, state, links[-1]), None
    if "sources" not in save:
        # A save of 0.2 or before lacks flows, traces, chains and exact types in a plugin's state.
        again = history.reaching(game, links, state)
        holds = again is not None
        if again is not None:
            played = again._state
            state.slots, state.flows, state.drawn = played.slots, played.flows, played.drawn
            state.chains, state.traces = played.chains, played.traces
    links[-1].anchor = Anchor(state.copy(), holds, _changes(save, rules), bool(links[-1].anchor))
    game._decision = loop.current_decision(game)
    game.players = structured(save["players"], dict[str, str])
    game.extras = dict(save.get("extras", {}))
    if explanations := toolkit("explanations"):
        explanations.restore_record(game, save)
    return game


def rules_named(save: dict[str, Any], given: Iterable[Any], is_played: bool = True) -> Rules:
    """Load the rules that a save or a position names, with the plugins and packs `given`."""
    found = [_load.resolved(item, "plugin") for item in given]
    supplied, plugins = {each.id: each for each in found if not isinstance(each, Pack)}, []
    for plugin in save["plugins"]:
        # Never through `load`'s own look-up, which would take a path from the save and run it.
        if (name := plugin["id"]) not in supplied and name not in discovery.installed_ids():
            version = "" if plugin["version"] == "0" else f" {plugin['version']!r}"
            advice = "install that, or give its file with --with, or in Python with plugins="
            raise SaveError(f"it needs the plugin {name!r}{version}; {advice}")
        plugins.append(supplied.get(name) or discovery.by_id(name))
    own = [_stored_pack(str(pack["text"]), str(pack["name"])) for pack in save["packs"]]
    packs = with_versions(own, [each for each in found if isinstance(each, Pack)], plugins[0].id)
    loader = _load.load_stored if is_played and packs == own else _load.load
    return loader(plugins[0], [*plugins[1:], *packs], dict(save["options"]))


def with_versions(own: list[Pack], given: list[Pack], game: str) -> list[Pack]:
    """Return a file's own packs, with each that is `given` in the place of the one with its id."""
    by_id = {opened(pack).manifest([game]).id: pack for pack in own} if given else {}
    for pack in given:
        if (name := opened(pack).manifest([game]).id) not in by_id:
            has = f"its packs are {', '.join(by_id)}" if by_id else "it has no pack"
            raise SaveError(f"{pack.name} would replace its pack '{name}', but {has}")
        by_id[name] = pack
    return list(by_id.values()) if given else own


def plain_packs(rules: Rules) -> list[dict[str, str]]:
    """Return the content of the rules' packs, ready for JSON."""
    return [{"name": p.name, "text": p.text} for p in map(content_of, rules._selection.packs)]


def _stored_pack(text: str, name: str) -> Pack:
    """Release 0.2 stored a sheet as it was written, and the toolkit still reads it so."""
    if is_stored(text) or not (sheets := sheet_reader(name)):
        return Pack(text, name)
    tables = sheets.tables_as_stored(decoded(text, name, MAX_BYTES, PackError), name)
    return Pack(text if tables is None else stored_text(tables), name)


@functools.lru_cache(maxsize=16)
def _sources(rules: Rules) -> dict[str, dict[str, str]]:
    """Return the version and a checksum of meeplug and of each plugin and pack, by id."""
    sums = dict(zip(rules.packs, (checksum(p["text"]) for p in plain_packs(rules)), strict=True))
    for plugin in rules._selection.plugins:
        code = [_code_checksum(inspect.getmodule(each)) for each in plugin.modules]
        data = [content_of(file).text for file in data_files(plugin)]
        patterns = plugin.manifest.files
        found = [sorted(folder.glob(each)) for folder in plugin.folders for each in patterns]
        files = [p.read_bytes().replace(b"\r\n", b"\n") for ps in found for p in ps if p.is_file()]
        sums[plugin.id] = checksum([code, data, [hashlib.sha256(f).hexdigest() for f in files]])
    manifests = {**rules.plugins, **rules.packs}.items()
    versions = {name: {"version": m.version, "checksum": sums[name]} for name, m in manifests}
    return {PROJECT: {"version": VERSION}} | versions


# Cached, as a module goes on running the code that was imported, whatever becomes of its file.
@functools.cache
def _code_checksum(module: Any) -> str:
    try:
        return checksum(module.__spec__.loader.get_source(module.__name__))
    except AttributeError, ImportError:  # it was made in memory
        return ""


def _changes(save: dict[str, Any], rules: Rules) -> tuple[str, ...]:
    """Say which sources differ from the save's. An older save gives only the plugins' versions."""
    saved = save.get("sources") or {plugin["id"]: plugin for plugin in save["plugins"]}
    manifests, found = {**rules.plugins, **rules.packs}, []
    for name, now in _sources(rules).items():
        title, old = manifests[name].title if name in manifests else name, now | saved.get(name, {})
        if old["version"] != now["version"]:
            then = f"This game was saved with {title} {old['version']}"
            found.append(f"{then}, and goes on with {title} {now['version']}.")
        elif old.get("checksum") != now.get("checksum"):
            version = f" (version {now['version']}, then and now)" if now["version"] != "0" else ""
            found.append(f"{title} has been edited since this game was saved{version}.")
    return tuple(found)


def _reduce_rules(rules: Rules) -> tuple[Any, ...]:
    """Pickle rules as the selection that loads them, since a plugin manager cannot be pickled."""
    roots = [plugin.path or plugin.root for plugin in rules._selection.plugins]
    plugins = [root.__name__ if isinstance(root, ModuleType) else root for root in roots]
    return _unpickled_rules, (plugins, rules._selection.packs, dict(rules.options))


def _unpickled_rules(plugins: list[Any], packs: list[Pack], options: dict[str, Any]) -> Rules:
    base, *rest = [importlib.import_module(p) if isinstance(p, str) else p for p in plugins]
    return _load.load_stored(base, [*rest, *packs], options)


copyreg.pickle(Rules, _reduce_rules)
copyreg.pickle(Game, lambda game: (_resumed, (game.rules, json.loads(_text_of(game)))))
