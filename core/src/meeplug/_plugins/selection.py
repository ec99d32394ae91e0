"""Whether some manifests can be enabled together, in which order, and with which options."""

from __future__ import annotations

import graphlib
from collections.abc import Callable, Collection, Mapping, Sequence

from .._model.errors import SelectionError
from .._model.names import quoted, slug, unknown
from .manifest import CORE, VERSION, Manifest, Option, OptionValue, parse_option


def check_together(base: Manifest, extras: Sequence[Manifest]) -> None:
    if base.game is not None:
        raise SelectionError(
            f"'{base.id}' is an expansion, not a game; play '{base.game}' with '{base.id}'"
        )
    ids = [base.id, *(extra.id for extra in extras)]
    for extra in extras:
        if extra.game is None:
            raise SelectionError(f"'{extra.id}' is a game, not an expansion; play it on its own")
        if slug(extra.game) != base.id:
            raise SelectionError(
                f"'{extra.id}' is for '{extra.game}', not '{base.id}'; "
                f"leave it out, or play '{extra.game}'"
            )
        if ids.count(extra.id) > 1:
            raise SelectionError(f"two plugins or packs have the id '{extra.id}'; rename one")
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
    present = {**enabled, CORE: VERSION}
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
            least = part.operator != "===" and Version(part.version.removesuffix(".*"))
            if part.operator == ">" or (least and part.operator != "!=" and found < least):
                raise SelectionError(f"{start}, but {name} {found} is too old; upgrade {name}")
            raise SelectionError(
                f"{start}, but this is {name} {found}; look for a newer '{manifest.id}'"
            )


def ordered(plugins: Sequence[Manifest], packs: Sequence[Manifest]) -> dict[str, frozenset[str]]:
    """The ids in order, each with all that is declared to come before it.

    The base game (`plugins[0]`) is first, and packs follow plugins. The id settles the rest.
    """
    earlier: dict[str, set[str]] = {manifest.id: set() for manifest in (*plugins, *packs)}
    for manifest in plugins[1:]:
        earlier[manifest.id].add(plugins[0].id)
    for manifest in packs:
        earlier[manifest.id].update(plugin.id for plugin in plugins)
    for manifest in (*plugins, *packs):
        earlier[manifest.id].update(earlier.keys() & {*manifest.requires, *manifest.after})
        for later in earlier.keys() & set(manifest.before):
            earlier[later].add(manifest.id)
    sorter = graphlib.TopologicalSorter({name: sorted(earlier[name]) for name in sorted(earlier)})
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        raise SelectionError(
            f"these must each come before the next: {' > '.join(error.args[1])}; "
            "drop a `before`, `after` or `requires`"
        ) from None
    order: dict[str, frozenset[str]] = {}
    ready: list[str] = []
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()])
        name = ready.pop(0)
        order[name] = frozenset(earlier[name]).union(*(order[other] for other in earlier[name]))
        sorter.done(name)
    return order


def declared_options(manifests: Sequence[Manifest]) -> dict[str, Option]:
    options: dict[str, Option] = {}
    owners: dict[str, str] = {}
    for manifest in manifests:
        for option in manifest.options:
            if option.id in options:
                raise SelectionError(
                    f"'{owners[option.id]}' and '{manifest.id}' both have an option "
                    f"'{option.id}'; leave one out"
                )
            options[option.id], owners[option.id] = option, manifest.id
    return options


def chosen_options(
    manifests: Sequence[Manifest],
    given: Mapping[str, object],
    added: Callable[[str, Mapping[str, OptionValue]], Collection[str]] = lambda kind, values: (),
) -> dict[str, OptionValue]:
    """`added` gives the new entries of a kind of content, under some options."""
    options = declared_options(manifests)
    values = {name: option.default for name, option in options.items()}
    unchosen = dict(options)
    for key, value in given.items():
        name = slug(str(key))
        if name not in options:
            raise SelectionError(
                f"{unknown('option', key, options)} "
                "(an expansion's options need that expansion enabled)"
            )
        values[name] = parse_option(options[name], value)
        unchosen.pop(name, None)
    for name, option in unchosen.items():
        if option.prefer_added and len(new := added(option.content, values)) == 1:
            (values[name],) = new
    return values
