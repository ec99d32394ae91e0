"""Running Typst. It sees a folder of copies and nothing else, and gets all text as data."""

from __future__ import annotations

import contextlib
import json
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import typst

from meeplug import Pack

from .._folders import FONTS, PICTURES, files_in
from . import PrintError

TEMPLATES = Path(__file__).with_name("templates")
CARDS = "cards.typ"  # the template that an author may replace
_PACKAGE = re.compile(r'"@[\w-]+/[^"]*"')
_OURS = re.compile(r'meeplug: (.*?)"?$')  # as the templates refuse
_LETTERS = "#for letter in sys.inputs.letters.codepoints() [#letter ]"


class Press:
    def __init__(self, root: Path, fonts: typst.Fonts, names: Mapping[str, Path]) -> None:
        self._root, self._fonts, self._names = root, fonts, names

    def pdf(self, data: Any) -> bytes:
        made: bytes = self._compile("paper.typ", data, format="pdf", pdf_tags=False)
        return made

    def images(self, data: Any, ppi: float) -> list[bytes]:
        made = self._compile("screen.typ", data, format="png", ppi=ppi)
        return made if isinstance(made, list) else [made]

    def _compile(self, main: str, data: Any, **output: Any) -> Any:
        nowhere = self._root / "no-packages"
        try:
            return typst.compile(
                self._root / main,
                root=self._root,
                font_paths=self._fonts,
                sys_inputs={"data": json.dumps(data)},
                package_path=nowhere,
                package_cache_path=nowhere,
                **output,
            )
        except typst.TypstError as error:
            raise PrintError(self._explained(error)) from None

    def _explained(self, error: typst.TypstError) -> str:
        if ours := _OURS.search(error.message):
            return ours[1]
        message = error.message.replace(str(self._root), "")
        template = self._names.get(f"/{CARDS}")
        line = re.search(rf"{CARDS}:(\d+):", error.diagnostic)
        if "image" in message or "SVG" in message:
            for name, file in self._names.items():
                if name.startswith("/pictures/") and not self._can_show(name):
                    return f"{file}: the picture cannot be used: {message}"
        return f"{template or 'the template'}{f', line {line[1]}' if line else ''}: {message}"

    def _can_show(self, picture: str) -> bool:
        (probe := self._root / "probe.typ").write_text("#image(sys.inputs.picture)", "utf-8")
        try:
            typst.compile(
                probe, root=self._root, font_paths=self._fonts, sys_inputs={"picture": picture}
            )
        except typst.TypstError:
            return False
        return True

    def lacking(self, text: str) -> list[str]:
        """The characters that no font has. Typst tells only when it is asked for PDF/A."""
        letters = "".join(sorted({each for each in text if not each.isascii()}))
        try:
            typst.compile(
                _LETTERS.encode(),
                font_paths=self._fonts,
                sys_inputs={"letters": letters},
                pdf_standards=["a-2b"],
            )
        except typst.TypstError as error:
            named = re.findall(r'the text `"(.*?)"` could not be displayed', error.diagnostic)
            return [chr(int(each[3:-1], 16)) if each.startswith("\\u{") else each for each in named]
        return []


@contextlib.contextmanager
def opened(
    pictures: Mapping[str, Path], folders: Sequence[Path], template: Path | None
) -> Iterator[Press]:
    """`pictures` are by the path that the data gives them."""
    files = dict(pictures)
    if template:
        own = files_in(template.parent, "pictures", PICTURES)
        files = {f"/pictures/{file.name}": file for file in own} | files
    fonts = [file for folder in folders for file in files_in(folder, "fonts", FONTS)]
    with tempfile.TemporaryDirectory(prefix="meeplug-") as name:
        root = Path(name)
        named = {file.name: file for file in TEMPLATES.iterdir()} | files
        named |= {f"/fonts/{at}{file.suffix}": file for at, file in enumerate(fonts)}
        for path, file in named.items():
            try:
                data = file.read_bytes()
            except OSError as error:
                raise PrintError(f"{file}: cannot read it: {error.strerror}") from None
            (copy := root / path.lstrip("/")).parent.mkdir(exist_ok=True)
            copy.write_bytes(data)
        if template:
            (root / CARDS).write_text(_checked(template), "utf-8")
            files[f"/{CARDS}"] = template
        yield Press(root, typst.Fonts(font_paths=[root / "fonts"]), files)


def _checked(template: Path) -> str:
    text = Pack.read(template).text
    if package := _PACKAGE.search(text):
        raise PrintError(f"{template}: a template cannot use a package, such as {package[0]}")
    return text
