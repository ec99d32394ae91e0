"""Which of an author's files are published: code, what the manifest declares, and pictures."""

import ast
import contextlib
import glob
import os
import subprocess
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath

from attrs import frozen

from meeplug import Manifest, Pack
from meeplug.packs import content_of

from .._folders import PICTURES, without_metadata
from .downloads import PYTHON_VERSION, SiteError

MAX_BYTES = 50_000_000  # of one plugin's data and pictures
_TESTS = {"test", "tests", "conftest.py"}
_DO_WITHOUT = "do without it, or if it is a library, install the plugin as a package that needs it"


@frozen
class Source:
    """A module or a package folder at `path`, whose folder the archive calls `prefix`."""

    path: Path
    prefix: str

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent

    def name_of(self, file: Path) -> str:
        """A file's name in the archive. A file outside the folder is refused."""
        plain = Path(os.path.normpath(file))
        if not (plain.is_relative_to(self.folder) and file.resolve().is_relative_to(self.folder)):
            raise SiteError(f"{file} leads out of {self.folder}; put a copy there instead")
        return PurePath(self.prefix, plain.relative_to(self.folder)).as_posix()

    def modules(self) -> list[Path]:
        """The files that Python could import from it, but for tests and what git ignores."""
        found, ignored = list(_modules(self.path)), _ignored_in(self.folder)
        # If git ignores them all, as in a virtual environment, it sets none of them apart.
        return [file for file in found if file not in ignored] or found

    def code(self) -> dict[str, bytes]:
        """Its `modules`, by their names in the archive."""
        return {self.name_of(file): file.read_bytes() for file in self.modules()}

    def declared(self, manifest: Manifest, home: Path, skip: Collection[Path]) -> dict[str, bytes]:
        """The other files of the plugin whose module is in `home`, unless they are in `skip`."""
        data = list(_matching(home, manifest.data))
        others = [file for file in _matching(home, manifest.files) if file.resolve() not in skip]
        if self.path.is_dir():  # those beside a single file may be anyone's
            others += [
                file
                for file in _matching(home, ["pictures/*"])
                if file.suffix.lower() in PICTURES and file.resolve().is_relative_to(self.folder)
            ]
            others += _matching(home, ["rules.txt"])
        if sum(file.stat().st_size for file in (*data, *others)) > MAX_BYTES:
            raise SiteError(f"{self.path} holds more than {MAX_BYTES // 10**6} MB, the limit")
        files = {self.name_of(file): without_metadata(file) for file in others}
        for file in data:
            files[self.name_of(file)] = content_of(Pack.read(file)).text.encode()
        return files

    def check(self, published: Collection[str], modules: Collection[str]) -> None:
        """Refuse code that needs what a site lacks, even in a rule that a trial seldom reaches."""
        depths = ["**/*.*"] if self.path.is_dir() else ["*.*", "*/*.*"]
        left_out = {file.name for depth in depths for file in self.folder.glob(depth)}
        left_out -= {PurePath(name).name for name in published if name.startswith(self.prefix)}
        for file in self.modules():
            for statement in _statements(file):
                if any(map(_is_too_new, ast.walk(statement))):
                    problem = f"its syntax is newer than a site's Python, {PYTHON_VERSION}"
                    raise SiteError(f"{file}, line {statement.lineno}: {problem}")
                for text in _texts(statement):
                    if PurePath(text).name in left_out:
                        way_out = "to publish it, list it in the manifest's `files`"
                        raise SiteError(f"{file} names {text}, which a site leaves out; {way_out}")
                for module in _imports(statement):
                    if module not in modules:
                        raise SiteError(
                            f"{file} imports {module}, which a site lacks; {_DO_WITHOUT}"
                        )


def _modules(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for inner in sorted(path.iterdir()):
        is_module = inner.suffix == ".py" and inner.is_file() and not inner.name.startswith(".")
        # A linked package has rules that run here, so it must be refused and not just left out.
        may_enter = (inner / "__init__.py").exists() or not inner.is_symlink()
        is_package = inner.name.isidentifier() and inner.is_dir() and may_enter
        if (is_module or is_package) and inner.name not in _TESTS:
            yield from _modules(inner)


def _ignored_in(folder: Path) -> set[Path]:
    command = ["git", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "*.py"]
    try:
        listed = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    except OSError:  # there is no git
        return set()
    return {folder / name for name in os.fsdecode(listed).split("\0")}


def _statements(file: Path) -> list[ast.stmt]:
    """Those that a game may run. A top-level `if` is for scripts or types, or runs in the trial."""
    if not file.name.startswith(("test_", "__main__")):
        with contextlib.suppress(SyntaxError):  # a draft, which nothing can import
            return [top for top in ast.parse(file.read_bytes()).body if not isinstance(top, ast.If)]
    return []


def _is_too_new(node: ast.AST) -> bool:
    """Python 3.15's `lazy import` and `[*x for x in y]`, which `feature_version` lets through."""
    unpacks = isinstance(getattr(node, "elt", None), ast.Starred)
    merges = isinstance(node, ast.DictComp) and not node.value
    return unpacks or merges or bool(getattr(node, "is_lazy", False))


def _matching(folder: Path, patterns: Collection[str]) -> Iterator[Path]:
    """As in a shell, a `*` matches no hidden file."""
    for pattern in patterns:
        for name in sorted(glob.glob(pattern, root_dir=folder, recursive=True)):
            if (folder / name).is_file():
                yield folder / name


def _texts(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _imports(node: ast.AST) -> Iterator[str]:
    """The top-level modules that it imports, other than under a `try` that may do without them."""
    if isinstance(node, ast.Import):
        yield from (alias.name.partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module.partition(".")[0]
    elif not (isinstance(node, ast.Try) and node.handlers):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
