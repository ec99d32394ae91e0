"""Telling how today's rules differ from those under which a game was saved."""

from __future__ import annotations

import functools
import hashlib
import inspect
from typing import Any

from .._packs.pack import content_of, data_files
from .._plugins.discovery import Plugin
from .._plugins.manifest import CORE, VERSION
from .._present.serialize import checksum
from .._rules import Rules, selection_of
from ._packs import plain_packs


@functools.lru_cache(maxsize=16)
def sources_of(rules: Rules) -> dict[str, dict[str, str]]:
    """The `version` and a `checksum` of meeplug and of each plugin and pack, by id."""
    sums = {plugin.id: _checksum(plugin) for plugin in selection_of(rules).plugins}
    sums |= zip(rules.packs, (checksum(pack["text"]) for pack in plain_packs(rules)), strict=True)
    return {CORE: {"version": VERSION}} | {
        name: {"version": manifest.version, "checksum": sums[name]}
        for name, manifest in {**rules.plugins, **rules.packs}.items()
    }


def _checksum(plugin: Plugin) -> str:
    code = [_code_checksum(inspect.getmodule(each)) for each in plugin.modules]
    data = [content_of(file).text for file in data_files(plugin)]
    files = [
        hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
        for folder in plugin.folders
        for pattern in plugin.manifest.files
        for path in sorted(folder.glob(pattern))
        if path.is_file()
    ]
    return checksum([code, data, files])


# Cached, as a module goes on running the code that was imported, whatever becomes of its file.
@functools.cache
def _code_checksum(module: Any) -> str:
    try:
        return checksum(module.__spec__.loader.get_source(module.__name__))
    except (AttributeError, ImportError):  # it was made in memory
        return ""


def changes(save: dict[str, Any], rules: Rules) -> tuple[str, ...]:
    """One sentence for each source that differs. Older saves give only the plugins' versions."""
    then = save.get("sources") or {plugin["id"]: plugin for plugin in save["plugins"]}
    manifests, found = {**rules.plugins, **rules.packs}, []
    for name, now in sources_of(rules).items():
        title, old = manifests[name].title if name in manifests else name, now | then.get(name, {})
        if old["version"] != now["version"]:
            found.append(
                f"This game was saved with {title} {old['version']}, "
                f"and goes on with {title} {now['version']}."
            )
        elif old.get("checksum") != now.get("checksum"):
            version = f" (version {now['version']}, then and now)" if now["version"] != "0" else ""
            found.append(f"{title} has been edited since this game was saved{version}.")
    return tuple(found)
