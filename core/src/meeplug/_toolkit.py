"""Finding the toolkit: a second distribution, whose packages lie in `meeplug` beside the core's.

The core never imports the toolkit at the top of a module. It calls `toolkit(NAME)` where it can do
without, and `required(NAME, ...)` where it cannot.
"""

import functools
import importlib
import importlib.util
import os
import pkgutil
from typing import Any

from ._model.errors import MeeplugError


def with_toolkit(path: list[str]) -> list[str]:
    """Extend the core's `__path__` by the toolkit's folder, which is elsewhere when editable."""
    others = pkgutil.extend_path(path, "meeplug")[len(path) :]
    # A folder with an `__init__.py` is another copy of the core, which must not be mixed in.
    return path + [folder for folder in others if not os.path.exists(f"{folder}/__init__.py")]


@functools.cache
def toolkit(name: str) -> Any:
    """Import one of the toolkit's packages, such as `sheets`. Returns None if it is not there."""
    is_there = importlib.util.find_spec(f"meeplug.{name}") is not None
    return importlib.import_module(f"meeplug.{name}") if is_there else None


def required(name: str, purpose: str) -> Any:
    """Import one of the toolkit's packages, or raise an error that says what it is needed for."""
    if toolkit(name) is None:
        raise MeeplugError(f"{purpose} needs meeplug-toolkit, which is not installed")
    return toolkit(name)
