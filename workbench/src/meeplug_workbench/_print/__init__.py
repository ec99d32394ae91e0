"""Cards, sheets and tokens, for paper and for Tabletop Simulator. It needs the extra `print`."""

from meeplug import MeeplugError


class PrintError(MeeplugError):
    """Something cannot be printed."""
