"""`load`: from names, paths and options to rules."""

from __future__ import annotations

import functools
import importlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import frozen

from ._kernel import discovery, selection
from ._kernel.discovery import Plugin
from ._kernel.errors import PackError, PluginError, SelectionError
from ._kernel.manifest import Manifest, Option, OptionValue
from ._kernel.names import quoted, unknown
from ._kernel.registry import Registry
from ._kernel.rules import CORE, MapError, Rules
from .packs._merge import Merger
from .packs._pack import Pack, manifest_of, opened

MAX_EXPANSIONS = 200


@frozen
class Recipe:
    """How some rules were loaded, so that a pickle or a save can load them again."""

    plugins: tuple[Plugin, ...]
    packs: tuple[Pack, ...]
    options: tuple[tuple[str, OptionValue], ...]
    conditions: tuple[str, ...]  # the options on which the content depends
    built_in: tuple[tuple[str, str], ...]  # each kind and id that there is before any pack

    def reduced(self) -> tuple[Any, ...]:
        return _unpickled, ([_pickled(p) for p in self.plugins], self.packs, dict(self.options))


def _pickled(plugin: Plugin) -> Any:
    if plugin.path is None and isinstance(plugin.root, ModuleType):
        return plugin.root.__name__
    return plugin.path or plugin.root


def _unpickled(plugins: list[Any], packs: tuple[Pack, ...], options: dict[str, Any]) -> Rules:
    base, *rest = [importlib.import_module(p) if isinstance(p, str) else p for p in plugins]
    return load(base, [*rest, *packs], options)


def load(
    game: Any, expansions: Iterable[Any] = (), options: Mapping[str, object] | None = None
) -> Rules:
    """The rules of a game with these expansions and data packs, and no others.

    A plugin is an installed id, a module, or the path of a `.py` file or package folder. A pack is
    a `Pack` or the path of a `.toml` file. Their order here does not matter.
    """
    base = _resolved(game, "game")
    if isinstance(base, Pack):
        raise SelectionError(f"{base.name} is a data pack; name its game, and add the pack to that")
    wanted = [expansions] if isinstance(expansions, (str, os.PathLike)) else list(expansions)
    if len(wanted) > MAX_EXPANSIONS:
        raise SelectionError(f"more than {MAX_EXPANSIONS} expansions and packs, the limit")
    found = dict.fromkeys(_resolved(item, "expansion") for item in wanted)
    plugins = [base, *(item for item in found if isinstance(item, Plugin))]
    manifests = [plugin.manifest for plugin in plugins]
    ids = [manifest.id for manifest in manifests]
    packs = [(manifest_of(p, ids), p) for p in found if isinstance(p, Pack)]
    selection.check_together(base.manifest, [*manifests[1:], *(m for m, _ in packs)])
    order = list(selection.ordered(manifests, [manifest for manifest, _ in packs]))
    return _rules(
        tuple(sorted(plugins, key=lambda plugin: order.index(plugin.manifest.id))),
        tuple(sorted(packs, key=lambda pair: order.index(pair[0].id))),
        tuple(sorted(selection.chosen_options(manifests, options or {}).items())),
    )


def _resolved(item: Any, what: str) -> Plugin | Pack:
    if isinstance(item, Pack):
        return item
    if not isinstance(item, (str, os.PathLike)):
        if not hasattr(item, "__dict__"):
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


@functools.lru_cache(maxsize=64)
def _registry(plugins: tuple[Plugin, ...]) -> Registry:
    return Registry([CORE, *plugins])


@functools.lru_cache(maxsize=64)
def _rules(
    plugins: tuple[Plugin, ...],
    packs: tuple[tuple[Manifest, Pack], ...],
    chosen: tuple[tuple[str, OptionValue], ...],
) -> Rules:
    registry, options = _registry(plugins), dict(chosen)
    manifests = [plugin.manifest for plugin in plugins]
    declared = selection.declared_options(manifests)
    merger = Merger(registry, selection.ordered(manifests, [manifest for manifest, _ in packs]))
    conditions: list[str] = []
    for plugin in plugins:
        for file in _data_files(plugin):
            conditions += opened(file)[0].when
            if not _unmet(file, declared, options):
                merger.apply(file, plugin.manifest.id)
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
    rules = Rules(registry, {manifest.id: manifest for manifest, _ in packs}, options, tables)
    rules._recipe = Recipe(
        plugins,
        tuple(pack for _, pack in packs),
        chosen,
        tuple(dict.fromkeys(conditions)),
        built_in,
    )
    rules._arrange_phases()
    merger.check(rules)
    try:
        rules._prepare()
    except MapError as error:
        raise PackError(f"{merger.last_change('area') or rules.game}: the map: {error}") from None
    return rules


def _data_files(plugin: Plugin) -> Iterator[Pack]:
    for pattern in plugin.manifest.data:
        paths = [Path(pattern)] if os.path.isabs(pattern) else sorted(plugin.folder.glob(pattern))
        if not paths:
            problem = f"its manifest lists the data '{pattern}', which is not in {plugin.folder}"
            raise PluginError(problem, plugin.manifest.id)
        yield from map(Pack.read, paths)


def _unmet(pack: Pack, declared: Mapping[str, Option], options: Mapping[str, OptionValue]) -> str:
    for name, value in opened(pack)[0].when.items():
        if name not in declared:
            raise PackError(f"{pack.name}: pack.when: {unknown('option', name, declared)}")
        try:
            wanted = declared[name]._parse(value)
        except SelectionError as error:
            raise PackError(f"{pack.name}: pack.when: {error}") from None
        if wanted != options[name]:
            return f"{name}={str(wanted).lower()}"
    return ""
