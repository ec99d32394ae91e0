"""A new expansion's files, made from templates and from what its game offers."""

from __future__ import annotations

import importlib.metadata
import json
from importlib.resources import files
from pathlib import Path
from string import Template

import meeplug

from .folders import create, free_id
from .starters import starter


def write(name: str, game: str) -> list[Path]:
    """Write the package into `./name`, and return its files. On an error nothing is left."""
    plugin = free_id(name, "package")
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
    create(Path(name), texts)
    return list(texts)


def _dependencies(game: str) -> list[str]:
    """Pins that cannot fetch a stranger's package of the same name from an index."""
    entries = importlib.metadata.entry_points(group="meeplug")
    needed = [importlib.metadata.distribution("meeplug-core")]
    needed += [entry.dist for entry in entries if entry.dist and meeplug.slug(entry.name) == game]
    # No public index accepts a local version such as 0.1.0+src. A game without one is left out,
    # since its name may be anyone's there; `load` says so if it is missing.
    return [f"{dist.name}=={dist.version}" for dist in needed if "+" in dist.version]
