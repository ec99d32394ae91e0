"""Layer 3: what changes a game. Verbs, actions, prompts, phases, and the loop that runs them."""
