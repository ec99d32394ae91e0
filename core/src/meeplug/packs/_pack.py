"""One data file: its manifest, and the changes that it asks for."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Annotated, Any

from attrs import field, frozen

from .._model.content import Provenance, Ref
from .._model.errors import PackError
from .._model.names import slug, titled, unknown
from .._plugins.manifest import API_VERSION, Manifest
from ._toml import MAX_BYTES, decoded, parsed, read_bytes, spelt_as_ids
from ._typed import Reader, expect

CHANGES = ("remove", "add", "replace", "patch")  # in the order in which they apply
Ids = tuple[Annotated[str, Ref()], ...]


@frozen(kw_only=True)
class Header:
    id: Annotated[str, Ref()] = ""
    title: str = ""
    version: str = "0"
    game: Annotated[str, Ref()] = ""
    description: str = ""
    api: int = API_VERSION
    requires: tuple[str, ...] = ()
    conflicts: Ids = ()
    before: Ids = ()
    after: Ids = ()
    when: dict[str, bool | str] = field(factory=dict)
    provenance: Provenance = field(factory=Provenance)


@frozen
class Pack:
    """A data pack's `text`, with the file `name` that its errors mention."""

    text: str
    name: str = "pack.toml"

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Pack:
        """The pack in a file."""
        return cls.from_bytes(read_bytes(Path(path), MAX_BYTES, PackError), str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Pack:
        """The pack in a file's bytes, in any usual encoding."""
        return cls(decoded(data, name, MAX_BYTES, PackError), name)


@functools.lru_cache(maxsize=128)
def opened(pack: Pack) -> tuple[Header, dict[str, Any]]:
    text = decoded(pack.text, pack.name, MAX_BYTES, PackError)
    data = spelt_as_ids(parsed(text, pack.name, PackError), pack.name, PackError)
    for key, value in data.items():
        if key not in ("pack", *CHANGES):
            problem = unknown("section", key, ("pack", *CHANGES))
            raise PackError(f"{pack.name}: {problem} (content goes under, say, [patch.KIND.ID])")
        expect(value, dict, "a table", f"{pack.name}: {key}")
    table = spelt_as_ids(data.pop("pack", {}), f"{pack.name}: pack", PackError)
    conditions = expect(table.pop("when", {}), dict, "a table", f"{pack.name}: pack.when")
    header: Header = Reader({}).instance(table, Header, f"{pack.name}: pack")
    header.when.update(spelt_as_ids(conditions, f"{pack.name}: pack.when", PackError))
    if header.api != API_VERSION:
        raise PackError(f"{pack.name}: it is for API {header.api}; upgrade meeplug to use it")
    return header, data


def manifest_of(pack: Pack, plugins: Sequence[str]) -> Manifest:
    header, changes = opened(pack)
    if not changes and header == Header():
        raise PackError(f"{pack.name}: it is empty; begin with, say, [patch.KIND.ID]")
    stem = slug(PurePath(pack.name).stem) or "pack"
    name = header.id or (f"{stem}-pack" if stem in plugins else stem)
    return Manifest(
        id=name,
        title=header.title or titled(name),
        version=header.version,
        game=header.game or plugins[0],
        description=header.description,
        requires=header.requires,
        conflicts=header.conflicts,
        before=header.before,
        after=header.after,
    )
