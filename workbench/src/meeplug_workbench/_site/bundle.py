"""The service, some plugins and all that they need, as one archive for Pyodide.

The npm package's build runs this as `python -m meeplug_workbench._site.bundle FILE PLUGIN...`.

A site and the npm package get the Python that is installed, so there is only one service.
"""

import importlib.metadata
import importlib.util
import inspect
import io
import itertools
import sys
import zipfile
from collections.abc import Collection, Iterable, Mapping
from importlib.metadata import Distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import meeplug

from .downloads import LACKING, MSGSPEC, PYTHON_VERSION, SiteError, fetched
from .sources import Source

OFFERS = "offered-plugins"  # the folder for those that are not installed
_SERVICE = (
    "__init__.py",
    "_board",
    "_bots",
    "_emphasis.py",
    "_folders.py",
    "_interruptions.py",
    "_pyodide.py",
    "_rpc.py",
    "_saves.py",
    "_service",
    "bots.py",
)
_OURS = ("meeplug-core", "meeplug-toolkit")
_SUPPLIED = ("meeplug", "meeplug-workbench", "msgspec")
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_PLATFORM = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"}
_PYTHON = {"python_version": PYTHON_VERSION[:4], "python_full_version": PYTHON_VERSION}


class Bundle:
    """Of some `installed` plugins' ids, and others' files or package folders by id.

    No pattern in a manifest takes in a file of `skip`. `listing` has the names of each author's
    files, and `offers` says where the plugins that are not installed lie.
    """

    def __init__(
        self, installed: Collection[str], by_path: Mapping[str, Path], skip: Collection[Path] = ()
    ) -> None:
        self.files = _service()
        self.listing: dict[str, list[str]] = {}
        self.libraries = ["msgspec"]
        self.offers: list[str] = []
        self._skip = skip
        self._plugins: list[Source] = []
        entries = importlib.metadata.entry_points(group="meeplug")
        named = [e.dist.name for e in entries if e.dist and meeplug.slug(e.name) in installed]
        for package in _with_needs([*_OURS, "imagesize", "tomli-w", *named]):
            self._add_package(package)
        for id, path in by_path.items():
            self._add_offer(id, path)
        modules = {name.partition("/")[0].removesuffix(".py") for name in self.files}
        for source in self._plugins:
            source.check(self.files, modules | (sys.stdlib_module_names - LACKING))

    def archive(self) -> bytes:
        """The same files always give the same bytes."""
        with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
            for name, data in sorted(self.files.items()):
                packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
        return archive.getvalue()

    def _add_offer(self, id: str, path: Path) -> None:
        source = Source(path, f"{OFFERS}/{id}")
        files = source.code()
        files |= source.declared(meeplug.manifest_for(path, ""), source.folder, self._skip)
        self.files |= files
        self.listing[str(path)] = [name.removeprefix(f"{source.prefix}/") for name in files]
        self.offers.append(source.name_of(path))
        self._plugins.append(source)

    def _add_package(self, package: Distribution) -> None:
        plugins = package.entry_points.select(group="meeplug")
        # A wheel takes in whatever lay in its author's folder. One from an index is public already.
        is_public = not plugins and package.read_text("direct_url.json") is None
        files = _recorded(package, is_public)
        is_editable = any(file.suffix == ".pth" for file in package.files or ())
        if package.name in _OURS:  # these share one package, however each is installed
            for folder in meeplug.__path__:
                files |= Source(Path(folder).resolve(), "meeplug").code()
        elif is_editable and not is_public:
            modules = [entry.module for entry in package.entry_points]
            for module in modules or [package.name.replace("-", "_")]:
                files |= _installed(module).code()
        for entry in plugins:
            source, manifest = _installed(entry.module), meeplug.manifest_for(entry.name, "")
            home = Path(inspect.getfile(sys.modules[entry.module])).resolve().parent
            files |= source.declared(manifest, home, self._skip)
            self._plugins.append(source)
        self.files |= files
        if is_public or package.name in _OURS:
            self.libraries.append(package.name)
        else:
            self.listing[package.name] = [name.partition("/")[2] or name for name in files]


def _service() -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(fetched(MSGSPEC))) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist() if name[-1] != "/"}
    for name, code in _installed("meeplug_workbench").code().items():
        if name.split("/")[1] in _SERVICE:
            files[name] = code
    return files


def _with_needs(names: list[str]) -> Iterable[Distribution]:
    found: dict[str, Distribution] = {}
    wanted = [("meeplug", Requirement(name)) for name in names]
    for by, need in wanted:
        name = canonicalize_name(need.name)
        if name == "msgspec":
            _check_version(by, need, MSGSPEC.name.split("-")[1])
        if name in _SUPPLIED:
            continue
        try:
            package = found[name] = importlib.metadata.distribution(name)
        except importlib.metadata.PackageNotFoundError:
            raise SiteError(f"{by} needs the package {name}; install that first") from None
        _check_version(by, need, package.version)
        python = Requirement(f"Python{package.metadata.json.get('requires_python', '')}")
        _check_version(name, python, PYTHON_VERSION)
        pythons = (_PLATFORM | _PYTHON, _PLATFORM)  # Pyodide's, and this one for the trial
        settings = [each | {"extra": extra} for each in pythons for extra in ("", *need.extras)]
        for more in map(Requirement, package.requires or ()):
            applies = not more.marker or any(map(more.marker.evaluate, settings))
            if applies and (name, more) not in wanted:
                wanted.append((name, more))
    return found.values()


def _check_version(by: str, need: Requirement, version: str) -> None:
    if not need.specifier.contains(version, prereleases=True):
        raise SiteError(f"{by} needs {need.name}{need.specifier}, but a site would have {version}")


def _recorded(package: Distribution, is_public: bool) -> dict[str, bytes]:
    """Of its installed files: code and licences, and the rest if the package is public."""
    files = {}
    for file in package.files or ():
        name = file.as_posix()
        if file.suffix in _COMPILED:
            # What mypyc makes, as of tomli, is only a faster form of the source beside it.
            source = Path(file.locate()).with_name(file.name.partition(".")[0] + ".py")
            if source.exists() or source.stem.endswith("__mypyc"):
                continue
            raise SiteError(
                f"the package {package.name} has compiled code, which Pyodide cannot run"
            )
        if not file.parts[0].endswith(".dist-info"):
            is_portable = not name.startswith(("..", "__editable__"))
            is_code = file.suffix == ".py" and "tests" not in file.parts
            is_wanted = is_code or (is_public and file.suffix not in (".pyc", ".pth"))
            if is_portable and is_wanted:
                files[name] = file.read_binary()
        elif file.name == "METADATA" and not is_public:  # it has a README, and maybe private URLs
            about = f"Metadata-Version: 2.1\nName: {package.name}\nVersion: {package.version}\n"
            files[name] = about.encode()
        elif file.name in ("METADATA", "entry_points.txt") or "LICEN" in name.upper():
            files[name] = file.read_binary()
    return files


def _installed(module: str) -> Source:
    """The outermost package or module that has this one. A namespace package is nobody's."""
    for name in itertools.accumulate(module.split("."), "{}.{}".format):
        spec = importlib.util.find_spec(name)
        if spec and spec.origin:
            file, folder = Path(spec.origin).resolve(), (spec.parent or "").replace(".", "/")
            return Source(file.parent if file.name == "__init__.py" else file, folder)
    raise SiteError(f"cannot find the code of {module}; install its package without -e")


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(Bundle(sys.argv[2:], {}).archive())
