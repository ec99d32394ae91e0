"""Packs as a save or a position holds them."""

from __future__ import annotations

from pathlib import PurePath

from .._rules import Rules, selection_of
from ..packs import Pack


def plain_packs(rules: Rules) -> list[dict[str, str]]:
    """The rules' packs, ready for JSON."""
    packs = selection_of(rules).packs
    return [{"name": PurePath(name).name, "text": text} for _, text, name in packs]


def packs_from(stored: list[dict[str, str]]) -> list[Pack]:
    """The packs that `plain_packs` wrote."""
    return [Pack(str(pack["text"]), str(pack["name"])) for pack in stored]
