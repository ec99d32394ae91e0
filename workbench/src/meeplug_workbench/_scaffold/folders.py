"""A new expansion's name, and the folder that is written under it."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import re
import shutil
from pathlib import Path

import meeplug

MAX_NAME = 50
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*")


def free_id(name: str, what: str) -> str:
    if len(name) > MAX_NAME or not _NAME.fullmatch(name):
        raise meeplug.SelectionError(
            f"{name[:80]!r} cannot name a {what}; use up to {MAX_NAME} letters a-z, digits and "
            "single hyphens, starting with a letter, as in `night-market`"
        )
    plugin = meeplug.slug(name)
    entries = importlib.metadata.entry_points(group="meeplug")
    taken = {"meeplug", "core", *(meeplug.slug(entry.name) for entry in entries)}
    if plugin in taken or importlib.util.find_spec(f"meeplug_{plugin.replace('-', '_')}"):
        raise meeplug.SelectionError(
            f"'{plugin}' is taken by an installed package; choose another name"
        )
    return plugin


def create(folder: Path, texts: dict[Path, str]) -> None:
    try:
        folder.mkdir()
        try:
            for path, text in texts.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8")
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except FileExistsError:
        raise meeplug.SelectionError(
            f"./{folder} already exists; move it, or choose another name"
        ) from None
    except OSError as error:
        raise meeplug.SelectionError(
            f"cannot write ./{folder}: {error.strerror}; run this in a folder of your own"
        ) from None
