"""Wording for the entries of `meeplug.packs.catalogue`."""

from typing import Any


def fields(entry: dict[str, Any]) -> str:
    """The simple fields that are special to its kind. Tables are left to its description."""
    return _worded({key: value for key, value in entry["values"].items() if _is_simple(value)})


def numbers(entry: dict[str, Any]) -> str:
    """Its printed numbers, such as `cost 1, magic 0`, unless its description has them all."""
    found = _worded(
        {key: value for key, value in entry["values"].items() if isinstance(value, int)}
    )
    return "" if found in entry["description"] else found


def _is_simple(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return not any(isinstance(item, (dict, list)) for item in items)


def _worded(values: dict[str, Any]) -> str:
    return ", ".join(
        key if value is True else f"{key} {value}".replace("'", "")
        for key, value in values.items()
        if value is not False
    )


def provenance(entry: dict[str, Any]) -> str:
    of_numbers, of_effect = entry["numbers_provenance"], entry["effect_provenance"]
    return of_numbers if of_numbers == of_effect else f"{of_numbers} numbers, {of_effect} effect"


def caveat(entry: dict[str, Any]) -> str:
    """What a player who reads it must be told, if it may not be as printed."""
    return f"({provenance(entry)})" if entry["provenance"] in ("stand-in", "unconfirmed") else ""
