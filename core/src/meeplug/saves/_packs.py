"""Packs as a save or a position holds them."""

from __future__ import annotations

from .._model.errors import PackError
from .._packs.pack import Pack, content_of, sheet_reader
from .._packs.stored import as_text, is_stored
from .._packs.toml import MAX_BYTES, decoded
from .._rules import Rules, selection_of


def stored(rules: Rules) -> list[Pack]:
    """The rules' packs as a save holds them, and as any file that others may see should.

    Each has only its content, with no note, comment or folder, and loads like any `Pack`.
    """
    return [content_of(Pack(text, name)) for _, text, name in selection_of(rules).packs]


def plain_packs(rules: Rules) -> list[dict[str, str]]:
    """The rules' packs, ready for JSON."""
    return [{"name": pack.name, "text": pack.text} for pack in stored(rules)]


def packs_from(plain: list[dict[str, str]]) -> list[Pack]:
    """The packs that `plain_packs` wrote, in this release or an earlier one."""
    return [_migrated(str(pack["text"]), str(pack["name"])) for pack in plain]


def _migrated(text: str, name: str) -> Pack:
    """Release 0.2 stored a sheet as it was written."""
    if is_stored(text) or not (sheets := sheet_reader(name)):
        return Pack(text, name)
    tables = sheets.tables_as_stored(decoded(text, name, MAX_BYTES, PackError), name)
    return Pack(text if tables is None else as_text(tables), name)
