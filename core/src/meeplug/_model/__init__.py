"""Layer 1: what a game is made of, as plain data. It imports no other layer."""
