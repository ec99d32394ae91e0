"""The expansion's own hooks."""

from .swapping import card_swapped

__all__ = ["card_swapped"]
