"""For writing bots: what one is handed, and quick ways to look ahead."""

from meeplug import Bot
from meeplug._internal import Situation

from ._lookahead import Lookahead, sum_over_areas

__all__ = ["Bot", "Lookahead", "Situation", "sum_over_areas"]
