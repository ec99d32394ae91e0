"""Layer 2: declaring hooks, answering them, and asking them."""
