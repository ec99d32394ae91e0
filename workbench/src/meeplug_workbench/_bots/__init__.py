"""The bots that can take a seat: the workbench's own, and those that plugins contribute."""

import functools
from collections.abc import Iterable

import meeplug
from meeplug import Bot, Game, PluginError, Rules, SelectionError, hooks

from . import files, greedy, search

DEFAULT = "greedy"
MOST_DECISIONS = 10_000  # by bots alone, after which a game is taken to be endless


def _search(name: str, budget: int) -> Bot:
    purpose = f"Looks ahead in {budget} playouts for each decision; search:N sets the number."
    return Bot(name, functools.partial(search.choose, budget=budget), purpose)


_OWN = (
    Bot("random", lambda turn: turn.random.choice(turn.actions), "Takes any legal action."),
    Bot("greedy", greedy.choose, "Takes the action that leaves the best evaluation."),
    _search("search", search.USUAL_BUDGET),
)


def all_bots(rules: Rules | None) -> dict[str, Bot]:
    return {meeplug.slug(bot.id): bot for bot in (*_OWN, *(hooks.bots(rules) if rules else ()))}


def find_bot(rules: Rules | None, name: str) -> Bot:
    """The bot of that name, which may be `search:N`. Its `id` finds it again."""
    bots = all_bots(rules)
    kind, colon, budget = (part.strip() for part in name.partition(":"))
    if colon and meeplug.slug(kind) == "search":
        if not (budget.isdecimal() and len(budget) < 10 and int(budget) in search.BUDGETS):
            span = f"{search.BUDGETS[0]} to {search.BUDGETS[-1]}"
            raise SelectionError(f"search:N takes a budget of {span} playouts, not {budget[:20]!r}")
        return _search(f"search:{int(budget)}", int(budget))
    if meeplug.slug(name) not in bots:
        raise SelectionError(meeplug.unknown("bot", name, bots))
    return bots[meeplug.slug(name)]


def typed_bot(rules: Rules, name: str) -> Bot:
    """As `find_bot`, for a name that the user has typed, which may also be a Python file's."""
    file = files.NAME.fullmatch(name)
    return files.bot_in(file[1], file[2]) if file else find_bot(rules, name)


def bots_by_seat(rules: Rules, seats: Iterable[str], choices: Iterable[str]) -> dict[str, str]:
    """Each seat's bot id, from the values of `--bot`: NAME for all seats, or SEAT=NAME for one."""
    seats = tuple(seats)
    chosen: dict[str | None, str] = {}
    for choice in choices:
        seat, equals, name = choice.rpartition("=")
        key = meeplug.slug(seat) if equals else None
        if key is not None and key not in seats:
            raise SelectionError(f"--bot: {meeplug.unknown('seat', seat, seats)}")
        bot = typed_bot(rules, name).id
        if chosen.setdefault(key, bot) != bot:
            raise SelectionError(
                f"--bot gives {key or 'every seat'} both {chosen[key]} and {bot}; "
                "name one bot for all, and others as SEAT=NAME"
            )
    return {seat: chosen.get(seat, chosen.get(None, DEFAULT)) for seat in seats}


def endless(game: Game) -> PluginError:
    """For a game that bots have played for `MOST_DECISIONS`."""
    rules = game.rules
    suspects = " or ".join([*rules.plugins, *rules.packs][1:]) or rules.game
    problem = f"the game had not ended after {game.decisions:,} decisions, in round {game.round}"
    return PluginError(problem, suspects, f"phase '{game.phase}'")
