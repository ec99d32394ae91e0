"""Wording for the entries of `meeplug.packs.catalogue`."""

from __future__ import annotations

from typing import Any


def numbers(entry: dict[str, Any]) -> str:
    """Its own fields, such as `cost 1, magic`."""
    return _fields(entry["values"])


def _fields(values: dict[str, Any]) -> str:
    return ", ".join(
        key if value is True else f"{key} {_value(value)}"
        for key, value in values.items()
        if value is not False
    )


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"({_fields(value)})"
    return f"[{', '.join(map(_value, value))}]" if isinstance(value, list) else str(value)


def provenance(entry: dict[str, Any]) -> str:
    of_numbers, of_effect = entry["numbers_provenance"], entry["effect_provenance"]
    return of_numbers if of_numbers == of_effect else f"{of_numbers} numbers, {of_effect} effect"


def caveat(entry: dict[str, Any]) -> str:
    """What a player who reads it must be told, if it may not be as printed."""
    return f"({provenance(entry)})" if entry["provenance"] in ("stand-in", "unconfirmed") else ""
