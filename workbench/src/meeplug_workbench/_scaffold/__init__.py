"""A new expansion's files, made from templates and from what its game offers."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import json
import re
import shutil
from importlib.resources import files
from pathlib import Path
from string import Template

import meeplug

from .starters import starter

MAX_NAME = 50
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*")


def write(name: str, game: str) -> list[Path]:
    """Write the package into `./name`, and return its files. On an error nothing is left."""
    plugin = _free_id(name)
    package = f"meeplug_{plugin.replace('-', '_')}"
    rules = meeplug.load(meeplug.slug(game) or "?")
    rule, values = starter(rules, plugin)
    values |= {
        "id": plugin,
        "title": plugin.replace("-", " ").title(),
        "package": package,
        "game": rules.game,
        "game_title": rules.plugins[rules.game].title,
        "rule": rule,
        "dependencies": json.dumps(_dependencies(rules.game)),
    }
    templates = {
        "pyproject.toml": "package/pyproject.toml",
        "README.md": "package/README.md",
        ".gitignore": "package/gitignore",
        f"src/{package}/__init__.py": "package/manifest.py",
        f"src/{package}/{rule}.py": f"{rule}/rule.py",
        f"src/{package}/content.toml": f"{rule}/content.toml",
        f"tests/scenarios/{rule}.toml": f"{rule}/scenario.toml",
        f"tests/test_{package.removeprefix('meeplug_')}.py": f"{rule}/test.py",
    }
    texts = {
        Path(name, path): Template(
            (files(__name__) / f"{source}.in").read_text("utf-8")
        ).substitute(values)
        for path, source in templates.items()
    }
    _create(Path(name), texts)
    return list(texts)


def _free_id(name: str) -> str:
    if len(name) > MAX_NAME or not _NAME.fullmatch(name):
        raise meeplug.SelectionError(
            f"{name[:80]!r} cannot name a package; use up to {MAX_NAME} letters a-z, digits and "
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


def _dependencies(game: str) -> list[str]:
    """Pins that cannot fetch a stranger's package of the same name from an index."""
    entries = importlib.metadata.entry_points(group="meeplug")
    needed = [importlib.metadata.distribution("meeplug-core")]
    needed += [entry.dist for entry in entries if entry.dist and meeplug.slug(entry.name) == game]
    # No public index accepts a local version such as 0.1.0+src. A game without one is left out,
    # since its name may be anyone's there; `load` says so if it is missing.
    return [f"{dist.name}=={dist.version}" for dist in needed if "+" in dist.version]


def _create(folder: Path, texts: dict[Path, str]) -> None:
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
