"""A new expansion's name, and the folder that is written under it."""

import importlib.metadata
import importlib.util
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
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
    taken = {"meeplug", "core", "toolkit", *(meeplug.slug(entry.name) for entry in entries)}
    if plugin in taken or importlib.util.find_spec(f"meeplug_{plugin.replace('-', '_')}"):
        raise meeplug.SelectionError(
            f"'{plugin}' is taken by an installed package; choose another name"
        )
    return plugin


def create(folder: Path, files: Mapping[Path, str | bytes]) -> None:
    """The folder appears whole or not at all, even if the process is killed."""
    taken = meeplug.SelectionError(f"./{folder} already exists; move it, or choose another name")
    if os.path.lexists(folder):
        raise taken
    prefix = f".meeplug-{folder.name}."
    try:
        with tempfile.TemporaryDirectory(".tmp", prefix, folder.parent) as name:
            draft = Path(name, folder.name)
            for path, content in files.items():
                file = draft / path.relative_to(folder)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)
            draft.rename(folder)
    except OSError as error:
        problem = f"cannot write ./{folder}: {error.strerror}; run this in another folder"
        raise taken if folder.exists() else meeplug.SelectionError(problem) from None
    for killed in folder.parent.glob(f"{prefix}*.tmp"):
        shutil.rmtree(killed, ignore_errors=True)
