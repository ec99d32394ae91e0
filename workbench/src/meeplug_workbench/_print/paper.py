"""Sizes of cards and of paper, in millimetres."""

import re

from meeplug import MeeplugError

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_MARGIN = 5  # that a printer cannot reach
_SMALLEST = 30
MAX_BLEED = 10
_UNITS = {"": 1, "mm": 1, "cm": 10, "in": 25.4}
_NUMBER = r"(\d{1,4}(?:[.,]\d+)?)"
_SIZE = re.compile(rf"{_NUMBER}(?:mm|cm|in)?(?:[x*\u00d7]|by){_NUMBER}(mm|cm|in|)")


def card_size(typed: str, bleed: float) -> dict[str, float]:
    """A card's width and height as it is cut, and the bleed beyond each edge."""
    if not 0 <= bleed <= MAX_BLEED:
        raise MeeplugError(f"--bleed takes 0 to {MAX_BLEED} mm, not {bleed:g}")
    found = _SIZE.fullmatch("".join(typed.lower().split()))
    if found is None:
        example = "as in 63x88 or 2.5x3.5in"
        raise MeeplugError(f"--size takes a width and a height, {example}, not {typed!r}")
    lengths = [float(each.replace(",", ".")) for each in found.groups()[:2]]
    width, height = (length * _UNITS[found[3]] for length in lengths)
    if min(width, height) < _SMALLEST:
        raise MeeplugError(f"--size {typed}: a card is at least {_SMALLEST} mm each way")
    return {"width": width, "height": height, "bleed": bleed}


def layout(paper: str, size: dict[str, float]) -> dict[str, float]:
    """The paper's size, and how many cards fit across and down it."""
    width, height = PAPERS[paper]
    room, extra = (width - 2 * _MARGIN, height - 2 * _MARGIN), 2 * size["bleed"]
    columns = int(room[0] // (size["width"] + extra))
    rows = int(room[1] // (size["height"] + extra))
    if not columns or not rows:
        most = f"at most {room[0]:g} by {room[1]:g} mm, with any bleed"
        raise MeeplugError(f"--size: a card on {paper.title()} is {most}")
    return {"width": width, "height": height, "columns": columns, "rows": rows}
