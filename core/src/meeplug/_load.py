"""`load`: from names, paths and options to `Rules`.

It imports the plugins and puts them in order, scans them for what they define, merges their data
files and the packs into content, and hands all of that to `Rules`.
"""

import contextlib
import functools
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from . import hooks, hookspecs
from ._engine import chains, interruptions, loop, phases, prompts
from ._model import content
from ._model.errors import MeeplugError, PackError, SelectionError
from ._model.marks import PROJECT
from ._model.names import quoted, slug, unknown
from ._packs.merge import Merger
from ._packs.pack import (
    SHEET_SUFFIXES,
    UNLESS_NEW,
    DataFile,
    Pack,
    data_files,
    opened,
    with_advice,
)
from ._plugins import discovery
from ._plugins.discovery import Plugin
from ._plugins.manifest import VERSION, Manifest, Option, OptionValue, parse_option
from ._plugins.scanning import scan
from ._plugins.selection import (
    check_together,
    check_versions,
    declared_options,
    option_named,
    ordered,
    with_owners,
)
from ._rules import Rules, Selection

MAX_EXPANSIONS = 200
_FILE_SUFFIXES = (".toml", ".py", ".txt", ".xls", ".ods", ".zip", *SHEET_SUFFIXES)

# The core is scanned like any plugin. A step, action or kind of content must be in one of these.
_CORE = Plugin(
    Manifest(id=PROJECT, title=PROJECT, version=VERSION),
    hooks,
    listed=(content, hookspecs, prompts, phases, loop, chains, interruptions),
)
_scanned = functools.lru_cache(maxsize=64)(scan)


class _NeededError(PackError, SelectionError):
    """A pack takes away what the rules need. Programs catch that as either of these."""


def load(
    game: Any, expansions: Iterable[Any] = (), options: Mapping[str, object] | None = None
) -> Rules:
    """Load the rules of a game with some expansions and data packs, and no others.

    Loading the same again gives the very same rules, unless a file has been edited.

    Args:
        game: The base game's plugin; or some `Rules`, to add expansions and options to theirs. A
            plugin is given by its installed id, as a module or an object with a `manifest`, or by
            the path of a `.py` file or a package's folder.
        expansions: Plugins and packs, in any order. A pack is a `Pack`, or the path of a `.toml`,
            `.csv`, `.xlsx` or `.zip` file.
        options: Values for the plugins' options, by id.

    Raises:
        SelectionError: If something is unknown, or these cannot be played together.
        PackError: If a data file has mistakes. It lists them all.
        PluginError: If a plugin is broken.
    """
    wanted = [expansions] if isinstance(expansions, (str, os.PathLike)) else list(expansions)
    if isinstance(game, Rules):
        base, *others = game._selection.plugins
        everything = [*others, *game._selection.packs, *wanted]
        chosen = with_owners(game.options, [plugin.manifest for plugin in others])
        return load(base, everything, {**chosen, **(options or {})})
    return _build(_select(game, wanted, options or {}))


def load_stored(game: Any, expansions: Iterable[Any], options: Mapping[str, object]) -> Rules:
    """Load the rules of a stored game. Its packs may fail a check that is newer than it is."""
    selection = _select(game, list(expansions), options)
    try:
        return _build(selection)
    except PackError, SelectionError:
        with contextlib.suppress(MeeplugError, LookupError):
            return _build(evolve(selection, is_checked=False))
        raise


def manifest_for(item: Any, game: str) -> Manifest:
    """Return the manifest of a plugin or pack, without loading any rules.

    Args:
        item: The plugin or pack, given as to `load`.
        game: The id of the game that a pack is for, if it does not say.
    """
    found = resolved(item, "plugin")
    return opened(found).manifest([game]) if isinstance(found, Pack) else found.manifest


@frozen
class Installed:
    """An installed game, expansion or pack.

    Attributes:
        id: The name by which it is enabled.
        manifest: Its manifest, or None if it cannot be imported.
        error: Why it cannot.
        file: For a data pack, where it is kept.
    """

    id: str
    manifest: Manifest | None
    error: str = ""
    file: Path | None = None


def installed() -> list[Installed]:
    """List all that is installed. This imports every plugin, which `load` does not."""
    listing = []
    for name in discovery.installed_ids():
        try:
            plugin = discovery.by_id(name)
            check_versions(plugin.manifest, {})
            listing.append(Installed(name, plugin.manifest if plugin.modules else None))
        except MeeplugError as error:
            listing.append(Installed(name, None, str(error)))
    for name, file in discovery.installed_packs().items():
        try:
            listing.append(Installed(name, manifest_for(file, ""), file=file))
        except MeeplugError as error:
            listing.append(Installed(name, None, str(error), file))
    return listing


def resolved(item: Any, what: str) -> Plugin | Pack:
    """Import a plugin or read a pack, given as to `load`. `what` is the word for it in an error."""
    if isinstance(item, (Plugin, Pack)):
        return item
    if not isinstance(item, (str, os.PathLike)):
        if not hasattr(item, "__dict__") and not hasattr(item, "manifest"):
            advice = "give its id, such as a name from `meeplug list`"
            raise SelectionError(f"{quoted(item)} is no {what}; {advice}")
        return discovery.by_object(item)
    path = Path(item)
    is_path = len(path.parts) > 1 or path.suffix.lower() in _FILE_SUFFIXES
    if isinstance(item, str) and not (is_path or item[:1] == "." or item.endswith(("/", os.sep))):
        file = discovery.installed_packs().get(slug(item))
        return Pack.read(file) if file else discovery.by_id(item, what)
    is_code = path.suffix == ".py" or os.path.isdir(path)
    return discovery.by_path(path) if is_code else Pack.read(path)


def _select(game: Any, expansions: list[Any], given: Mapping[str, object]) -> Selection:
    """Find the plugins and packs, check that they can be enabled together, and order them."""
    if isinstance(base := resolved(game, "game"), Pack):
        raise SelectionError(f"{base.name} is a data pack; name its game, and add the pack to that")
    if len(expansions) > MAX_EXPANSIONS:
        raise SelectionError(f"more than {MAX_EXPANSIONS} expansions and packs, the limit")
    found = dict.fromkeys(resolved(item, "expansion") for item in expansions)
    plugins = [base, *(item for item in found if isinstance(item, Plugin))]
    manifests, ids = [plugin.manifest for plugin in plugins], [plugin.id for plugin in plugins]
    packs = {pack: opened(pack).manifest(ids) for pack in found if isinstance(pack, Pack)}
    check_together(base.manifest, [*manifests[1:], *packs.values()])
    order = list(ordered(manifests, list(packs.values())))
    plugins.sort(key=lambda plugin: order.index(plugin.id))
    declared = declared_options(manifests)
    named = [(option_named(str(name), manifests), value) for name, value in given.items()]
    chosen = {option.id: parse_option(option, value) for option, value in named}
    selection = Selection(
        plugins=tuple(plugins),
        data=tuple((plugin.id, file) for plugin in plugins for file in data_files(plugin)),
        packs=tuple(sorted(packs, key=lambda pack: order.index(packs[pack].id))),
        options={name: option.default for name, option in sorted(declared.items())} | chosen,
    )
    for name, option in declared.items():
        new = _added(selection, option) if option.prefer_added and name not in chosen else set()
        if len(new) == 1:
            selection = evolve(selection, options={**selection.options, name: new.pop()})
    return selection


def _added(selection: Selection, option: Option) -> set[OptionValue]:
    """Return the entries that expansions and packs add, of the kind that an option names."""
    added: set[OptionValue] = set()
    others: set[str] = set()  # those that the game has itself, or that someone removes
    for author, file in [*_data_in_order(selection), *(("", opened(p)) for p in selection.packs)]:
        for change in file.changes:
            if change.kind == option.content and change.verb != "need":
                is_other = author == selection.plugins[0].id or change.verb == "remove"
                (others if is_other else added).add(change.id)
    return added - others


def _data_in_order(selection: Selection) -> list[tuple[str, DataFile]]:
    """List the plugins' files that apply. Each comes after those of the plugins that it names."""
    manifests = [plugin.manifest for plugin in selection.plugins]
    ids = [manifest.id for manifest in manifests]

    def rank(author: str, file: DataFile) -> tuple[int, bool]:
        named = [author, *file.requires, *(name.partition(".")[0] for name in file.header.when)]
        last = max(ids.index(name) for name in named if name in ids)
        return last, ids[last] != author

    files = [(author, opened(pack)) for author, pack in selection.data]
    files = [(author, file) for author, file in files if file.has_its_plugins(manifests)]
    files = [(a, file) for a, file in files if not file.unmet(manifests, selection.options, a)]
    return sorted(files, key=lambda pair: rank(*pair))


def _packs_in_order(selection: Selection, data: Sequence[DataFile]) -> dict[Manifest, DataFile]:
    """Put each pack after any that adds what it changes, or removes what it adds."""
    ids = [plugin.id for plugin in selection.plugins]
    files = {opened(pack).manifest(ids): opened(pack) for pack in selection.packs}
    existing: set[tuple[str, str]] = set()  # once the plugins' own files are merged
    for file in data:
        existing = (existing - _keys(file, "remove")) | _keys(file, "add", *UNLESS_NEW)
    # What a pack brings or takes away, and what it would have to find brought or taken away.
    gives, needs = {}, {}
    for manifest, file in files.items():
        new = _keys(file, "add", *UNLESS_NEW) - existing
        gives[manifest.id] = new | (_keys(file, "remove") & existing)
        missing = _keys(file, "remove", "replace", "patch") - existing
        needs[manifest.id] = ((_keys(file, "add") & existing) | missing) - gives[manifest.id]
    tied = {}
    for manifest, file in files.items():
        earlier = [name for name in gives if gives[name] & needs[manifest.id]]
        tied[evolve(manifest, after=(*manifest.after, *earlier))] = file
    try:
        order = list(ordered([plugin.manifest for plugin in selection.plugins], list(tied)))
    except SelectionError:  # their own manifests say otherwise
        return files
    return dict(sorted(tied.items(), key=lambda pair: order.index(pair[0].id)))


def _keys(file: DataFile, *verbs: str) -> set[tuple[str, str]]:
    """Return the kind and id of each entry that a file changes with one of these verbs."""
    return {change.key for change in file.changes if change.verb in verbs}


@functools.lru_cache(maxsize=64)
def _build(selection: Selection) -> Rules:
    try:
        return _merged(selection)
    except (PackError, SelectionError) as error:
        raise with_advice(error, selection) from None


def _merged(selection: Selection) -> Rules:
    """Scan the plugins, merge the data, and make the rules."""
    defined, functions = _scanned((_CORE, *selection.plugins))
    plugins = {plugin.id: plugin.manifest for plugin in selection.plugins}
    game, manifests, data = selection.plugins[0].id, [*plugins.values()], _data_in_order(selection)
    packs = _packs_in_order(selection, [file for _, file in data])
    merger = Merger(defined, game, ordered(manifests, list(packs)))
    for author, file in data:
        required = (*plugins[author].requires, *file.requires)
        merger.apply(file, author, defined.effects_for([author], required, [game]), required)
    built_in = [r.content for records in merger.records.values() for r in records.values()]
    for manifest, file in packs.items():
        if unmet := file.unmet(manifests, selection.options):
            raise SelectionError(f"{file.pack.name} is for {unmet}; choose that, or leave it out")
        # An expansion's effect comes before the game's, which may be newer than the pack.
        effects = defined.effects_for({*manifest.requires} - {game}, plugins.keys() - {game})
        merger.apply(file, manifest.id, effects, (*manifest.requires, *file.header.after))
    tables = merger.tables()
    selection = evolve(selection, packs=tuple(file.pack for file in packs.values()))
    parts = (selection, list(packs), defined, functions, tables, merger.records, built_in)
    if problems := merger.problems:
        # The sound entries' own checks may find more, if the unsound ones cannot mislead them.
        with contextlib.suppress(MeeplugError, LookupError):
            try:
                if merger.lacks_only_cards:
                    Rules(*parts)
            except PackError as error:
                problems += [p for p in error.problems if p.place.pack in selection.packs]
        raise (_NeededError if any(p.code == "need" for p in problems) else PackError)(*problems)
    for name, option in declared_options(manifests).items():
        known = tables.get(option.content, ())
        if option.content and selection.options[name] not in known:
            problem = unknown(option.content, selection.options[name], known)
            raise SelectionError(f"option {name}: {problem}")
    return Rules(*parts)
