"""Steps that put a prompt to a seat. Return one from a step, or from an effect's `resolve`."""

from ._engine.prompts import among, area, card, figure, number, seat, secretly, turn, yes_no

__all__ = ["among", "area", "card", "figure", "number", "seat", "secretly", "turn", "yes_no"]
