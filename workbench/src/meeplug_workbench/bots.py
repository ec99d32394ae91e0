"""The bots, for your own programs: `bots.get("greedy").decide(game)` gives an action."""

from meeplug import Bot, Rules

from ._bots import find_bot

__all__ = ["get"]


def get(name: str, rules: Rules | None = None) -> Bot:
    """The bot `random`, `greedy`, `search` or `search:N`; or, with `rules`, one of a plugin's."""
    return find_bot(rules, name)
