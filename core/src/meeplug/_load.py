"""`load`: from names, paths and options to rules."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import evolve

from ._build import Sources, build
from ._model.errors import MeeplugError, PackError, SelectionError
from ._model.names import quoted
from ._packs.cells import SUFFIXES
from ._packs.conditions import Conditions
from ._packs.pack import Pack, changes_in, data_files, manifest_of
from ._plugins import discovery, selection
from ._plugins.discovery import Plugin
from ._plugins.manifest import Manifest, OptionValue
from ._rules import Rules, selection_of

MAX_EXPANSIONS = 200


def load(
    game: Any, expansions: Iterable[Any] = (), options: Mapping[str, object] | None = None
) -> Rules:
    """The rules of a game with these expansions and data packs, and no others.

    A plugin is an installed id, a module, an object with a `manifest`, or the path of a `.py` file
    or package folder. A pack is a `Pack` or the path of a `.toml`, `.csv` or `.xlsx` file. Their
    order here does not matter. Loading the same again gives the same rules, unless a file has been
    edited. With `Rules` in place of the game, the expansions and options are added to theirs.
    """
    if isinstance(game, Rules):
        old = selection_of(game)
        more = [expansions] if isinstance(expansions, (str, os.PathLike)) else expansions
        own = [*old.plugins[1:], *(Pack(text, name) for _, text, name in old.packs)]
        return load(old.plugins[0], [*own, *more], {**old.options, **(options or {})})
    return build(_sources(game, expansions, options or {}))


def reopened(game: Any, expansions: Iterable[Any], options: Mapping[str, object]) -> Rules:
    """The rules of a stored game. It was played with its packs, even if they fail a newer check."""
    sources = _sources(game, expansions, options)
    try:
        return build(sources)
    except (PackError, SelectionError):
        with contextlib.suppress(MeeplugError, LookupError):
            return build(evolve(sources, checked=False))
        raise


def _sources(game: Any, expansions: Iterable[Any], options: Mapping[str, object]) -> Sources:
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
    data = tuple((plugin.id, file) for plugin in plugins for file in data_files(plugin))
    added = functools.partial(_added, manifests, data, [pack for _, pack in packs])
    return Sources(
        tuple(plugins),
        data,
        tuple(sorted(packs, key=lambda pair: order.index(pair[0].id))),
        tuple(sorted(selection.chosen_options(manifests, options, added).items())),
    )


def _added(
    manifests: list[Manifest],
    data: tuple[tuple[str, Pack], ...],
    packs: list[Pack],
    kind: str,
    options: Mapping[str, OptionValue],
) -> set[str]:
    """The entries of one kind that expansions and packs add to the game's own."""
    files = Conditions(manifests, options).data_in_order(data)
    named, own, removed = set[str](), set[str](), set[str]()
    for author, file in [*files, *(("", pack) for pack in packs)]:
        for change, its_kind, name in changes_in(file):
            if its_kind == kind:
                (own if author == manifests[0].id else named).add(name)
                if change == "remove":
                    removed.add(name)
    return named - own - removed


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
    is_file = len(path.parts) > 1 or path.suffix.lower() in (
        ".toml",
        ".py",
        ".txt",
        *SUFFIXES,
        ".xls",
        ".ods",
    )
    if isinstance(item, str) and not (is_file or item[:1] == "." or item.endswith(("/", os.sep))):
        return discovery.by_id(item, what)
    return (
        discovery.by_path(path) if path.suffix == ".py" or os.path.isdir(path) else Pack.read(path)
    )


def manifest_for(item: Any, game: str) -> Manifest:
    """The manifest of a plugin or pack, given as to `load`. A pack is for `game` by default."""
    found = resolved(item, "plugin")
    return manifest_of(found, [game]) if isinstance(found, Pack) else found.manifest


def supplied(items: Iterable[Any]) -> tuple[dict[str, Plugin], list[Pack]]:
    """The plugins among these by id, and the packs: for a save or a scenario that names them."""
    found = [resolved(item, "plugin") for item in items]
    plugins = {plugin.id: plugin for plugin in found if isinstance(plugin, Plugin)}
    return plugins, [pack for pack in found if isinstance(pack, Pack)]


def with_versions(
    packs: list[Pack], given: list[Pack], game: str, error: type[MeeplugError]
) -> list[Pack]:
    """A file's own packs, with each that is `given` in the place of the one with its id."""
    by_id = {manifest_of(pack, [game]).id: pack for pack in packs} if given else {}
    for pack in given:
        if (name := manifest_of(pack, [game]).id) not in by_id:
            own = f"its packs are {', '.join(by_id)}" if by_id else "it has no pack"
            raise error(f"{pack.name} would replace its pack '{name}', but {own}")
        by_id[name] = pack
    return list(by_id.values()) if given else packs
