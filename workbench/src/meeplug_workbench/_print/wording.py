"""An author's say in what is printed: labels in their language, and emphasis in their text."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import tomli

from meeplug import Pack, unknown

from .._emphasis import Run, runs
from .._folders import Pictures
from . import PrintError

Marked = dict[str, list[Run]]
# The words between numbers, so that one key can serve for `Threat 1` and `Threat 2`.
_WORDS = re.compile(r"[^\s\d](\D*[^\s\d])?")


class Labels:
    """Those of each folder's `labels.toml`, in any case. A later folder's take precedence."""

    def __init__(self, folders: Iterable[Path]) -> None:
        files = [folder / "labels.toml" for folder in folders]
        self._given = {
            key.casefold(): (file, key, words)
            for file in files
            if file.exists()
            for key, words in _read(file).items()
        }
        self._met: dict[str, str] = {}

    def said(self, label: str) -> str:
        """Return a label in the author's words."""
        parts = []
        for part in label.split(" · "):
            piecemeal = _WORDS.sub(lambda found: self._looked_up(found[0], found[0]), part)
            parts.append(self._looked_up(part, piecemeal))
        return " · ".join(parts)

    def _looked_up(self, label: str, default: str) -> str:
        self._met.setdefault(key := label.casefold(), label)
        return self._given[key][-1] if key in self._given else default

    def unmatched(self) -> Iterator[str]:
        """Say which keys are for no label that has been asked for."""
        for folded, (file, key, _) in self._given.items():
            if folded not in self._met:
                yield f"{file}: {unknown('label', key, self._met.values())}"


def _read(file: Path) -> dict[str, str]:
    if not file.resolve().is_relative_to(file.parent.resolve()):
        raise PrintError(f"{file}: it is a link out of {file.parent}; put a copy there instead")
    advice = 'each line is like "Chaos card" = "Chaoskarte"'
    try:
        labels = tomli.loads(Pack.read(file).text)
    except tomli.TOMLDecodeError as error:
        raise PrintError(f"{file}: {error}; {advice}") from None
    for key, words in labels.items():
        if not isinstance(words, str):
            raise PrintError(f"{file}: the value of {key!r} is not text; {advice}")
    return labels


def marked(texts: Iterable[str], pictures: Pictures) -> Marked:
    """The runs of each text, for the templates to look up. An icon has its picture's path."""
    found = {text: runs(text, pictures.files) for text in texts if text}
    for its_runs in found.values():
        for run in its_runs:
            if run["style"] == "icon":
                run["text"] = str(pictures.find(run["text"]))
    return found


def unmarked(its_runs: Iterable[Run]) -> str:
    """A text of `marked`, for where there are no styles. An icon becomes its name."""
    text = ""
    for run in its_runs:
        if run["style"] == "icon":
            text += (" " if text[-1:].isalnum() else "") + Path(run["text"]).stem
        else:
            text += run["text"]
    return text
