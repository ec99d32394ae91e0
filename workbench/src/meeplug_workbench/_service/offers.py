"""The plugins and packs that `serve --with` offers beside the installed ones.

They are read again whenever they are asked for, so that an edit counts from the next game.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import frozen

import meeplug
from meeplug import Installed, Manifest, MeeplugError


@frozen
class Offers:
    paths: Sequence[str] = ()

    def _code(self) -> Iterator[str]:
        return (p for p in self.paths if Path(p).suffix == ".py" or Path(p).is_dir())

    def plugins(self) -> dict[str, str]:
        """The path of each that is Python, and can be imported as it is now."""
        found = {}
        for path in self._code():
            with contextlib.suppress(MeeplugError):
                found[meeplug.manifest_for(path, "").id] = path
        return found

    def path_of(self, id: str, game: str) -> str:
        """Or else the id itself. If the file is broken now, the error is its own."""
        errors = []
        for path in self.paths:
            try:
                if meeplug.manifest_for(path, game).id == id:
                    return path
            except MeeplugError as error:
                errors.append(error)
        if errors and id not in [plugin.id for plugin in meeplug.installed()]:
            raise errors[0]
        return id

    def listing(self) -> list[Installed]:
        """An offer takes the place of an installed plugin with its id."""
        found = {plugin.id: plugin for plugin in meeplug.installed()}
        for path in self._code():
            try:
                manifest = meeplug.manifest_for(path, "")
                found[manifest.id] = Installed(manifest.id, manifest)
            except MeeplugError as error:
                found[path] = Installed(Path(path).stem, None, str(error))
        games = [p.id for p in found.values() if p.manifest and not p.manifest.game]
        packs = (path for path in self.paths if path not in self._code())
        return [*found.values(), *(each for path in packs for each in self._pack(path, games))]

    def _pack(self, path: str, games: list[str]) -> list[Installed]:
        """One that names no game is offered for each with which it loads; or else for all."""
        try:
            manifests = {m.game: m for m in (meeplug.manifest_for(path, game) for game in games)}
        except MeeplugError as error:
            return [Installed(Path(path).stem, None, str(error))]
        fitting = [m for m in manifests.values() if len(manifests) > 1 and self._loads(path, m)]
        return [Installed(manifest.id, manifest) for manifest in fitting or manifests.values()]

    def _loads(self, path: str, manifest: Manifest) -> bool:
        game = manifest.game or ""
        with contextlib.suppress(MeeplugError):
            return bool(meeplug.load(self.path_of(game, game), [path]))
        return False
