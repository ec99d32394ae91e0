"""Putting a site in a folder: whole or not at all, and touching no file that is not its own.

`site.json` records a digest of each file that was written. A file with another is the user's.
"""

import contextlib
import hashlib
import json
import shutil
from pathlib import Path, PurePath
from typing import Any

from .downloads import SiteError

SETTINGS = "site.json"
_DRAFT = ".meeplug-draft"
_UNRECORDED = Path(__file__).with_name("files-of-0.2.json")  # an empty digest stands for any


def digest(data: bytes) -> str:
    """Git may change a file's line ends, which is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


class Folder:
    """`own` has the files that an earlier export wrote there, and that nobody has changed since."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.own: set[Path] = set()
        self._form: dict[str, Any] | None = None
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            earlier = json.loads((path / SETTINGS).read_bytes())
            if earlier["meeplug"] == "site":
                self._form = earlier["form"]
                recorded = earlier.get("files") or json.loads(_UNRECORDED.read_bytes())
                for name, known in (recorded | {SETTINGS: ""}).items():
                    file = (path / name).resolve()
                    is_inside = file.is_file() and file.is_relative_to(path.resolve())
                    if is_inside and known in ("", digest(file.read_bytes())):
                        self.own.add(file)

    def check(self, form: dict[str, Any]) -> None:
        """Refuse the site of another game, or one whose expansions are swapped or all gone."""
        if self._form:
            before, now = _added(self._form), _added(form)
            is_update = before <= now or (now and now <= before)
            if self._form["game"] != form["game"] or not is_update:
                other = " + ".join([self._form["game"], *sorted(before)])
                way_out = "choose another folder, or delete that site first"
                raise SiteError(f"{self.path} has the site of {other}; {way_out}")

    def write(self, files: dict[str, bytes], settings: dict[str, Any]) -> None:
        """Other files in the folder, such as a `CNAME`, are left alone."""
        recorded = {name: digest(data) for name, data in files.items()}
        files = files | {SETTINGS: json.dumps(settings | {"files": recorded}).encode()}
        try:
            self._put({name: data for name, data in files.items() if self._is_due(name, data)})
            for stale in self.own - {(self.path / name).resolve() for name in files}:
                stale.unlink()
                with contextlib.suppress(OSError):  # each folder goes with its last file
                    for inner in stale.relative_to(self.path.resolve()).parents[:-1]:
                        (self.path / inner).rmdir()
        except OSError as error:
            raise SiteError(f"{self.path}: cannot write there: {error.strerror}") from None

    def _is_due(self, name: str, data: bytes) -> bool:
        file = self.path / name
        if not file.exists():
            return True
        if digest(file.read_bytes()) == digest(data) or name == ".nojekyll":
            return False
        if file.resolve() not in self.own:
            problem = f"{file} is not as meeplug wrote it"
            raise SiteError(f"{problem}; move it away, or choose another folder")
        return True

    def _put(self, files: dict[str, bytes]) -> None:
        """All is on the disk before any is moved into place, and those that name others go last."""
        draft = self.path / _DRAFT
        try:
            for name, data in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
            for name in sorted(files, key=lambda name: name in ("index.html", SETTINGS)):
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).replace(self.path / name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _added(form: dict[str, Any]) -> set[str]:
    return {*form["ticked"], *(PurePath(pack["name"]).stem for pack in form["packs"])}
