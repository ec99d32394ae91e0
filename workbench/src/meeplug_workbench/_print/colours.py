"""The colours of what is printed."""

import colorsys
import zlib

import webcolors

_LIGHTEST = 0.16  # luminance, on which white text has a contrast of 5 to 1
_GOLDEN = 0.382  # of a turn


def number_for(name: str) -> int:
    """A number that is the same whenever the name is, to choose a look by."""
    return zlib.crc32(name.encode())


class Palette:
    """Things with no colour get ones that are far apart, in the order in which they are met."""

    def __init__(self) -> None:
        self._hues: dict[str, float] = {}

    def ink(self, colour: str, name: str) -> str:
        """A CSS colour, or else that of the `name`, made dark enough for white text."""
        try:
            is_hex = colour.startswith("#")
            given = webcolors.hex_to_rgb(colour) if is_hex else webcolors.name_to_rgb(colour)
            return _darkened([part / 255 for part in given])
        except ValueError:
            hue = self._hues.setdefault(name, (0.52 + _GOLDEN * len(self._hues)) % 1)
            return _darkened(list(colorsys.hls_to_rgb(hue, 0.32, 0.42)))


def _darkened(rgb: list[float]) -> str:
    while (
        sum(share * part**2.2 for share, part in zip((0.21, 0.72, 0.07), rgb, strict=True))
        > _LIGHTEST
    ):
        rgb = [part * 0.96 for part in rgb]
    return "#" + "".join(f"{round(part * 255):02x}" for part in rgb)
