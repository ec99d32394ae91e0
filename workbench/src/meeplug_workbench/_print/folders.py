"""The pictures, fonts and rules text that lie beside a pack, or in a plugin's package."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from meeplug import MeeplugError, Pack, near_miss, slug

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
FONTS = (".ttf", ".otf", ".ttc")
MAX_FILE = 30_000_000


class PrintError(MeeplugError):
    """Something cannot be printed."""


def files_in(folder: Path, name: str, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Those of `folder/name`. A link out of the folder could put a private file on a card."""
    inner = folder / name
    for file in sorted(inner.iterdir()) if inner.is_dir() else ():
        if file.suffix.lower() in suffixes and not file.name.startswith("."):
            yield _checked(file, folder)


def _checked(file: Path, folder: Path) -> Path:
    if not file.resolve().is_relative_to(folder.resolve()):
        raise PrintError(f"{file}: it is a link out of {folder}; put a copy there instead")
    if not file.is_file():
        raise PrintError(f"{file}: it is not a file")
    if file.stat().st_size > MAX_FILE:
        raise PrintError(f"{file}: it is larger than the limit of {MAX_FILE // 1_000_000} MB")
    return file


def rules_text(package: Path) -> str:
    file = package / "rules.txt"
    return Pack.read(_checked(file, package)).text if file.exists() else ""


class Pictures:
    """By name. Those of a later folder take the place of an earlier one's."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._files = {
            slug(file.stem): file
            for folder in folders
            for file in files_in(folder, "pictures", PICTURES)
        }
        self.used: dict[str, Path] = {}  # by the path that a template is given

    def find(self, *names: str) -> str | None:
        for name in map(slug, names):
            if file := self._files.get(name):
                self.used[path := f"/pictures/{name}{file.suffix.lower()}"] = file
                return path
        return None

    def misnamed(self, known: set[str]) -> Iterator[str]:
        """A picture that is meant for no entry is only worth a word if it nearly is."""
        for name, file in self._files.items():
            if name not in known and (meant := near_miss(name, known)):
                yield f"{file} is the picture of no entry; did you mean '{meant}'?"
