"""A new expansion's files, made from templates and from what its game offers."""

from __future__ import annotations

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
        "release": meeplug.__version__,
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
