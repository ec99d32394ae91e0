"""Dealing again all that a seat cannot see. `Game.redeal` calls this, and it is not public."""

from ._hidden_cards import serial_of as serial_of
from ._reasking import reasked as reasked
from ._redeal import redeal as redeal
