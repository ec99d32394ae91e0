"""What changes a game: verbs, actions, prompts, phases, and the loop that runs them."""
