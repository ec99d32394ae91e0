"""The expansion's own hooks."""

from .effects.cards import card_stored
from .effects.holding import figure_held

__all__ = ["card_stored", "figure_held"]
