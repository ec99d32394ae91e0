"""Running Typst. It sees a folder of copies and nothing else, and gets all text as data."""

import contextlib
import json
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import typst

from meeplug import Pack

from .._folders import FONTS, PICTURES, files_in, without_metadata
from . import PrintError
from .wording import Marked

TEMPLATES = Path(__file__).with_name("templates")
CARDS = "cards.typ"  # the template that an author may replace
_PACKAGE = re.compile(r'"@[\w-]+/[^"]*"')
_OURS = re.compile(r'meeplug: (.*?)"?$')  # as the templates refuse
# Each has a box, since a vowel sign would join a space or a letter before it.
_LETTERS = "#for letter in sys.inputs.letters.codepoints() { box(letter) }"


class Press:
    """Compiles the templates. What Typst warns of is gathered in `warnings`."""

    def __init__(self, root: Path, names: Mapping[str, Path], marked: Marked) -> None:
        self._root, self._names, self.marked = root, names, marked
        self._fonts = typst.Fonts(font_paths=[root / "fonts"])
        self.warnings: set[str] = set()

    def pdf(self, data: Any) -> bytes:
        """All that goes on paper."""
        made: bytes = self._compile("paper.typ", data, format="pdf", pdf_tags=False)
        return made

    def images(self, main: str, data: Any, ppi: float) -> list[bytes]:
        """A PNG of each page of the template `main`."""
        made = self._compile(main, data, format="png", ppi=ppi)
        return made if isinstance(made, list) else [made]

    def _compile(self, main: str, data: Any, **output: Any) -> Any:
        nowhere = self._root / "no-packages"
        try:
            made, warnings = typst.compile_with_warnings(
                self._root / main,
                root=self._root,
                font_paths=self._fonts,
                sys_inputs={"data": json.dumps(data), "marked": json.dumps(self.marked)},
                package_path=nowhere,
                package_cache_path=nowhere,
                **output,
            )
        except typst.TypstError as error:
            raise PrintError(self._explained(error, "the picture cannot be used")) from None
        for warning in warnings:
            self.warnings.add(self._explained(warning, "a part of the picture may be missing"))
        return made

    def _explained(self, problem: typst.TypstError | typst.TypstWarning, harm: str) -> str:
        if ours := _OURS.search(problem.message):
            return ours[1]
        message = problem.message.replace(str(self._root), "")
        if message.startswith("file not found"):
            message += "; a template can read no file but its pictures"
        template = self._names.get(f"/{CARDS}")
        line = re.search(rf"{CARDS}:(\d+):", problem.diagnostic)
        if "image" in message or "SVG" in message:  # Typst does not say which
            pictures = [name for name in self._names if name.startswith("/pictures/")]
            if files := [str(self._names[n]) for n in pictures if self._causes(n, problem.message)]:
                return f"{', '.join(files)}: {harm}: {message}"
        return f"{template or 'the template'}{f', line {line[1]}' if line else ''}: {message}"

    def _causes(self, picture: str, message: str) -> bool:
        (probe := self._root / "probe.typ").write_text("#image(sys.inputs.picture)", "utf-8")
        try:
            _, warnings = typst.compile_with_warnings(
                probe, root=self._root, font_paths=self._fonts, sys_inputs={"picture": picture}
            )
        except typst.TypstError as error:
            return error.message == message
        return any(warning.message == message for warning in warnings)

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


def idle_rules(template: str) -> Iterator[str]:
    """Say which rules are at a template's top level, since Typst does not apply those to cards."""
    for number, line in enumerate(template.splitlines(), 1):
        if line.startswith(("#set ", "#show")):
            yield f"line {number} of the template does nothing; put it inside `front` and `back`"


@contextlib.contextmanager
def opened(
    pictures: Mapping[str, Path], folders: Sequence[Path], template: Path | None, marked: Marked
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
                data = without_metadata(file)
            except OSError as error:
                raise PrintError(f"{file}: cannot read it: {error.strerror}") from None
            (copy := root / path.lstrip("/")).parent.mkdir(exist_ok=True)
            copy.write_bytes(data)
        if template:
            (root / CARDS).write_text(_checked(template), "utf-8")
            files[f"/{CARDS}"] = template
        yield Press(root, files, marked)


def _checked(template: Path) -> str:
    text = Pack.read(template).text
    if package := _PACKAGE.search(text):
        raise PrintError(f"{template}: a template cannot use a package, such as {package[0]}")
    return text
