"""What a game is made of, as plain data. This is the lowest layer."""
