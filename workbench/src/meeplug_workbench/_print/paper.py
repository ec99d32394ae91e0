"""Sizes of cards and of paper, in millimetres."""

from __future__ import annotations

import re

from meeplug import MeeplugError

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_MARGIN = 5  # that a printer cannot reach
_SMALLEST = 30
_UNITS = {"": 1, "mm": 1, "cm": 10, "in": 25.4}
_NUMBER = r"(\d{1,4}(?:[.,]\d+)?)"
_SIZE = re.compile(rf"{_NUMBER}(?:mm|cm|in)?(?:[x*\u00d7]|by){_NUMBER}(mm|cm|in|)")


def card_size(typed: str) -> dict[str, float]:
    found = _SIZE.fullmatch("".join(typed.lower().split()))
    if found is None:
        raise MeeplugError(
            f"--size takes a width and a height, as in 63x88 or 2.5x3.5in, not {typed!r}"
        )
    width, height = (
        float(each.replace(",", ".")) * _UNITS[found[3]] for each in found.groups()[:2]
    )
    if min(width, height) < _SMALLEST:
        raise MeeplugError(f"--size {typed}: a card is at least {_SMALLEST} mm each way")
    return {"width": width, "height": height}


def layout(paper: str, size: dict[str, float]) -> dict[str, float]:
    width, height = PAPERS[paper]
    room = width - 2 * _MARGIN, height - 2 * _MARGIN
    columns, rows = int(room[0] // size["width"]), int(room[1] // size["height"])
    if not columns or not rows:
        raise MeeplugError(
            f"--size: a card on {paper.title()} is at most {room[0]:g} by {room[1]:g} mm"
        )
    return {"width": width, "height": height, "columns": columns, "rows": rows}
