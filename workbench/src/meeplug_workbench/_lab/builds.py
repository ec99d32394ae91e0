"""Telling whether two processes would play the same games."""

from __future__ import annotations

import hashlib
import importlib.metadata
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from meeplug import Manifest, Rules


def build_of(rules: Rules) -> dict[str, str]:
    """Each part with its version. Code and content are hashed too: few edits raise a version."""
    build = {
        name: importlib.metadata.version(name) for name in ("meeplug-core", "meeplug-workbench")
    }
    for name, manifest in rules.plugins.items():
        source = source_of(manifest)
        files = sorted(source.rglob("*.py")) if source.is_dir() else [source]
        code = _digest(file.read_text(errors="replace", encoding="utf-8") for file in files)
        build[name] = f"{manifest.version} (code {code})"
    build |= {name: manifest.version for name, manifest in rules.packs.items()}
    return build | {"the content": _digest(map(repr, rules.entries()))}


def differences(ours: Mapping[str, str], theirs: Mapping[str, str]) -> str:
    """What another build has in place of ours; empty if nothing."""
    return "; ".join(
        f"{name} is {theirs.get(name, 'missing')} there and {ours.get(name, 'missing')} here"
        for name in {**ours, **theirs}
        if ours.get(name) != theirs.get(name)
    )


def source_of(manifest: Manifest) -> Path:
    """The file or package folder of an enabled plugin."""
    holders = [
        name
        for name, module in list(sys.modules.items())
        if getattr(module, "__dict__", {}).get("manifest") is manifest
    ]
    file = Path(sys.modules[min(holders, key=len)].__file__ or "").resolve()
    return file.parent if file.name == "__init__.py" else file


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:8]
