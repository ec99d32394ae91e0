"""Mistakes in a plugin's modules that would make a rule run twice, or never, in silence."""

import dataclasses
import inspect
import itertools
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from meeplug import Content, Effect, PluginError, Term
from meeplug._internal import marks_of, python_files

_COPY_MARK = re.compile(r".*[ (].*|[-_]?(copy|copy_of|old|bak|backup|orig)[-_\d]*", re.IGNORECASE)


def check_modules(plugin: str, modules: Sequence[Any]) -> None:
    """Refuse a stray copy of a module, and a `@hookimpl` that something later has hidden."""
    for module in modules:
        if isinstance(module, ModuleType):
            _check_no_copy(module, modules)
            _check_none_is_lost(plugin, module, module.__name__, "")
            classes = [thing for thing in vars(module).values() if inspect.isclass(thing)]
        else:
            classes = list((module if inspect.isclass(module) else type(module)).__mro__)
        for kind in classes:
            _check_none_is_lost(plugin, kind, kind.__module__, kind.__qualname__)
            if issubclass(kind, (Content, Effect, Term)) and dataclasses.is_dataclass(kind):
                cure = "no data file could fill it in; use @attrs.frozen(kw_only=True)"
                raise PluginError(f"{kind.__name__} is a dataclass, so {cure}", plugin)


def _check_no_copy(package: ModuleType, modules: Sequence[Any]) -> None:
    paths = (getattr(module, "__name__", "").rpartition(".") for module in modules)
    names = [name for parent, _, name in paths if parent == package.__name__]
    for original, name in itertools.product(["__init__", *names], names):
        if name != original and original in name and _is_copy(package, name, original):
            raise ImportError(
                f"the module '{name}' looks like a copy of '{original}', so its rules would "
                "count twice; move it out of the package, or give it a name of its own"
            )


def _is_copy(package: ModuleType, name: str, original: str) -> bool:
    """Tell whether it is the same text, or is named as copies are and defines some of the same."""
    texts = [_source_of(Path(package.__path__[0], each)) for each in (name, original)]
    ours, theirs = (set(re.findall(rb"(?m)^(?:def|class) (\w+)", text)) for text in texts)
    is_marked = _COPY_MARK.fullmatch(name.replace(original, "", 1))
    return bool(ours & theirs) and (bool(is_marked) or texts[0] == texts[1])


def _source_of(module: Path) -> bytes:
    files = python_files(module) if module.is_dir() else [module.with_suffix(".py")]
    return b"\n".join(file.read_bytes() for file in files if file.is_file())


def _check_none_is_lost(plugin: str, scope: Any, module: str, name: str) -> None:
    """Compare what `hookimpl` has marked in a module or class with what is there now."""
    marked = getattr(getattr(sys.modules.get(module), "__spec__", None), "meeplug_marked", ())
    written = {code for code in marked if code.co_qualname.rpartition(".")[0] == name}
    for thing in vars(scope).values() if written else ():
        if marks_of(function := getattr(thing, "__func__", thing)):
            written.discard(getattr(inspect.unwrap(function), "__code__", None))
    if lost := min(written, key=lambda code: code.co_firstlineno, default=None):
        place = f"line {lost.co_firstlineno} of {os.path.basename(lost.co_filename)}"
        if marks_of(getattr(scope, lost.co_name, None)):
            cause = "a later function of that name hides it; rename one, and give it "
            cause += f'@hookimpl(specname="{lost.co_name}")'
        else:
            cause = "a decorator above @hookimpl, or a later definition, hides it; "
            cause += "a decorator must use functools.wraps"
        raise PluginError(f"{lost.co_qualname}, at {place}, would never run: {cause}", plugin)


def check_import(error: ImportError, file: Path) -> None:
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
