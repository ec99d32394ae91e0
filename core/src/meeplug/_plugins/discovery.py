"""Finding plugins: by entry point, by path, or as an object in hand."""

from __future__ import annotations

import contextlib
import functools
import importlib.metadata
import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from attrs import frozen

from .._model.errors import FAILURES, MeeplugError, PluginError, SelectionError, blame
from .._model.names import slug, unknown
from .manifest import API_VERSION, CORE, Manifest
from .modules import imported_from, modules_of
from .selection import check_versions

GROUP = "meeplug"


@frozen(eq=False)
class Plugin:
    """An imported plugin. Its `root` is a package, a module or any object with a manifest."""

    manifest: Manifest
    root: Any
    path: Path | None = None  # set if it was enabled by path
    listed: tuple[Any, ...] = ()  # the core names its modules; others are searched

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plugin) and self.root is other.root

    def __hash__(self) -> int:
        return id(self.root)

    @property
    def id(self) -> str:
        return self.manifest.id

    @functools.cached_property
    def modules(self) -> tuple[Any, ...]:
        """Where it may define things. These are imported late, once its `requires` are met."""
        with _importing(self.id):
            return self.listed or tuple(modules_of(self.root))

    @functools.cached_property
    def libraries(self) -> tuple[Any, ...]:
        """The modules of all that it `uses`."""
        with _importing(self.id):
            return tuple(module for used in self.manifest.uses for module in modules_of(used))

    @property
    def folders(self) -> list[Path]:
        """Where its data files are looked for. An object's may also be beside its class."""
        if file := getattr(self.root, "__file__", None):
            return [Path(file).parent]
        kind = self.root if inspect.isclass(self.root) else type(self.root)
        file = getattr(sys.modules.get(kind.__module__), "__file__", None)
        return [Path(), Path(file).parent] if file and kind.__module__ != "types" else [Path()]


# Each gives plugins that count as installed for now: those that pytest is told of, during a test.
uninstalled: list[Callable[[], dict[str, Plugin]]] = []


@frozen
class Installed:
    """An installed plugin: its `manifest`, or else the `error` that it gives."""

    id: str
    manifest: Manifest | None
    error: str = ""


@functools.lru_cache(maxsize=4)
def _entry_points(search_path: tuple[str, ...]) -> dict[str, list[importlib.metadata.EntryPoint]]:
    found: dict[str, list[importlib.metadata.EntryPoint]] = {}
    try:
        entries = list(importlib.metadata.entry_points(group=GROUP))
    except (TypeError, ValueError):  # one package's damaged metadata must not hide the others
        entries = []
        for package in importlib.metadata.distributions():
            with contextlib.suppress(TypeError, ValueError):
                entries += package.entry_points.select(group=GROUP)
    for entry in entries:
        found.setdefault(slug(entry.name), []).append(entry)
    return dict(sorted(found.items()))


def installed_ids() -> list[str]:
    return list({**_entry_points(tuple(sys.path)), **_stand_ins()})


def _stand_ins() -> dict[str, Plugin]:
    return {name: plugin for source in uninstalled for name, plugin in source().items()}


def installed() -> list[Installed]:
    """Every installed game and expansion, by id. This imports them all; a game imports its own."""
    listing = []
    for name in installed_ids():
        try:
            plugin = by_id(name)
            check_versions(plugin.manifest, {})
            listing.append(Installed(name, plugin.manifest if plugin.modules else None))
        except MeeplugError as error:
            listing.append(Installed(name, None, str(error)))
    return listing


def by_id(name: str, what: str = "plugin") -> Plugin:
    if plugin := _stand_ins().get(slug(name)):
        return plugin
    entries = _entry_points(tuple(sys.path)).get(slug(name))
    if not entries:
        raise SelectionError(
            f"{unknown(what, name, installed_ids()).rstrip('.')} "
            "(it is not installed: see `meeplug list`, or give the path of its folder)"
        )
    if len({entry.value for entry in entries}) > 1:
        packages = sorted(entry.dist.name if entry.dist else entry.value for entry in entries)
        raise SelectionError(
            f"plugin '{slug(name)}' is installed twice, by {' and '.join(packages)}; uninstall one"
        )
    with _importing(slug(name)):
        root = entries[0].load()
    plugin = by_object(root, slug(name))
    if plugin.manifest.id != slug(name):
        problem = f"its manifest has the id '{plugin.manifest.id}', unlike its entry point"
        raise PluginError(problem, slug(name))
    return plugin


def by_path(path: Path) -> Plugin:
    """A project's folder, as `meeplug new` writes one, stands for the package in it."""
    packages = [] if (path / "__init__.py").exists() else list(path.glob("src/*/__init__.py"))
    path = packages[0].parent if len(packages) == 1 else path
    with _importing(str(path)):
        root = imported_from(path)
    return Plugin(by_object(root, str(path)).manifest, root, path.resolve())


def by_object(root: Any, name: str = "") -> Plugin:
    name = name or getattr(root, "__name__", repr(root))
    manifest = getattr(root, "manifest", None)
    if not isinstance(manifest, Manifest):
        raise PluginError("it has no `manifest = meeplug.Manifest(...)`", name)
    if manifest.api != API_VERSION:
        problem = f"it is written for API {manifest.api}, but this meeplug has API {API_VERSION}"
        raise PluginError(problem, manifest.id)
    if manifest.id == CORE:
        raise PluginError(f"the id '{CORE}' is the core's; choose another", name)
    return Plugin(manifest, root)


@contextlib.contextmanager
def _importing(plugin: str) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        # An import fails before the manifest can say which versions it requires.
        source = error.name or "" if type(error) is ImportError else ""
        if source.startswith(CORE) and not source.startswith("meeplug_trial_"):
            problem = f"{error.args[0].partition(' (')[0]}: it is misspelt, or {source} is too old"
            raise PluginError(problem, plugin, "its import") from error
        blame(error, plugin, "its import")
