"""From a selection's plugins and files to rules; or to all that is wrong, and where."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Iterator

from attrs import evolve, frozen

from . import hooks, hookspecs
from ._engine import loop, phases, proceed, prompts, sealed
from ._model import content
from ._model.errors import MeeplugError, PackError, PluginError, SelectionError
from ._model.names import slug, unknown
from ._packs.cells import UNLESS_NEW
from ._packs.conditions import Conditions
from ._packs.lines import once_for_each_column
from ._packs.merge import Merger
from ._packs.pack import Change, Pack, changes_in, data_files, located, opened
from ._plugins import discovery, selection
from ._plugins.discovery import Plugin
from ._plugins.manifest import CORE, VERSION, Manifest, OptionValue
from ._plugins.scanning import scan
from ._rules import Rules, Selection

MAX_PROBLEMS = 50
_MOST_TRIED = 40  # changes that are left out in turn, to find the one that breaks the rules
_CORE = Plugin(
    Manifest(id=CORE, title=CORE, version=VERSION),
    hooks,
    listed=(content, hookspecs, prompts, phases, loop, proceed, sealed),
)
_scanned = functools.lru_cache(maxsize=64)(scan)
Packs = tuple[tuple[Manifest, Pack], ...]


class _NeededError(PackError, SelectionError):
    """A pack takes away what the rules need. Programs catch that as either of these."""


@frozen
class Sources:
    """All that decides a selection's rules."""

    plugins: tuple[Plugin, ...]
    data: tuple[tuple[str, Pack], ...]  # each plugin's files, with its id
    packs: Packs
    options: tuple[tuple[str, OptionValue], ...]
    checked: bool = True


@functools.lru_cache(maxsize=64)
def build(sources: Sources) -> Rules:
    try:
        return _built(sources, None)
    except (PackError, SelectionError) as error:
        problems = list(dict.fromkeys(str(error).split("\n")))
        shown = [_placed(sources, problem) for problem in problems[:MAX_PROBLEMS]]
        more, shown = len(problems) - len(shown), once_for_each_column(shown)
        raise type(error)("\n".join(shown + [f"... and {more:,} more"] * bool(more))) from None


def _built(sources: Sources, left_out: tuple[Pack, Change] | None) -> Rules:
    definitions, implementations = _scanned((_CORE, *sources.plugins))
    manifests, options = [plugin.manifest for plugin in sources.plugins], dict(sources.options)
    declared = selection.declared_options(manifests)
    conditions = Conditions(manifests, options)
    data = conditions.data_in_order(sources.data)
    packs = _in_order(sources, [file for _, file in data])
    order = selection.ordered(manifests, [manifest for manifest, _ in packs])
    merger = Merger(definitions, order, functools.partial(_way_to, sources))
    by_id, game = {manifest.id: manifest for manifest in manifests}, manifests[0].id
    for author, file in data:
        required = (*by_id[author].requires, *conditions.required(file))
        merger.apply(file, author, definitions.effects_for([author], required, [game]))
    built_in = merger.so_far()
    for manifest, pack in sorted(packs, key=lambda pair: list(order).index(pair[0].id)):
        if unmet := conditions.unmet(pack):
            raise SelectionError(f"{pack.name} is for {unmet}; choose that, or leave it out")
        # An expansion's effect comes before the game's, which may be newer than the pack.
        effects = definitions.effects_for({*manifest.requires} - {game}, by_id.keys() - {game})
        skipped = left_out[1] if left_out and left_out[0] is pack else None
        merger.apply(pack, manifest.id, effects, skipped)
    tables = merger.tables()
    gathered = Selection(
        core=_CORE,
        plugins=sources.plugins,
        packs=tuple((m, p.text, p.name) for name in order for m, p in packs if m.id == name),
        options=options,
        definitions=definitions,
        implementations=implementations,
        content=tables,
        editors=merger.editors(),
        changers=merger.changers(),
        places=merger.places(),
        map_file=merger.last_change("area"),
        conditions=conditions.entries_by_option(file for _, file in sources.data),
        built_in=built_in,
        checked=sources.checked,
    )
    if merger.problems:
        error = _NeededError if merger.breaks_a_need else PackError
        raise error("\n".join([*merger.problems, *_further_problems(merger, gathered)]))
    for name, option in declared.items():
        if option.content and options[name] not in tables.get(option.content, ()):
            problem = unknown(option.content, options[name], tables.get(option.content, ()))
            raise SelectionError(f"option {name}: {problem}")
    return Rules(gathered)


def _further_problems(merger: Merger, gathered: Selection) -> list[str]:
    """What the sound entries' own checks find, if the unsound ones cannot mislead them."""
    with contextlib.suppress(MeeplugError, LookupError):
        try:
            if merger.can_go_on:
                Rules(gathered)
        except PackError as error:
            files = tuple(f"{name}: " for _, _, name in gathered.packs)
            return [problem for problem in str(error).split("\n") if problem.startswith(files)]
    return []


def _in_order(sources: Sources, data: list[Pack]) -> Packs:
    """A pack comes after one whose entry it changes, or whose removal makes room for its own."""
    if len(sources.packs) < 2:
        return sources.packs
    there: set[tuple[str, str]] = set()
    for change, kind, name in itertools.chain.from_iterable(map(changes_in, data)):
        (there.discard if change == "remove" else there.add)((kind, name))
    gives: dict[str, set[tuple[str, str]]] = {}
    needs: dict[str, set[tuple[str, str]]] = {}
    for manifest, pack in sources.packs:
        changes = [
            ("add" if change in UNLESS_NEW and (kind, name) not in there else change, (kind, name))
            for change, kind, name in changes_in(pack)
        ]
        first = {key for change, key in changes if change == ("remove" if key in there else "add")}
        then = {key for change, key in changes if (change == "add") == (key in there)}
        gives[manifest.id], needs[manifest.id] = first, then - first
    packs = tuple(
        (evolve(m, after=(*m.after, *(id for id in gives if gives[id] & needs[m.id]))), pack)
        for m, pack in sources.packs
    )
    try:
        selection.ordered([p.manifest for p in sources.plugins], [m for m, _ in packs])
    except SelectionError:  # the manifests say otherwise
        return sources.packs
    return packs


def _way_to(sources: Sources, kind: str, name: str) -> str:
    """Which option or expansion would supply an entry that the selection lacks."""
    game, files = sources.plugins[0].id, list(sources.data)
    enabled = {plugin.id for plugin in sources.plugins}
    for installed in discovery.installed():
        other = installed.manifest
        if other and other.id not in enabled and slug(other.game or "") == game:
            with contextlib.suppress(MeeplugError):
                files += [(other.id, file) for file in data_files(discovery.by_id(other.id))]
    for author, file in files:
        with contextlib.suppress(PackError):
            if {(each, kind, name) for each in ("add", *UNLESS_NEW)} & {*changes_in(file)}:
                ways = [f"enable '{author}'"] * (author not in enabled)
                conditions = opened(file)[0].when.items()
                ways += [f"choose the option {key}={value}".lower() for key, value in conditions]
                if ways:
                    return f"'{name}' is not in this selection; {' and '.join(ways)}"
    return ""


def _placed(sources: Sources, problem: str) -> str:
    """A problem with its line. One that shows outside the packs is traced to a pack's change."""
    packs = [pack for _, pack in sources.packs]
    for pack in packs:
        if problem.startswith(f"{pack.name}: the map: "):  # which no one entry is
            break
        if problem.startswith((f"{pack.name}: ", f"{pack.name} is ")):
            return located(problem, pack)
    for pack, change in itertools.islice(_suspects(packs), _MOST_TRIED):
        try:
            _built(sources, (pack, change))
        except (PackError, SelectionError, PluginError) as error:
            if isinstance(error, PluginError) or problem in str(error):
                continue
        problem = problem.removeprefix(f"{pack.name}: ")
        for author, file in sources.data:
            problem = problem.replace(f"{file.name}: add.", f"in '{author}', ")
        place = f"{pack.name}: {'.'.join(change)}: with this, "
        return located(place, pack).replace("with this, ", f"with this, {problem}")
    for _, file in sources.data:
        problem = located(problem, file)
    return problem


def _suspects(packs: list[Pack]) -> Iterator[tuple[Pack, Change]]:
    changes = [(pack, change) for pack in packs for change in changes_in(pack)]
    likeliest = ["remove", "patch", "replace", *UNLESS_NEW, "add"]
    return iter(sorted(changes, key=lambda pair: likeliest.index(pair[1][0])))
