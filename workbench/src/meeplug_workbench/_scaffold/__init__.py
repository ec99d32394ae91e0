"""A new package's files, made from templates and from what its game offers."""

import json
from importlib.resources import files
from pathlib import Path
from string import Template

import meeplug

from . import origins
from .folders import create, free_id
from .starters import starter

_COMMON = {
    "pyproject.toml": "package/pyproject.toml",
    ".gitignore": "package/gitignore",
    "tox.ini": "package/tox.ini",
    ".github/workflows/tests.yml": "package/workflow.yml",
}
# By each file that is written, its template. Both may have fields.
_EXPANSION = {
    "README.md": "package/README.md",
    "src/$package/__init__.py": "package/manifest.py",
    "src/$package/$rule.py": "$rule/rule.py",
    "src/$package/content.toml": "$rule/content.toml",
    "tests/scenarios/$rule.toml": "$rule/scenario.toml",
    "tests/test_$module.py": "$rule/test.py",
}
_GAME = {
    "README.md": "game/README.md",
    "src/$package/__init__.py": "game/manifest.py",
    "src/$package/hooks.py": "game/hooks.py",
    "src/$package/rules.py": "game/rules.py",
    "src/$package/content.toml": "game/content.toml",
    "src/$package/py.typed": "game/py.typed",
    "src/${package}_winds/__init__.py": "game/expansion.py",
    "tests/scenarios/majority.toml": "game/scenario.toml",
    "tests/test_$module.py": "game/test.py",
}


def write_expansion(name: str, game: str) -> list[Path]:
    """Write an expansion's package into `./name`, and return its files."""
    plugin = free_id(name, "package")
    rules = meeplug.load(meeplug.slug(game) or "?")
    rule, values = starter(rules, plugin)
    values |= {"game": rules.game, "game_title": rules.plugins[rules.game].title, "rule": rule}
    values |= {"selection": f"{rules.game} --with {plugin}", **origins.template_values(rules.game)}
    return _write(name, [plugin], _EXPANSION, values)


def write_game(name: str) -> list[Path]:
    """Write a package with a small game and an expansion into `./name`, and return its files."""
    plugin = free_id(name, "package")
    values = {"summary": "Send out rangers, and hold the richest land.", "selection": plugin}
    return _write(name, [plugin, f"{plugin}-winds"], _GAME, values | origins.template_values(None))


def _write(
    name: str, ids: list[str], templates: dict[str, str], more: dict[str, str]
) -> list[Path]:
    """On an error nothing is left."""
    packages = {each: f"meeplug_{each.replace('-', '_')}" for each in ids}
    values = more | {
        "id": ids[0],
        "module": ids[0].replace("-", "_"),
        "title": ids[0].replace("-", " ").title(),
        "package": packages[ids[0]],
        "packages": json.dumps(list(packages.values())),
        "folders": json.dumps([f"src/{package}" for package in packages.values()]),
        "entry_points": "\n".join(f'{each} = "{package}"' for each, package in packages.items()),
        "release": meeplug.__version__,
    }

    def filled(text: str) -> str:
        return Template(text).substitute(values)

    texts = {
        Path(name, filled(path)): filled(
            (files(__name__) / f"{filled(source)}.in").read_text("utf-8")
        )
        for path, source in (_COMMON | templates).items()
    }
    create(Path(name), texts)
    return list(texts)
