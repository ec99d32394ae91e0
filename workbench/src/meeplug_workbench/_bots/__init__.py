"""The bots that can take a seat: the workbench's own, and those that plugins contribute."""

from __future__ import annotations

import meeplug
from meeplug import Bot, Rules, hooks

from . import greedy

DEFAULT = "greedy"
_OWN = (
    Bot("random", lambda turn: turn.random.choice(turn.actions), "Takes any legal action."),
    Bot("greedy", greedy.choose, "Takes the action that leaves the best evaluation."),
)


def all_bots(rules: Rules) -> dict[str, Bot]:
    return {bot.id: bot for bot in (*_OWN, *hooks.bots(rules))}


def find_bot(rules: Rules, name: str) -> Bot:
    bots = all_bots(rules)
    if meeplug.slug(name) not in bots:
        raise meeplug.SelectionError(meeplug.unknown("bot", name, bots))
    return bots[meeplug.slug(name)]
