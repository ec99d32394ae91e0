"""What a user is told of an extra that is not installed."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from meeplug import MeeplugError


@contextlib.contextmanager
def needing(extra: str, what: str) -> Iterator[None]:
    """Put this around the imports of an extra's libraries."""
    try:
        yield
    except ImportError:
        raise missing(extra, what) from None


def missing(extra: str, what: str) -> MeeplugError:
    return MeeplugError(
        f"{what} needs the `{extra}` extra; "
        f'in a clone of meeplug, run: pip install "./workbench[{extra}]"'
    )
