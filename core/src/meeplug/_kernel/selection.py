"""Whether some manifests can be enabled together, in which order, and with which options."""

from __future__ import annotations

import graphlib
from collections.abc import Mapping, Sequence

from .errors import SelectionError
from .manifest import Manifest, Option, OptionValue
from .names import slug, unknown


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
    for manifest in (base, *extras):
        for needed in manifest.requires:
            if needed not in ids:
                raise SelectionError(f"'{manifest.id}' requires '{needed}'; enable that too")
        for rival in manifest.conflicts:
            if rival in ids:
                raise SelectionError(f"'{manifest.id}' conflicts with '{rival}'; leave one out")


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
    manifests: Sequence[Manifest], given: Mapping[str, object]
) -> dict[str, OptionValue]:
    options = declared_options(manifests)
    values = {name: option.default for name, option in options.items()}
    for key, value in given.items():
        name = slug(str(key))
        if name not in options:
            raise SelectionError(
                f"{unknown('option', key, options)} "
                "(an expansion's options need that expansion enabled)"
            )
        values[name] = options[name]._parse(value)
    return values
