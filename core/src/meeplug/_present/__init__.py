"""Layer 5: what people and programs are told about a game, and reading what they type."""
