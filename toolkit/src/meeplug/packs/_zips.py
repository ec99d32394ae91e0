"""A pack that travels as one zip, with its pictures, fonts and scenarios."""

import atexit
import functools
import io
import re
import shutil
import stat
import tempfile
import zipfile
from pathlib import Path, PurePosixPath, PureWindowsPath

from meeplug import Pack, PackError
from meeplug._internal import SHEET_SUFFIXES, read_bytes

MAX_ZIP = 20_000_000
MAX_UNPACKED = 100_000_000
MAX_FILES = 2_000
_LOCKED = 1  # among the flags of a zipped file
_TUNED = b"Written by `meeplug tune`"  # such a pack is meant to be played, and is no older copy
_JOIN = "; take the others out, or make one of them all with `meeplug content --export`"
_OF_A_SCENARIO = re.compile(rb"(?m)^\s*\[\[\s*steps\s*]]")


def zipped_pack(given: bytes | Path, name: str) -> Pack:
    """Read the pack in a zip. Its name is its path within the zip, after the zip's own."""
    files = _files(
        given if isinstance(given, bytes) else read_bytes(given, MAX_ZIP, PackError), name
    )
    candidates = [
        path
        for path, data in files.items()
        if path.suffix.lower() in (".toml", *SHEET_SUFFIXES) and not _OF_A_SCENARIO.search(data)
        if path.name != "labels.toml"
    ]
    if any(path.name == "pyproject.toml" for path in candidates):
        raise PackError(f"{name}: it holds a Python package, and no pack; unpack it first")
    depth = min((len(path.parts) for path in candidates), default=0)
    found = [path for path in candidates if len(path.parts) == depth]
    # Beside notes or an older copy, the pack is the one that is named as its folder or its zip is.
    named = [path for path in found if path.stem in (path.parent.name, Path(name).stem)]
    found = [p for p in found if p in named or _TUNED in files[p][:50]] if named else found
    if len(found) != 1:
        has = " and ".join(map(str, found)) or "no .toml, .csv or .xlsx file but scenarios"
        raise PackError(f"{name}: a zip holds one pack, but this has {has}{_JOIN * bool(found)}")
    return Pack.from_bytes(files[found[0]], f"{name}/{found[0]}")


def unzipped(path: Path) -> Path:
    """Return a path on disk for one that may lead into a zip, such as a zipped pack's name.

    The zip is unpacked into a temporary folder, which lasts as long as this process.

    Raises:
        PackError: If the zip is damaged, is too large, or has a path that leads out of it.
    """
    for outer in (path, *path.parents):
        if outer.suffix.lower() == ".zip" and outer.is_file():
            data = read_bytes(outer, MAX_ZIP, PackError)
            return _unpacked(data, str(outer)) / path.relative_to(outer)
    return path


@functools.lru_cache(maxsize=8)
def _unpacked(data: bytes, name: str) -> Path:
    files = _files(data, name)
    folder = Path(tempfile.mkdtemp(prefix="meeplug-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


@functools.lru_cache(maxsize=2)
def _files(data: bytes, name: str) -> dict[PurePosixPath, bytes]:
    """Read and check every file. Those that an operating system adds are left out."""
    if len(data) > MAX_ZIP:
        raise PackError(f"{name}: it is larger than the limit of {MAX_ZIP // 1_000_000} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8") as archive:
            members = archive.infolist()
            if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_UNPACKED:
                limits = f"{MAX_FILES:,} files or {MAX_UNPACKED // 1_000_000} MB"
                raise PackError(f"{name}: unpacked, it is past the limit of {limits}")
            if any(each.flag_bits & _LOCKED for each in members):
                raise PackError(f"{name}: it is locked by a password; zip it again without one")
            paths = {_path(each, name): each for each in members if not each.is_dir()}
            return {
                path: archive.read(member)
                for path, member in paths.items()
                if not any(part.startswith((".", "__MACOSX", "~$")) for part in path.parts)
            }
    except UnicodeDecodeError:
        advice = "name its files in plain letters, or zip it with a program that writes UTF-8"
        raise PackError(
            f"{name}: it does not say how its files' names are encoded; {advice}"
        ) from None
    except PackError:
        raise
    except Exception as error:  # each method of compression has errors of its own
        raise PackError(f"{name}: it is damaged, or is no zip ({error})") from None


def _path(member: zipfile.ZipInfo, name: str) -> PurePosixPath:
    path = PureWindowsPath(member.filename)  # which takes either slash, and knows of drives
    if path.anchor or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16):
        raise PackError(f"{name}: {member.filename!r} leads outside the zip, so it is refused")
    return PurePosixPath(*path.parts)
