"""The service, some plugins and all that they need, as one archive for Pyodide.

The npm package's build runs this as `python -m meeplug_workbench._site.bundle FILE PLUGIN...`.
"""

from __future__ import annotations

import ast
import importlib.metadata
import importlib.util
import io
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import Distribution
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import meeplug

from .downloads import MSGSPEC, SiteError, fetched

Files = Iterator[tuple[str, bytes]]
OFFERS = "offered-plugins"  # the folder for those that are not installed
MAX_BYTES = 50_000_000  # of one plugin's files
_SERVICE = ("__init__.py", "_bots", "_pyodide.py", "_rpc.py", "_saves.py", "_service", "bots.py")
_SUPPLIED = ("meeplug", "meeplug-workbench", "msgspec")
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_PYODIDE = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"}
_PYTHON = {"python_version": "3.14", "python_full_version": "3.14.2"}


def bundle(installed: Iterable[str], by_path: Mapping[str, Path]) -> bytes:
    """Of some `installed` plugins' ids, and others' files or package folders by id."""
    entries = importlib.metadata.entry_points(group="meeplug")
    named = [e.dist.name for e in entries if e.dist and meeplug.slug(e.name) in installed]
    files = dict(_service())
    for package in _with_needs(["meeplug-core", *named]):
        files.update(_files_of(package))
    modules = {name.partition("/")[0].removesuffix(".py") for name in files}
    for id, source in by_path.items():
        own = dict(_uninstalled(id, source))
        _check_imports(id, own, modules | {source.stem})
        files.update(own)
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in sorted(files.items()):
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return archive.getvalue()


def _service() -> Files:
    home = Path(__file__).parent.parent
    for name in _SERVICE:
        yield from _tree(home / name, f"{home.name}/{name}")
    with zipfile.ZipFile(io.BytesIO(fetched(MSGSPEC))) as wheel:
        yield from ((name, wheel.read(name)) for name in wheel.namelist() if name[-1] != "/")


def _with_needs(names: list[str]) -> Iterable[Distribution]:
    found: dict[str, Distribution] = {}
    wanted = [Requirement(name) for name in names]
    for need in wanted:
        if (name := canonicalize_name(need.name)) in found or name in _SUPPLIED:
            continue
        try:
            found[name] = importlib.metadata.distribution(name)
        except importlib.metadata.PackageNotFoundError:
            raise SiteError(f"a plugin needs the package {name}; install that first") from None
        settings = [_PYODIDE | _PYTHON | {"extra": extra} for extra in ("", *need.extras)]
        more = map(Requirement, found[name].requires or ())
        wanted += [r for r in more if not r.marker or any(map(r.marker.evaluate, settings))]
    return found.values()


def _files_of(package: Distribution) -> Files:
    recorded = [f for f in package.files or () if f.parts[0] != ".." and f.suffix != ".pyc"]
    if any(file.suffix in _COMPILED for file in recorded):
        raise SiteError(f"the package {package.name} has compiled code, which Pyodide cannot run")
    yield from ((file.as_posix(), file.read_binary()) for file in filter(_is_portable, recorded))
    if any(file.suffix == ".pth" for file in recorded):  # it is installed for editing
        roots = {e.module.partition(".")[0] for e in package.entry_points}
        for root in roots or {package.name.replace("-", "_")}:
            if spec := importlib.util.find_spec(root):
                source = Path(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))
                yield from _tree(source, source.name)


def _is_portable(file: PurePath) -> bool:
    """The rest of a package's record tells of the machine that it was installed on."""
    if file.parts[0].endswith(".dist-info"):
        return file.name in ("METADATA", "entry_points.txt") or "LICEN" in str(file).upper()
    return file.suffix != ".pth" and not file.name.startswith("__editable__")


def _uninstalled(id: str, source: Path) -> Files:
    folder = f"{OFFERS}/{id}"
    if source.is_dir():
        yield from _tree(source, folder)
        return
    yield f"{folder}.d/{source.name}", source.read_bytes()
    for pattern in meeplug.manifest_for(source, "").data:
        for file in source.parent.glob(pattern):
            yield f"{folder}.d/{file.relative_to(source.parent).as_posix()}", file.read_bytes()


def offered_as(id: str, source: Path) -> str:
    """Where the archive has a plugin that is not installed."""
    return f"{OFFERS}/{id}" if source.is_dir() else f"{OFFERS}/{id}.d/{source.name}"


def _tree(source: Path, name: str) -> Files:
    size = 0
    for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
        parts = file.relative_to(source).parts
        is_kept = not any(part[0] == "." or part == "__pycache__" for part in parts)
        if is_kept and file.is_file():
            if (size := size + file.stat().st_size) > MAX_BYTES:
                raise SiteError(f"{source} holds more than {MAX_BYTES // 10**6} MB, the limit")
            yield "/".join((name, *parts)), file.read_bytes()


def _check_imports(id: str, files: dict[str, bytes], modules: set[str]) -> None:
    for name, data in files.items():
        is_test = any(part.startswith(("test", "conftest")) for part in name.split("/")[2:])
        for node in ast.parse(data).body if name.endswith(".py") and not is_test else ():
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += (
                [node.module or ""] if isinstance(node, ast.ImportFrom) and not node.level else []
            )
            for module in (each.partition(".")[0] for each in names):
                if module not in modules and module not in sys.stdlib_module_names:
                    way_out = "install the plugin as a package that depends on it"
                    raise SiteError(f"'{id}' imports {module}, which a site lacks; {way_out}")


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(bundle(sys.argv[2:], {}))
