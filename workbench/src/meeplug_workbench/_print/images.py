"""An image of each card and each back, for a print shop."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path

import imagesize  # type: ignore[import-untyped]
from PIL import Image, PngImagePlugin

from . import PrintError
from .components import Data
from .press import Press

SIGNATURE = b"Software\0meeplug"  # by which our images are told from an author's own
_INCH = 25.4
_BLURRED = 150  # dpi


def files(press: Press, data: Data, dpi: int) -> dict[str, bytes]:
    """Each image by its file's name, in the order of `images.typ`."""
    names: list[str] = []
    for deck in data["decks"]:
        if (back := f"{deck['id']}-back.png") in names:
            raise PrintError(f"two decks are named '{deck['id']}'; choose one with --kind")
        names += [back, *(f"{deck['id']}-front-{card['id']}.png" for card in deck["cards"])]
    images = press.images("images.typ", data, dpi)
    return {name: _stamped(image, dpi) for name, image in zip(names, images, strict=True)}


def _stamped(png: bytes, dpi: int) -> bytes:
    """Typst adds transparency, and leaves out the resolution by which a shop sizes the card."""
    notes = PngImagePlugin.PngInfo()
    notes.add(b"tEXt", SIGNATURE)
    opaque = Image.open(io.BytesIO(png)).convert("RGB")
    opaque.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi), pnginfo=notes, compress_level=3)
    return file.getvalue()


def blurred(data: Data, pictures: Mapping[str, Path]) -> Iterator[str]:
    """Say which pictures have too few pixels for the room that the usual look gives them."""
    width, height, bleed = (data["size"][key] for key in ("width", "height", "bleed"))
    cards = [card for deck in data["decks"] for card in deck["cards"]]
    rooms = [
        (data["decks"], width + 2 * bleed, height + 2 * bleed),
        (cards, width * 0.9, height * 0.4),
        (data["sheets"], 46, 32),
        (data["tokens"], 20, 20),
    ]
    for items, across, down in rooms:
        for file in sorted({pictures[item["picture"]] for item in items if item["picture"]}):
            pixels = imagesize.get(file)  # negative for a broken file, which Typst will name
            dpi = min(pixels[0] / across, pixels[1] / down) * _INCH
            if 0 < dpi < _BLURRED and file.suffix.lower() != ".svg":
                enough = f"{across / _INCH * 300:.0f} by {down / _INCH * 300:.0f} pixels"
                yield f"{file} will be blurred, at about {int(dpi)} dpi; 300 dpi needs {enough}"
