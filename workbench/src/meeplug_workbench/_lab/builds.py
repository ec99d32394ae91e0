"""Telling whether two processes would play the same games."""

import functools
import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import meeplug
from meeplug import Rules

from .._bots.files import NAME
from .._folders import source_of


def build_of(rules: Rules) -> dict[str, str]:
    """Each part with its version. Code and content are hashed too: few edits raise a version."""
    build = dict(_own_build())
    for name, manifest in rules.plugins.items():
        build[name] = f"{manifest.version} (code {_code(source_of(rules, name))})"
    build |= {name: manifest.version for name, manifest in rules.packs.items()}
    return build | {"the content": _digest(map(repr, rules.entries()))}


@functools.cache  # as it was when this process read it, or nearly
def _own_build() -> dict[str, str]:
    # The toolkit's code counts with the core's, whether or not they share a folder.
    core, workbench = list(map(Path, meeplug.__path__)), [Path(__file__).parents[1]]
    parts = {"meeplug-core": core, "meeplug-workbench": workbench}
    return {
        name: f"{meeplug.__version__} (code {_code(*folders)})" for name, folders in parts.items()
    }


def _code(*sources: Path) -> str:
    files = {
        file.relative_to(source): file
        for source in sources
        for file in (source.rglob("*.py") if source.is_dir() else [source])
    }
    return _digest(files[name].read_text("utf-8", "replace") for name in sorted(files))


def differences(ours: Mapping[str, str], theirs: Mapping[str, str]) -> str:
    """What another build has in place of ours; empty if nothing."""
    return "; ".join(
        f"{name} is {theirs.get(name, 'missing')} there and {ours.get(name, 'missing')} here"
        for name in {**ours, **theirs}
        if ours.get(name) != theirs.get(name)
    )


def sources_of(rules: Rules, bots: Iterable[str]) -> dict[str, Path]:
    """The file or folder of each plugin, and of each of these bots that is a file."""
    files = {bot[1]: Path(bot[1]).resolve() for bot in map(NAME.fullmatch, bots) if bot}
    return {plugin: source_of(rules, plugin) for plugin in rules.plugins} | files


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:8]
