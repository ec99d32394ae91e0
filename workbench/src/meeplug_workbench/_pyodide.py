"""The service as JavaScript drives it under Pyodide: in the npm package, and on a static site."""

import importlib
import importlib.metadata
import io
import json
import site
import zipfile
from collections import UserDict
from collections.abc import Iterable

from packaging.requirements import Requirement

from . import _rpc
from ._service import Offers, Store, Texts

MAX_WHEEL = 50_000_000  # bytes, unpacked
_SUPPLIED = ("meeplug", "meeplug-workbench")


class Saves(UserDict[str, str]):
    """A browser's storage cannot be waited for, so JavaScript copies to and from this."""

    def __init__(self) -> None:
        self._changed: set[str] = set()
        super().__init__()

    def __setitem__(self, id: str, text: str) -> None:
        self._changed.add(id)
        self.data[id] = text

    def __delitem__(self, id: str) -> None:
        self._changed.add(id)
        del self.data[id]

    def take_in(self, id: str, text: str) -> None:
        """What is stored now; nothing if it has been deleted."""
        self.data[id] = text
        if not text:
            del self.data[id]

    def changes(self) -> str:
        """As JSON, each save that was written since this was last asked; empty if deleted."""
        changed, self._changed = self._changed, set()
        return json.dumps({id: self.data.get(id, "") for id in changed})


class Host:
    """With `saves` it is a table at one screen, which shows a hand only to the person to act."""

    def __init__(self, offers: Iterable[str] = (), saves: Saves | None = None) -> None:
        storage = None if saves is None else Texts(saves)
        self._store = Store(storage, shared_screen=bool(storage), offers=Offers(list(offers)))

    def answer(self, message: str) -> str:
        return _rpc.answer(self._store, message.encode(errors="surrogatepass"))


def install(wheel: bytes) -> str:
    """Unpack a wheel. Returns why it cannot be used, if so."""
    try:
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            names = archive.namelist()
            abouts = [name for name in names if name.endswith(".dist-info/WHEEL")]
            if not abouts:
                return "it is not a wheel; make one with `pip wheel --no-deps .`"
            if sum(each.file_size for each in archive.infolist()) > MAX_WHEEL:
                return f"it unpacks to more than {MAX_WHEEL // 10**6} MB, the limit"
            if not any(tag in archive.read(abouts[0]) for tag in (b"-none-any", b"_wasm32")):
                return "it has compiled code, which Pyodide cannot run"
            package = abouts[0].partition("-")[0]
            if any(importlib.metadata.distributions(name=package)):
                return f"{package} is built in, or was given twice"
            archive.extractall(site.getsitepackages()[0])
    except zipfile.BadZipFile:
        return "it is not a wheel; make one with `pip wheel --no-deps .`"
    importlib.invalidate_caches()
    importlib.metadata.MetadataPathFinder.invalidate_caches()
    return ""


def lacking() -> str:
    """What an installed package needs and does not have; empty if nothing."""
    for package in importlib.metadata.distributions():
        for need in map(Requirement, package.requires or ()):
            is_needed = need.name not in _SUPPLIED and (
                not need.marker or need.marker.evaluate({"extra": ""})
            )
            there = next(iter(importlib.metadata.distributions(name=need.name)), None)
            if is_needed and not there:
                return f"{package.name} needs {need.name}; give its wheel too"
            if is_needed and there and not need.specifier.contains(there.version, prereleases=True):
                return f"{package.name} needs {need.name}{need.specifier}, not {there.version}"
    return ""
