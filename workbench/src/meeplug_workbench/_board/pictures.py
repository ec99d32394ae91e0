"""The pictures that a selection shows at the table. They are only ever shown as images."""

import base64
import functools
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

import imagesize  # type: ignore[import-untyped]

from meeplug import Rules, slug

from .._emphasis import runs
from .._folders import PICTURES, FolderError, Pictures, folders_of, without_metadata

BOARD = "board"  # the name of the picture under the whole map
_MOST_MB, _MOST_PIXELS = 5, 25_000_000


class Gallery:
    """The usable pictures of some rules and pack `files`, and the `problems` with the others.

    Only a picture that is named for an entry, an icon in its words, or the board is ever shown.
    """

    def __init__(self, rules: Rules, files: Iterable[Path] = ()) -> None:
        self.files: dict[str, Path] = {}
        self.problems: list[str] = []
        try:
            found = Pictures(folders_of(rules, files))
        except FolderError as error:
            self.problems.append(str(error))
            return
        known, words = _names_and_words(rules)
        known = known | {r["text"] for r in runs(words, found.files) if r["style"] == "icon"}
        self.problems += found.passed_over(known)
        for name, file in found.files.items():
            if name not in known:
                continue
            if fault := _fault(file, file.stat().st_mtime_ns):
                self.problems.append(f"{file} is not shown: {fault}")
            else:
                self.files[name] = file

    def find(self, *names: str) -> str:
        """Return the first of these names that has a picture, or else an empty text."""
        return next((name for name in map(slug, names) if name in self.files), "")

    def address(self, name: str) -> str:
        """Return a picture as a `data:` URL."""
        file = self.files[name]
        data = base64.b64encode(without_metadata(file)).decode()
        return f"data:{PICTURES[file.suffix.lower()]};base64,{data}"

    def aspect(self) -> float | None:
        """Return the height over the width of the board's picture, if there is one."""
        if BOARD not in self.files:
            return None
        width, height = imagesize.get(self.files[BOARD])
        return height / width if min(width, height) > 0 else 1


@functools.lru_cache(maxsize=64)
def _names_and_words(rules: Rules) -> tuple[set[str], str]:
    entries = [*rules.entries(), *rules.all_areas.values()]
    names = {slug(name) for e in entries for name in (f"{e.kind}-{e.id}", e.id, e.title)}
    words = " ".join(f"{e.wording} {e.text} {e.flavour}" for e in entries)
    return names | {BOARD}, words.replace("*", " ")  # or one text's mark might pair with another's


@functools.lru_cache(maxsize=1024)
def _fault(file: Path, version: int) -> str:
    if file.stat().st_size > _MOST_MB * 10**6:
        return f"it is larger than the table's limit of {_MOST_MB} MB"
    if file.suffix.lower() == ".svg":
        try:
            elements = list(ElementTree.parse(file).iter())
        except ElementTree.ParseError as error:
            return f"it is damaged ({error})"
        names = [name.rpartition("}")[2] for each in elements for name in (each.tag, *each.attrib)]
        has_script = any(name == "script" or name.startswith("on") for name in names)
        return "it holds a script" if has_script else ""
    width, height = imagesize.get(file)
    if min(width, height) <= 0:
        return "it is damaged, or is no picture"
    return "it has more than 25 million pixels" if width * height > _MOST_PIXELS else ""
