"""Declaring hooks, answering them, and asking them."""
