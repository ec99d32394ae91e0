"""Finding and importing a plugin: by its entry point, by its path, or as an object in hand.

pluggy's own loader is not used, as it imports every plugin and stops at one that is broken.
"""

import contextlib
import functools
import hashlib
import importlib.metadata
import importlib.util
import inspect
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import field, frozen

from .._model.errors import FAILURES, PluginError, SelectionError, blame
from .._model.marks import PROJECT
from .._model.names import slug, unknown
from .._toolkit import toolkit
from .manifest import API_VERSION, Manifest

PACKS = "share/meeplug/packs"  # within the environment
_BY_PATH = "meeplug_trial_"  # how the name of a module begins, if it was imported from a path
_NEVER_RULES = re.compile("tests?|tests_.*|testing|conftest|__main__")
TESTS = re.compile(rb"(?m)(?<!@step\n)(?<!@step\r\n)^ *def test|^(import|from) pytest")

# Each function gives plugins that count as installed for now, such as those named to pytest.
uninstalled: list[Callable[[], dict[str, Plugin]]] = []


@frozen
class Plugin:
    """A plugin whose manifest has been imported. Two are equal if they have the very same root.

    Attributes:
        manifest: Its manifest.
        root: A package, a module, or any object that has the manifest.
        path: Where it is, if it was enabled by its path.
        listed: Its modules, if they are not to be searched for. Only the core lists them.
    """

    manifest: Manifest = field(eq=False)
    root: Any = field(eq=id)
    path: Path | None = field(default=None, eq=False)
    listed: tuple[Any, ...] = field(default=(), eq=False)

    @property
    def id(self) -> str:
        return self.manifest.id

    @functools.cached_property
    def modules(self) -> tuple[Any, ...]:
        """Where it may define things. These are imported late, once its `requires` are met."""
        with _importing(self.id):
            modules = self.listed or tuple(_modules_of(self.root))
            if checks := toolkit("checks"):
                checks.check_modules(self.id, modules)
        return modules

    @functools.cached_property
    def libraries(self) -> tuple[Any, ...]:
        """The modules of all that it `uses`."""
        with _importing(self.id):
            return tuple(module for used in self.manifest.uses for module in _modules_of(used))

    @property
    def folders(self) -> list[Path]:
        """Where its data files are looked for. An object's may also be beside its class."""
        if file := getattr(self.root, "__file__", None):
            return [Path(file).parent]
        kind = self.root if inspect.isclass(self.root) else type(self.root)
        file = getattr(sys.modules.get(kind.__module__), "__file__", None)
        return [Path(), Path(file).parent] if file and kind.__module__ != "types" else [Path()]


def installed_ids() -> list[str]:
    """List the ids of the installed plugins, without importing any."""
    return list({**_entry_points(tuple(sys.path)), **_stand_ins()})


def installed_packs() -> dict[str, Path]:
    """Return the file of each pack that `meeplug install` has put in this environment, by id."""
    return {file.stem: file for file in sorted(Path(sys.prefix, PACKS).glob("[!.]*"))}


def _stand_ins() -> dict[str, Plugin]:
    return {name: plugin for source in uninstalled for name, plugin in source().items()}


@functools.lru_cache(maxsize=4)
def _entry_points(search_path: tuple[str, ...]) -> dict[str, list[importlib.metadata.EntryPoint]]:
    """Return our entry points by id. `search_path` is only the key of the cache."""
    found: dict[str, list[importlib.metadata.EntryPoint]] = {}
    for package in importlib.metadata.distributions():
        # One package's damaged metadata must not hide the others.
        with contextlib.suppress(TypeError, ValueError):
            for entry in package.entry_points.select(group=PROJECT):
                found.setdefault(slug(entry.name), []).append(entry)
    return dict(sorted(found.items()))


def by_id(name: str, what: str = "plugin") -> Plugin:
    """Import an installed plugin. `what` is the word for it in an error."""
    plugin_id = slug(name)
    if plugin := _stand_ins().get(plugin_id):
        return plugin
    if not (entries := _entry_points(tuple(sys.path)).get(plugin_id)):
        advice = "it is not installed: see `meeplug list`, or give its folder, as in --with ./mine"
        raise SelectionError(f"{unknown(what, name, installed_ids())} ({advice})")
    if len({entry.value for entry in entries}) > 1:
        packages = " and ".join(sorted(e.dist.name if e.dist else e.value for e in entries))
        problem = f"plugin '{plugin_id}' is installed twice, by {packages}"
        raise SelectionError(f"{problem}; uninstall one")
    with _importing(plugin_id):
        root = entries[0].load()
    if (plugin := by_object(root, plugin_id)).id != plugin_id:
        problem = f"its manifest has the id '{plugin.id}', unlike its entry point"
        raise PluginError(problem, plugin_id)
    return plugin


def by_path(path: Path) -> Plugin:
    """Import a file or a package's folder. A project's folder stands for the one package in it."""
    packages = [] if (path / "__init__.py").exists() else sorted(path.glob("src/*/__init__.py"))
    path = packages[0].parent if len(packages) == 1 else path
    file = (path / "__init__.py" if path.is_dir() else path).resolve()
    if not file.is_file():
        advice = "give a .py file, or a folder with __init__.py; or for a pack, its file or its zip"
        if packages:
            advice = f"give one of its packages, {' or '.join(str(p.parent) for p in packages)}"
        raise SelectionError(f"{path} is no plugin: {advice}")
    with _importing(str(path)):
        root = _imported_from(file)
    return Plugin(by_object(root, str(path)).manifest, root, path.resolve())


def by_object(root: Any, name: str = "") -> Plugin:
    """Check that an object is a plugin. `name` is what an error calls it."""
    name = name or getattr(root, "__name__", repr(root))
    manifest = getattr(root, "manifest", None)
    if not isinstance(manifest, Manifest):
        raise PluginError("it has no `manifest = meeplug.Manifest(...)`", name)
    if manifest.api != API_VERSION:
        problem = f"it is written for API {manifest.api}, but this meeplug has API {API_VERSION}"
        raise PluginError(problem, manifest.id)
    if manifest.id == PROJECT:
        raise PluginError(f"the id '{PROJECT}' is the core's; choose another", name)
    return Plugin(manifest, root)


@contextlib.contextmanager
def _importing(plugin: str) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        # An import can fail before the manifest has said which versions it requires.
        source = error.name or "" if type(error) is ImportError else ""
        if source.startswith(PROJECT) and not source.startswith(_BY_PATH):
            problem = f"{error.args[0].partition(' (')[0]}: it is misspelt, or {source} is too old"
            raise PluginError(problem, plugin, "its import") from error
        blame(error, "its import", plugin)


def _imported_from(file: Path) -> ModuleType:
    """Import a file under a name that depends on its text, so that an edit is imported anew."""
    sources = list(python_files(file.parent)) if file.name == "__init__.py" else [file]
    digest = hashlib.sha256(b"\0".join(bytes(each) + each.read_bytes() for each in sources))
    if (name := _BY_PATH + digest.hexdigest()[:12]) in sys.modules:
        return sys.modules[name]
    importlib.invalidate_caches()
    for source in sources:  # Python trusts bytecode if a file's length and second are unchanged
        with contextlib.suppress(OSError):
            os.remove(importlib.util.cache_from_source(str(source)))
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise SelectionError(f"{file} is no Python module")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException as error:
        del sys.modules[name]
        if isinstance(error, ImportError) and (checks := toolkit("checks")):
            checks.check_import(error, file)
        raise
    return module


def python_files(folder: Path) -> Iterator[Path]:
    """Yield the files that a package in this folder could import."""
    for path in sorted(folder.iterdir()):
        if path.suffix == ".py" and not path.name.startswith(".") and path.is_file():
            yield path
        elif path.name.isidentifier() and path.is_dir() and not path.is_symlink():
            yield from python_files(path)


def _modules_of(root: Any) -> Iterator[Any]:
    """Yield a plugin's root and, if that is a package, each of its modules but its tests."""
    yield root
    folders = getattr(root, "__path__", []) if isinstance(root, ModuleType) else []
    for name in sorted(found.name for found in pkgutil.iter_modules(folders)):
        if not _NEVER_RULES.fullmatch(name) and not _is_tests(Path(folders[0], name)):
            yield from _modules_of(importlib.import_module(f"{root.__name__}.{name}"))


def _is_tests(module: Path) -> bool:
    """Tell whether a module holds tests. A card's `test_of_faith.py` has rules, and no test."""
    if not module.name.startswith("test_"):
        return False
    text = file.read_bytes() if (file := module.with_suffix(".py")).is_file() else b""
    return b"meeplug" not in text or bool(TESTS.search(text))
