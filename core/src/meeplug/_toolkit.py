"""Finding the toolkit: a second distribution, whose packages lie in `meeplug` beside the core's."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
import pkgutil
from types import ModuleType


def with_toolkit(path: list[str]) -> list[str]:
    """The core's `__path__`, and the toolkit's folder if that is elsewhere, as when editable."""
    others = pkgutil.extend_path(path, "meeplug")[len(path) :]
    # A folder with an `__init__.py` is another copy of the core, which must not be mixed in.
    return path + [folder for folder in others if not os.path.exists(f"{folder}/__init__.py")]


@functools.cache
def toolkit(name: str) -> ModuleType | None:
    """One of the toolkit's packages, such as `sheets`; None if it is not installed."""
    is_there = importlib.util.find_spec(f"meeplug.{name}") is not None
    return importlib.import_module(f"meeplug.{name}") if is_there else None
