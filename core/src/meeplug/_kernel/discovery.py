"""Finding plugins: by entry point, by path, or as an object in hand."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib
import importlib.metadata
import importlib.util
import pkgutil
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import frozen

from .errors import MeeplugError, PluginError, SelectionError, blame
from .manifest import API_VERSION, Manifest
from .names import slug, unknown

GROUP = "meeplug"
_NOT_RULES = re.compile("tests?(_.*)?|testing|conftest|__main__")


@frozen(eq=False)
class Plugin:
    """An imported plugin: its manifest, and every module in which it may define things."""

    manifest: Manifest
    root: Any
    modules: tuple[Any, ...]
    path: Path | None = None  # set if it was enabled by path

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plugin) and self.root is other.root

    def __hash__(self) -> int:
        return id(self.root)

    @property
    def folder(self) -> Path:
        file = getattr(self.root, "__file__", None)
        return Path(file).parent if file else Path()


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
    return list(_entry_points(tuple(sys.path)))


def installed() -> list[Installed]:
    """Every installed game and expansion, by id. This imports them all; a game imports its own."""
    listing = []
    for name in installed_ids():
        try:
            listing.append(Installed(name, by_id(name).manifest))
        except MeeplugError as error:
            listing.append(Installed(name, None, str(error)))
    return listing


def by_id(name: str, what: str = "plugin") -> Plugin:
    entries = _entry_points(tuple(sys.path)).get(slug(name))
    if not entries:
        raise SelectionError(
            f"{unknown(what, name, installed_ids()).rstrip('.')} "
            "(it is not installed: see `meeplug list`, and `pip install` its folder or wheel)"
        )
    if len({entry.value for entry in entries}) > 1:
        packages = sorted(entry.dist.name if entry.dist else entry.value for entry in entries)
        raise SelectionError(
            f"plugin '{slug(name)}' is installed twice, by {' and '.join(packages)}; uninstall one"
        )
    try:
        root = entries[0].load()
    except (Exception, SystemExit) as error:
        raise blame(error, slug(name), "its import")  # noqa: B904 - blame keeps the cause
    plugin = by_object(root, slug(name))
    if plugin.manifest.id != slug(name):
        problem = f"its manifest has the id '{plugin.manifest.id}', unlike its entry point"
        raise PluginError(problem, slug(name))
    return plugin


def by_path(path: Path) -> Plugin:
    file = (path / "__init__.py" if path.is_dir() else path).resolve()
    if not file.is_file():
        raise SelectionError(f"{path} is no plugin: give a .py file, or a folder with __init__.py")
    name = f"meeplug_trial_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        if spec is None or spec.loader is None:
            raise SelectionError(f"{path} is no Python module")
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise blame(error, str(path), "its import")  # noqa: B904
    plugin = by_object(sys.modules[name], str(path))
    return Plugin(plugin.manifest, plugin.root, plugin.modules, path.resolve())


def by_object(root: Any, name: str = "") -> Plugin:
    name = name or getattr(root, "__name__", repr(root))
    manifest = getattr(root, "manifest", None)
    if not isinstance(manifest, Manifest):
        raise PluginError("it has no `manifest = meeplug.Manifest(...)`", name)
    if manifest.api != API_VERSION:
        problem = f"it is written for API {manifest.api}, but this meeplug has API {API_VERSION}"
        raise PluginError(problem, manifest.id)
    try:
        return Plugin(manifest, root, tuple(_modules(root)))
    except (Exception, SystemExit) as error:
        raise blame(error, manifest.id, "its import")  # noqa: B904


def _modules(root: Any) -> list[Any]:
    modules = [root]
    if isinstance(root, ModuleType) and hasattr(root, "__path__"):
        for name in sorted(found.name for found in pkgutil.iter_modules(root.__path__)):
            if not _NOT_RULES.fullmatch(name):
                modules += _modules(importlib.import_module(f"{root.__name__}.{name}"))
    return modules
