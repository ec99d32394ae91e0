"""Importing a plugin's code: from a path, and module by module through its package."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import importlib
import importlib.util
import itertools
import os
import pkgutil
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from .._model.errors import SelectionError

_NEVER_RULES = re.compile("tests?|tests_.*|testing|conftest|__main__")
_COPY_MARK = re.compile(r".*[ (].*|[-_]?(copy|copy_of|old|bak|backup|orig)[-_\d]*", re.IGNORECASE)
_MARKERS = re.compile(r"\b(hookimpl|hookspec|step)\b")


def imported_from(path: Path) -> ModuleType:
    """The module in a file or package folder. After an edit it is imported anew."""
    file = (path / "__init__.py" if path.is_dir() else path).resolve()
    if not file.is_file():
        raise SelectionError(f"{path} is no plugin: give a .py file, or a folder with __init__.py")
    sources = list(python_files(file.parent)) if file.name == "__init__.py" else [file]
    digest = hashlib.sha256(b"\0".join(bytes(each) + each.read_bytes() for each in sources))
    name = f"meeplug_trial_{digest.hexdigest()[:12]}"
    if name not in sys.modules:
        importlib.invalidate_caches()
        # Python trusts its bytecode if a file's length and second of saving are unchanged.
        for source in sources:
            with contextlib.suppress(OSError):
                os.remove(importlib.util.cache_from_source(str(source)))
        spec = importlib.util.spec_from_file_location(name, file)
        if spec is None or spec.loader is None:
            raise SelectionError(f"{path} is no Python module")
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException as error:
            del sys.modules[name]
            if isinstance(error, ImportError):
                _explain_neighbour(error, file)
            raise
    return sys.modules[name]


def _explain_neighbour(error: ImportError, file: Path) -> None:
    """A plugin's folder is not on the import path, where its files would hide other modules."""
    wanted = (error.name or "").partition(".")[0]
    is_beside = file.with_name(f"{wanted}.py").is_file() or (file.parent / wanted).is_dir()
    if isinstance(error, ModuleNotFoundError) and wanted and is_beside:
        cure = f"write `from . import {wanted}`"
    elif "relative import" in str(error) and file.name != "__init__.py":
        cure = "keep the import relative"
    else:
        return
    if file.name != "__init__.py":
        cure = f"make a package: put both in a folder, rename {file.name} __init__.py, and {cure}"
    raise ImportError(f"{file.name} cannot import a file beside it like that; {cure}") from error


def python_files(folder: Path) -> Iterator[Path]:
    """The files that a package in this folder could import."""
    for path in sorted(folder.iterdir()):
        if path.suffix == ".py" and not path.name.startswith(".") and path.is_file():
            yield path
        elif path.name.isidentifier() and path.is_dir() and not path.is_symlink():
            yield from python_files(path)


def modules_of(root: Any) -> list[Any]:
    """A plugin, and if it is a package, each of its modules but its tests."""
    modules = [root]
    if isinstance(root, ModuleType) and hasattr(root, "__path__"):
        found = sorted(each.name for each in pkgutil.iter_modules(root.__path__))
        names = [name for name in found if not _is_for_testing(root, name)]
        for original, name in itertools.product(["__init__", *names], names):
            if name != original and original in name and _is_copy(root, name, original):
                raise ImportError(
                    f"the module '{name}' looks like a copy of '{original}', so its rules would "
                    "count twice; move it out of the package, or give it a name of its own"
                )
        for name in names:
            modules += modules_of(importlib.import_module(f"{root.__name__}.{name}"))
    return modules


def _is_copy(package: ModuleType, name: str, original: str) -> bool:
    """Whether it is the same text, or is named as copies are and defines some of the same."""
    texts = [_source_of(Path(package.__path__[0], each)) for each in (name, original)]
    ours, theirs = (set(re.findall(rb"(?m)^(?:def|class) (\w+)", text)) for text in texts)
    is_marked = _COPY_MARK.fullmatch(name.replace(original, "", 1))
    return bool(ours & theirs) and (bool(is_marked) or texts[0] == texts[1])


def _source_of(module: Path) -> bytes:
    files = python_files(module) if module.is_dir() else [module.with_suffix(".py")]
    return b"\n".join(file.read_bytes() for file in files if file.is_file())


def _is_for_testing(package: ModuleType, name: str) -> bool:
    if not name.startswith("test_"):
        return bool(_NEVER_RULES.fullmatch(name))
    # `test_of_faith` may hold a card's rules. Tests need pytest, so we read before we import.
    spec = importlib.util.find_spec(f"{package.__name__}.{name}")
    return spec is None or contents(Path(spec.origin or "")) != {"rules"}


def contents(file: Path) -> set[str]:
    """Which of `rules` and `tests` a source file defines, found without running it."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return set()
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            if _MARKERS.search(" ".join(map(ast.unparse, node.decorator_list))):
                found.add("rules")
            elif node.name.startswith("test"):
                found.add("tests")
        elif isinstance(node, ast.ClassDef) and node.bases:
            found.add("rules")
        elif isinstance(node, ast.Import | ast.ImportFrom) and "pytest" in ast.unparse(node):
            found.add("tests")
    return found
