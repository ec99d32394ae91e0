"""Reading plain data as annotated classes."""

from __future__ import annotations

import functools
import json
import typing
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import cattrs

T = TypeVar("T")
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)


@functools.cache
def _converter() -> cattrs.Converter:
    import cattrs

    # An annotation that cattrs has no reader for, such as `int | str`, leaves the data as it is.
    converter = cattrs.Converter(
        detailed_validation=False, structure_fallback_factory=lambda _: lambda data, _: data
    )

    def by_tuples(data: Any, kind: Any) -> dict[Any, Any]:
        key, item = typing.get_args(kind)
        read = converter.structure
        return {
            read(json.loads(text) if isinstance(text, str) else text, key): read(value, item)
            for text, value in data.items()
        }

    converter.register_structure_hook_func(_has_tuple_keys, by_tuples)
    return converter


def _has_tuple_keys(kind: Any) -> bool:
    key = typing.get_args(kind)[0] if typing.get_origin(kind) is dict else None
    return (typing.get_origin(key) or key) is tuple


def structured(data: Any, kind: type[T]) -> T:
    return _converter().structure(data, kind)
