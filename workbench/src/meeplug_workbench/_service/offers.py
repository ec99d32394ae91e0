"""The plugins and packs that `serve --with` offers beside the installed ones.

They are read again whenever they are asked for, so that an edit counts from the next game. One that
breaks keeps the id that it had, so asking for it gives its error, and never other rules.
"""

import contextlib
import functools
import sys
import time
from collections.abc import Callable, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import meeplug
from meeplug import Game, Installed, Manifest, MeeplugError


class Offers:
    """Each of the `paths` is a pack's file, a plugin's file or folder, or an installed id."""

    def __init__(self, paths: Sequence[str] = ()) -> None:
        # By path, the manifests that it had when it last worked. A pack may have one for each game.
        self._known: dict[str, list[Manifest]] = {path: [] for path in paths}
        self._packs = [p for p in self._known if Path(p).suffix != ".py" and Path(p).is_file()]
        self._code = [path for path in self._known if path not in self._packs]
        self._started = time.time()
        if paths:
            self.listing()

    def listing(self) -> list[Installed]:
        """Each offer as it is now. A broken one has its `error` beside its last `manifest`."""
        code = [each for path in self._code for each in self._read(path, [""])]
        games = [p.id for p in (*meeplug.installed(), *code) if p.manifest and not p.manifest.game]
        return code + [each for path in self._packs for each in self._read(path, games)]

    def path_of(self, id: str, game: str) -> str:
        """The offer with this id, which takes an installed plugin's place; or else the id."""
        paths = [path for path in self._known if id in self._ids(path, game)]
        if len(paths) > 1:
            problem = f"{' and '.join(paths)} have the same id, '{id}'; rename one"
            raise meeplug.SelectionError(problem)
        return paths[0] if paths else self._edited(id) or id

    def _edited(self, id: str) -> str:
        """An installed plugin's path, if its code has changed. Its id would give the old code."""
        module = sys.modules.get(_installed_modules().get(id, ""))
        if file := getattr(module, "__file__", None):
            path = Path(file).parent if hasattr(module, "__path__") else Path(file)
            files = path.rglob("[!.]*.py") if path.is_dir() else [path]
            if any(self._started < each.stat().st_mtime < time.time() for each in files):
                return str(path)
        return ""

    def opened(self, load: Callable[..., Game], source: Any) -> Game:
        """The game in a save or a position, which may need the offered plugins."""
        errors = {path: self._read(path, [""])[0].error for path in self._code}
        try:
            game = load(source, plugins=[path for path in errors if not errors[path]])
        except (meeplug.SaveError, meeplug.ScenarioError) as error:
            broken = [f"Note that {each}" for each in errors.values() if each]
            raise type(error)(". ".join([str(error), *broken])) from None
        for id in game.rules.plugins:  # an installed one must not stand in for a broken offer
            meeplug.manifest_for(self.path_of(id, game.rules.game), game.rules.game)
        return game

    def _ids(self, path: str, game: str) -> list[str]:
        try:
            return [meeplug.manifest_for(path, game).id]
        except MeeplugError:
            return [manifest.id for manifest in self._known[path]]

    def _read(self, path: str, games: list[str]) -> list[Installed]:
        """A pack that names no game is for those with which it loads, or last did; else for all."""
        try:
            found = {m.game: m for m in (meeplug.manifest_for(path, game) for game in games)}
        except MeeplugError as error:
            known = [Installed(manifest.id, manifest, str(error)) for manifest in self._known[path]]
            return known or [Installed(Path(path).stem, None, str(error))]
        fitting = [m for m in found.values() if len(found) == 1 or self._loads(path, m)]
        earlier = [found[m.game] for m in self._known[path] if m.game in found]
        self._known[path] = manifests = fitting or earlier or list(found.values())
        return [Installed(manifest.id, manifest) for manifest in manifests]

    def _loads(self, path: str, manifest: Manifest) -> bool:
        game = manifest.game or ""
        with contextlib.suppress(MeeplugError):
            return bool(meeplug.load(self.path_of(game, game), [path]))
        return False


@functools.cache
def _installed_modules() -> dict[str, str]:
    return {meeplug.slug(e.name): e.module for e in entry_points(group="meeplug") if not e.attr}
