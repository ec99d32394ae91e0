"""Whether some manifests can be enabled together, in which order, and with which options."""

import graphlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from attrs import evolve

from .._model.errors import SelectionError, clash
from .._model.marks import PROJECT
from .._model.names import quoted, slug, unknown
from .manifest import VERSION, Manifest, Option


def check_together(base: Manifest, extras: Sequence[Manifest]) -> None:
    """Raise `SelectionError` unless a game can be played with these expansions and packs."""
    if base.game is not None:
        problem = f"'{base.id}' is an expansion, not a game"
        raise SelectionError(f"{problem}; play '{base.game}' with '{base.id}'")
    ids = [base.id, *(extra.id for extra in extras)]
    for extra in extras:
        if extra.game is None:
            raise SelectionError(f"'{extra.id}' is a game, not an expansion; play it on its own")
        if slug(extra.game) != base.id:
            problem = f"'{extra.id}' is for '{extra.game}', not '{base.id}'"
            raise SelectionError(f"{problem}; leave it out, or play '{extra.game}'")
        if ids.count(extra.id) > 1:
            problem = f"two plugins or packs have the id '{extra.id}'"
            raise SelectionError(f"{problem}; rename one, or leave it out")
    versions = {manifest.id: manifest.version for manifest in (base, *extras)}
    for manifest in (base, *extras):
        check_versions(manifest, versions)
        for needed in manifest.requires:
            if needed not in ids:
                raise SelectionError(f"'{manifest.id}' requires '{needed}'; enable that too")
        for rival in manifest.conflicts:
            if rival in ids:
                raise SelectionError(f"'{manifest.id}' conflicts with '{rival}'; leave one out")


def check_versions(manifest: Manifest, enabled: Mapping[str, str]) -> None:
    """Refuse a plugin whose `requires` excludes this meeplug, or one of the `enabled` versions."""
    present = {**enabled, PROJECT: VERSION}
    for name, wanted in manifest.versions.items():
        # Imported here, since it is slow to import and few selections need it.
        from packaging.specifiers import InvalidSpecifier, SpecifierSet
        from packaging.version import InvalidVersion, Version

        start = f"'{manifest.id}' requires {name}{wanted}"
        try:
            ranges = SpecifierSet(wanted)
            found = Version(present[name]) if name in present else None
        except InvalidSpecifier:
            raise SelectionError(f"{start}, which is no range; write, say, {name}>=0.2") from None
        except InvalidVersion:
            problem = f"the version of '{name}' is {quoted(present[name])}, which is no number"
            raise SelectionError(f"{start}, but {problem}") from None
        for part in ranges:
            if found is None or part.contains(found, prereleases=True):
                continue
            least = part.operator not in ("===", "!=") and Version(part.version.removesuffix(".*"))
            if part.operator == ">" or (least and found < least):
                raise SelectionError(f"{start}, but {name} {found} is too old; upgrade {name}")
            advice = f"look for a newer '{manifest.id}'"
            raise SelectionError(f"{start}, but this is {name} {found}; {advice}")


def ordered(plugins: Sequence[Manifest], packs: Sequence[Manifest]) -> dict[str, frozenset[str]]:
    """Put the ids in order. Each maps to all that is declared to come before it.

    The base game, which is `plugins[0]`, comes first, and packs follow plugins. Where no manifest
    says otherwise, the ids settle the order, so that the order of `--with` changes nothing.
    """
    earlier: dict[str, set[str]] = {plugins[0].id: set()}
    earlier |= {manifest.id: {plugins[0].id} for manifest in plugins[1:]}
    earlier |= {manifest.id: {plugin.id for plugin in plugins} for manifest in packs}
    for manifest in (*plugins, *packs):
        # An export comes after the pack that it was made from, and may be given that one's name.
        after = {*manifest.after} - {manifest.id}
        earlier[manifest.id].update(earlier.keys() & {*manifest.requires, *after})
        for later in earlier.keys() & set(manifest.before):
            earlier[later].add(manifest.id)
    sorter = graphlib.TopologicalSorter({name: sorted(earlier[name]) for name in sorted(earlier)})
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        problem = f"these must each come before the next: {' > '.join(error.args[1])}"
        raise SelectionError(f"{problem}; drop a `before`, `after` or `requires`") from None
    order: dict[str, frozenset[str]] = {}
    ready: list[str] = []
    while sorter.is_active():
        name, *ready = sorted([*ready, *sorter.get_ready()])
        order[name] = frozenset(earlier[name]).union(*(order[other] for other in earlier[name]))
        sorter.done(name)
    return order


def with_distinct_options(manifests: Sequence[Manifest]) -> list[Manifest]:
    """Put each expansion's id before the id of any option that another expansion has too."""
    uses = Counter(option.id for each in manifests if each.game for option in each.options)
    shared = {name for name, count in uses.items() if count > 1}

    def distinct(manifest: Manifest) -> Manifest:
        if not manifest.game or shared.isdisjoint(option.id for option in manifest.options):
            return manifest
        options = [
            evolve(option, id=f"{manifest.id}-{option.id}") if option.id in shared else option
            for option in manifest.options
        ]
        return evolve(manifest, options=options)

    return list(map(distinct, manifests))


def declared_options(manifests: Sequence[Manifest]) -> dict[str, Option]:
    """Return all of these plugins' options, by their distinct ids."""
    options, owners = {}, dict[str, str]()
    for manifest in with_distinct_options(manifests):
        for option in manifest.options:
            if option.id in options:
                raise clash(owners[option.id], manifest.id, "option", option.id)
            options[option.id], owners[option.id] = option, manifest.id
    return options


def option_named(name: str, manifests: Sequence[Manifest], meant: Collection[str] = ()) -> Option:
    """Find an option by its id, with or without its plugin's id before it.

    Args:
        name: What someone has typed.
        manifests: Those of the enabled plugins.
        meant: The plugins whose option it is, if several have one of that name.

    Raises:
        SelectionError: If it names none, or several.
    """
    options, wanted = declared_options(manifests), slug(name)
    found = {
        manifest.id: options.get(f"{manifest.id}-{option.id}") or options[option.id]
        for manifest in manifests
        for option in manifest.options
        if wanted in (option.id, f"{manifest.id}-{option.id}")
    }
    found = {plugin: option for plugin, option in found.items() if plugin in meant} or found
    if wanted in options or len(found) == 1:
        return options.get(wanted) or found.popitem()[1]
    if found:
        either = " or ".join(option.id for option in found.values())
        raise SelectionError(f"several expansions have an option '{wanted}'; write {either}")
    advice = "an expansion's options need that expansion enabled"
    raise SelectionError(f"{unknown('option', name, options)} ({advice})")


def with_owners(values: Mapping[str, object], manifests: Sequence[Manifest]) -> dict[str, object]:
    """Name each option by which of these plugins has it, so that it stays theirs beside others."""
    owners = {option.id: each.id for each in manifests if each.game for option in each.options}
    return {
        f"{owners[slug(name)]}-{name}" if slug(name) in owners else name: value
        for name, value in values.items()
    }
