"""`load`: from names, paths and options to rules."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from . import hooks
from ._engine import loop, phases, proceed, prompts
from ._model import content
from ._model.errors import PackError, PluginError, SelectionError
from ._model.names import quoted, unknown
from ._plugins import discovery, selection
from ._plugins.discovery import Plugin
from ._plugins.manifest import CORE, VERSION, Manifest, Option, OptionValue, parse_option
from ._plugins.scanning import scan
from ._rules import Rules, Selection
from .packs._merge import Merger
from .packs._pack import Pack, manifest_of, opened

MAX_EXPANSIONS = 200
_CORE = Plugin(
    Manifest(id=CORE, title=CORE, version=VERSION),
    hooks,
    listed=(content, hooks, prompts, phases, loop, proceed),
)
_scanned = functools.lru_cache(maxsize=64)(scan)


def load(
    game: Any, expansions: Iterable[Any] = (), options: Mapping[str, object] | None = None
) -> Rules:
    """The rules of a game with these expansions and data packs, and no others.

    A plugin is an installed id, a module, an object with a `manifest`, or the path of a `.py` file
    or package folder. A pack is a `Pack` or the path of a `.toml` file. Their order here does not
    matter. Loading the same again gives the same rules, unless a file has been edited.
    """
    base = resolved(game, "game")
    if isinstance(base, Pack):
        raise SelectionError(f"{base.name} is a data pack; name its game, and add the pack to that")
    wanted = [expansions] if isinstance(expansions, (str, os.PathLike)) else list(expansions)
    if len(wanted) > MAX_EXPANSIONS:
        raise SelectionError(f"more than {MAX_EXPANSIONS} expansions and packs, the limit")
    found = dict.fromkeys(resolved(item, "expansion") for item in wanted)
    plugins = [base, *(item for item in found if isinstance(item, Plugin))]
    manifests = [plugin.manifest for plugin in plugins]
    ids = [manifest.id for manifest in manifests]
    packs = [(manifest_of(p, ids), p) for p in found if isinstance(p, Pack)]
    selection.check_together(base.manifest, [*manifests[1:], *(m for m, _ in packs)])
    order = list(selection.ordered(manifests, [manifest for manifest, _ in packs]))
    plugins.sort(key=lambda plugin: order.index(plugin.id))
    return _rules(
        tuple(plugins),
        tuple((plugin.id, file) for plugin in plugins for file in _data_files(plugin)),
        tuple(sorted(packs, key=lambda pair: order.index(pair[0].id))),
        tuple(sorted(selection.chosen_options(manifests, options or {}).items())),
    )


def resolved(item: Any, what: str) -> Plugin | Pack:
    if isinstance(item, Plugin | Pack):
        return item
    if not isinstance(item, (str, os.PathLike)):
        if not hasattr(item, "__dict__") and not hasattr(item, "manifest"):
            raise SelectionError(
                f"{quoted(item)} is no {what}; give its id, such as a name from `meeplug list`"
            )
        return discovery.by_object(item)
    path = Path(item)
    is_file = len(path.parts) > 1 or path.suffix.lower() in (".toml", ".py", ".txt")
    if isinstance(item, str) and not (is_file or item[:1] == "." or item.endswith(("/", os.sep))):
        return discovery.by_id(item, what)
    return (
        discovery.by_path(path) if path.suffix == ".py" or os.path.isdir(path) else Pack.read(path)
    )


def supplied(items: Iterable[Any]) -> dict[str, Plugin]:
    """The plugins among these, by id: for a save or a scenario that names uninstalled ones."""
    found = [resolved(item, "plugin") for item in items]
    return {plugin.id: plugin for plugin in found if isinstance(plugin, Plugin)}


@functools.lru_cache(maxsize=64)
def _rules(
    plugins: tuple[Plugin, ...],
    data: tuple[tuple[str, Pack], ...],
    packs: tuple[tuple[Manifest, Pack], ...],
    chosen: tuple[tuple[str, OptionValue], ...],
) -> Rules:
    (definitions, implementations), options = _scanned((_CORE, *plugins)), dict(chosen)
    manifests = [plugin.manifest for plugin in plugins]
    declared = selection.declared_options(manifests)
    merger = Merger(definitions, selection.ordered(manifests, [manifest for manifest, _ in packs]))
    for author, file in data:
        if not _unmet(file, declared, options):
            merger.apply(file, author)
    built_in = merger.keys()
    for manifest, pack in packs:
        if unmet := _unmet(pack, declared, options):
            raise SelectionError(
                f"{pack.name} is for the option {unmet}; choose that, or leave it out"
            )
        merger.apply(pack, manifest.id)
    tables = merger.tables()
    for name, option in declared.items():
        if option.content and options[name] not in tables.get(option.content, ()):
            problem = unknown(option.content, options[name], tables.get(option.content, ()))
            raise SelectionError(f"option {name}: {problem}")
    gathered = Selection(
        core=_CORE,
        plugins=plugins,
        packs=tuple((manifest, pack.text, pack.name) for manifest, pack in packs),
        options=options,
        definitions=definitions,
        implementations=implementations,
        content=tables,
        places=merger.places(),
        map_file=merger.last_change("area"),
        conditions=tuple(dict.fromkeys(name for _, file in data for name in opened(file)[0].when)),
        built_in=built_in,
    )
    return Rules(gathered)


def _data_files(plugin: Plugin) -> Iterator[Pack]:
    for pattern in plugin.manifest.data:
        folders = plugin.folders
        found = (sorted(folder.glob(pattern)) for folder in folders)
        paths = [Path(pattern)] if os.path.isabs(pattern) else next(filter(None, found), [])
        if not paths:
            problem = f"its manifest lists the data '{pattern}', which is not in {folders[-1]}"
            raise PluginError(problem, plugin.id)
        yield from map(Pack.read, paths)


def _unmet(pack: Pack, declared: Mapping[str, Option], options: Mapping[str, OptionValue]) -> str:
    for name, value in opened(pack)[0].when.items():
        if name not in declared:
            raise PackError(f"{pack.name}: pack.when: {unknown('option', name, declared)}")
        try:
            wanted = parse_option(declared[name], value)
        except SelectionError as error:
            raise PackError(f"{pack.name}: pack.when: {error}") from None
        if wanted != options[name]:
            return f"{name}={str(wanted).lower()}"
    return ""
