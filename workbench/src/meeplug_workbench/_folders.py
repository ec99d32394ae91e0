"""The pictures, fonts and rules text that lie beside a pack, or in a plugin's package."""

import inspect
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from meeplug import MeeplugError, Pack, Rules, near_miss, slug

PICTURES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".gif": "image/gif",
    ".svg": "image/svg+xml",
}
FONTS = (".ttf", ".otf", ".ttc")
MAX_FILE = 30_000_000
_OTHER_PICTURES = (".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff", ".psd")
_NEEDED = ("icc_profile", "transparency")  # of what a picture's file holds beside its pixels


class FolderError(MeeplugError):
    """A file beside a pack or plugin cannot be used."""


def source_of(rules: Rules, plugin: str) -> Path:
    """The file or package folder of an enabled plugin; for an object, that of its class."""
    root = rules.plugin_manager.get_plugin(plugin)
    home = root if inspect.ismodule(root) or inspect.isclass(root) else type(root)
    file = Path(inspect.getfile(home)).resolve()
    return file.parent if file.name == "__init__.py" else file


def folders_of(rules: Rules, files: Iterable[Path] = ()) -> list[Path]:
    """The folders of the enabled plugins, and then those of these `files`, such as packs."""
    sources = [*(source_of(rules, plugin) for plugin in rules.plugins), *files]
    return list(dict.fromkeys(each if each.is_dir() else each.parent for each in sources))


def files_in(folder: Path, name: str, suffixes: Iterable[str]) -> Iterator[Path]:
    """Those of `folder/name`. A link out of the folder could put a private file on a card."""
    inner = folder / name
    for file in sorted(inner.iterdir()) if inner.is_dir() else ():
        if file.suffix.lower() in suffixes and not file.name.startswith("."):
            yield _checked(file, folder)


def _checked(file: Path, folder: Path) -> Path:
    if not file.resolve().is_relative_to(folder.resolve()):
        raise FolderError(f"{file}: it is a link out of {folder}; put a copy there instead")
    if not file.is_file():
        raise FolderError(f"{file}: it is not a file")
    if file.stat().st_size > MAX_FILE:
        raise FolderError(f"{file}: it is larger than the limit of {MAX_FILE // 1_000_000} MB")
    return file


def without_metadata(file: Path) -> bytes:
    """Read a file that others will get. A photo loses the place and names that a camera stored."""
    data = file.read_bytes()
    try:
        from PIL import Image, ImageOps

        photo = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP"))
        if photo.getexif() or "xmp" in photo.info:
            upright = ImageOps.exif_transpose(photo)
            upright.info = {key: photo.info[key] for key in _NEEDED if key in photo.info}
            profile = photo.info.get("icc_profile")
            upright.save(clean := io.BytesIO(), photo.format, quality=90, icc_profile=profile)
            return clean.getvalue()
    except ImportError, OSError:
        pass  # it is no photo; or this is Pyodide, which has no Pillow, and it is clean already
    except Exception as error:  # as for a picture of a billion pixels
        raise FolderError(f"{file}: the picture cannot be used: {error}") from None
    return data


def rules_text(rules: Rules, plugin: str) -> list[str]:
    """The paragraphs of a plugin's `rules.txt`, if it has one. A heading begins with `# `."""
    package = source_of(rules, plugin)
    file = package / "rules.txt"
    text = Pack.read(_checked(file, package)).text if file.exists() else ""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


class Pictures:
    """The pictures in some folders, by name. A later folder's takes an earlier one's place."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders = list(folders)
        self.files = {slug(file.stem): file for file in self._all(PICTURES)}
        self.used: dict[str, Path] = {}  # by the path that a template is given

    def _all(self, suffixes: Iterable[str]) -> list[Path]:
        return [file for each in self._folders for file in files_in(each, "pictures", suffixes)]

    def find(self, *names: str) -> str | None:
        """Return a template's path for the first of these names that has a picture."""
        for name in map(slug, names):
            if file := self.files.get(name):
                self.used[path := f"/pictures/{name}{file.suffix.lower()}"] = file
                return path
        return None

    def passed_over(self, known: set[str]) -> Iterator[str]:
        """Say which files were probably meant to be shown, and are not."""
        for name, file in self.files.items():
            if name not in known and (meant := near_miss(name, known)):
                yield f"{file} is the picture of no entry; did you mean '{meant}'?"
        for file in self._all(PICTURES):
            if (shown := self.files[slug(file.stem)]) != file and shown.parent == file.parent:
                yield f"{file} is not shown, since {shown.name} has the same name"
        for file in self._all(_OTHER_PICTURES):
            if slug(file.stem) not in self.files:
                yield f"{file} is not shown; save it as PNG or JPEG"
