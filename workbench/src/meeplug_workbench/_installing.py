"""Adding an expansion to meeplug's own environment, or taking one out.

A package is first built into a temporary folder, and tried from there in a new process. Nothing
that is installed may change version for its sake. So a failure adds at most some libraries.
"""

import io
import os
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import meeplug
from meeplug import Manifest, MeeplugError, Random
from meeplug.files import write_atomically
from meeplug.testing import verify

from ._folders import FONTS, PICTURES, files_in

PACK_SUFFIXES = (".zip", ".toml", ".csv", ".tsv", ".xlsx")
_MOST_DECISIONS = 2_000


class InstallError(MeeplugError):
    """Something cannot be installed or uninstalled."""


def install_pack(file: Path) -> tuple[str, list[str]]:
    """Keep a copy of a pack in the environment. Returns its id, and any warnings."""
    manifest = meeplug.manifest_for(file, "")
    if not manifest.game:
        raise InstallError(f"{file} does not name its game; give it the key pack.game")
    older = [each for each in meeplug.installed() if each.id == manifest.id]
    if any(
        each.file is None or (each.manifest or manifest).game != manifest.game for each in older
    ):
        problem = f"a plugin, or a pack for another game, has the id '{manifest.id}' already"
        raise InstallError(f"{problem}; give this another pack.id, or uninstall that first")
    warnings = list(examine(str(file), manifest))
    suffix, data = _with_its_files(file)
    copy = Path(sys.prefix, "share/meeplug/packs", manifest.id + suffix)
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(copy, data)
    for each in older:
        if each.file and each.file != copy:
            each.file.unlink()
    return manifest.id, warnings


def _with_its_files(file: Path) -> tuple[str, bytes]:
    """Return a suffix and the bytes to keep. A pack with pictures, fonts or labels is zipped."""
    folder, made = file.parent, io.BytesIO()
    more = [*files_in(folder, "pictures", PICTURES), *files_in(folder, "fonts", FONTS)]
    more += folder.glob("labels.toml")
    if file.suffix.lower() == ".zip" or not more:
        return file.suffix.lower(), file.read_bytes()
    with zipfile.ZipFile(made, "w") as archive:
        for each in (file, *more):
            archive.writestr(each.relative_to(folder).as_posix(), each.read_bytes())
    meeplug.Pack.from_bytes(made.getvalue(), f"{file.stem}.zip")  # which keeps to a zip's limits
    return ".zip", made.getvalue()


def install_package(source: str, is_editable: bool) -> tuple[str, list[str]]:
    """Install a folder, a wheel or a URL with pip. Returns its plugins' ids, and any warnings."""
    with tempfile.TemporaryDirectory() as name:
        stage = Path(name, "stage")
        _pip("install", "--no-deps", "--no-compile", "--target", str(stage), source)
        (package,) = metadata.distributions(path=[str(stage)])
        if not (ids := _ids_in(package)):
            raise InstallError(
                f"{source} is no meeplug plugin: it has no entry point in that group"
            )
        _refuse_overwriting(package)
        _install_needs(package, Path(name, "pins.txt"))
        path = os.pathsep.join(filter(None, [str(stage), os.environ.get("PYTHONPATH")]))
        warnings = _run("-m", __name__, *ids, PYTHONPATH=path).splitlines()
    _pip("install", "--no-deps", "--force-reinstall", *(["-e"] if is_editable else []), source)
    return ", ".join(ids), warnings


def _ids_in(package: metadata.Distribution) -> list[str]:
    return [meeplug.slug(entry.name) for entry in package.entry_points.select(group="meeplug")]


def _refuse_overwriting(package: metadata.Distribution) -> None:
    """pip lets one package overwrite another's files, or replace a namesake, and says nothing."""
    for old in metadata.distributions(name=package.name):
        if set(_ids_in(old)).isdisjoint(_ids_in(package)):
            problem = f"it would take the place of {', '.join(_ids_in(old)) or 'another package'}"
            raise InstallError(f"{problem}, as both are named {old.name} in pyproject.toml")
    site = Path(sysconfig.get_path("purelib"))
    own = {file for old in metadata.distributions(name=package.name) for file in old.files or ()}
    for file in package.files or ():
        if file not in own and file.suffix == ".py" and (site / file).exists():
            raise InstallError(f"{package.name} would overwrite another package's {file}")


def _install_needs(package: metadata.Distribution, pins: Path) -> None:
    needs = [Requirement(line) for line in package.requires or ()]
    wanted = [str(n) for n in needs if n.marker is None or n.marker.evaluate({"extra": ""})]
    versions = {
        canonicalize_name(each.name or "x"): each.version for each in metadata.distributions()
    }
    # No index has this version of ours, so no stranger's package can come in under our name.
    versions.setdefault(canonicalize_name("meeplug"), metadata.version("meeplug-core"))
    versions.pop(canonicalize_name(package.name), None)
    pins.write_text("".join(f"{name}=={version}\n" for name, version in versions.items()), "utf-8")
    if wanted:
        _pip("install", "--constraint", str(pins), *wanted)


def uninstall(plugin: str) -> list[str]:
    """Remove a pack, or the package that has a plugin. Returns the ids of all that is gone."""
    found, wanted = meeplug.installed(), meeplug.slug(plugin)
    for each in found:
        if each.id == wanted and each.file:
            each.file.unlink()
            return [wanted]
    for entry in metadata.entry_points(group="meeplug"):
        if meeplug.slug(entry.name) == wanted and entry.dist:
            ids = _ids_in(entry.dist)
            _pip("uninstall", "--yes", entry.dist.name)
            return ids
    raise InstallError(meeplug.unknown("installed expansion", plugin, [each.id for each in found]))


def _pip(*arguments: str) -> None:
    _run("-m", "pip", "--disable-pip-version-check", "--no-input", "--quiet", *arguments)


def _run(*arguments: str, **variables: str) -> str:
    # With -P, no file in the current folder can stand in for a module.
    environment = os.environ | {"PYTHONUTF8": "1"} | variables
    done = subprocess.run([sys.executable, "-P", *arguments], capture_output=True, env=environment)
    if done.returncode:
        told = done.stderr.decode(errors="replace").strip() or f"status {done.returncode}"
        if told.startswith("ERROR: Exception:"):  # pip's own traceback, whose last line will do
            told = f"pip cannot read the package: {told.splitlines()[-1]}"
        raise InstallError(f"{told}\nNo expansion was changed.")
    return done.stdout.decode(errors="replace")


def examine(item: str, manifest: Manifest) -> Iterator[str]:
    """Play with a newcomer by itself, and beside each other expansion of its game.

    Yields:
        Each doubt, and each expansion with which it cannot be played.

    Raises:
        MeeplugError: If it cannot be played even by itself.
    """
    known = {each.id: each.manifest for each in meeplug.installed() if each.manifest}
    known[manifest.id] = manifest

    def with_needs(*names: str) -> list[str]:
        ids = list(names)
        for name in ids:  # it grows as we go
            ids += [need for need in known[name].requires if need in known and need not in ids]
        return [item if name == manifest.id else name for name in ids if known[name].game]

    game = manifest.game or item
    for finding in verify(game, with_needs(manifest.id), games=1).findings:
        if finding.check in ("load", "crash"):
            raise InstallError(f"{finding.message}\n{finding.frames}".strip())
        if finding.severity == "error":
            yield finding.message
    for other in known.values():
        if manifest.game and other.game == manifest.game and other is not manifest:
            try:
                _play(meeplug.load(game, with_needs(manifest.id, other.id)))
            except MeeplugError as error:
                yield f"it cannot be played with '{other.id}': {' '.join(str(error).split())}"


def _play(rules: meeplug.Rules) -> None:
    game, chance = rules.new_game(seed=0), Random(0)
    while game.decision is not None and game.decisions < _MOST_DECISIONS:
        game.apply(chance.choice(game.decision.actions))


def _examine_plugins(ids: list[str]) -> None:
    """Run in the new process. Only the warnings go to standard output."""
    out, sys.stdout = sys.stdout, sys.stderr
    try:
        for plugin in ids:
            if any(each.id == plugin and each.file for each in meeplug.installed()):
                raise InstallError(f"a pack has the id '{plugin}' already; uninstall that first")
            for warning in examine(plugin, meeplug.manifest_for(plugin, "")):
                print(warning, file=out)
    except MeeplugError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _examine_plugins(sys.argv[1:])
