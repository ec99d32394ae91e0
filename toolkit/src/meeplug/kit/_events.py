"""Events as cards name them, and what each is known to have."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from meeplug import ActionType, Board, CounterKind, Event, Figure, Rules, slug, unknown

from ._vocabulary import hook_name, phrase, words

if TYPE_CHECKING:
    from ._happenings import Happening

# One hook announces a change in either direction, where a card means only one.
_ALIASES = {"figure-healed": "figure_wounded", "lost": "scored", "figure-left": "figure_moved"}
_SIGNS = {"figure-wounded": 1, "figure-healed": -1, "scored": 1, "lost": -1}
_NOT_FOR_CARDS = (
    "any_event",
    "ability_used",
    "bid_made",
    "card_copied",
    "card_rolled",
    "counters_changed",
    "figure_halted",
    "piece_hidden",
    "piece_sneaked",
    "choice_noted",
    "choice_forced",
    "map_changed",
    "table_cleared",
    "map_replaced",
    "game_ended",
    "loop_cut",
)
_BY_AT = ("phase_started", "phase_ended", "round_started", "turn_started")


def hook_of(name: str) -> str:
    return _ALIASES.get(name) or hook_name(name)


def has_sign(name: str, event: Event) -> bool:
    return name not in _SIGNS or event.amount * _SIGNS[name] > 0


def area_of(name: str, event: Event) -> str | None:
    return event.origin if name == "figure-left" else event.area


def doer(game: Board, event: Event) -> Figure | None:
    return event.actor or (words(game.rules).piece(game, event.seat) if event.seat else None)


@functools.lru_cache(maxsize=1024)
def has_doer(rules: Rules, name: str) -> bool:
    worded = phrase(rules, name)
    return worded is not None and worded.has("who")


def is_deed(rules: Rules, name: str, event: Event) -> bool:
    """Whether it can matter whose doing an event is. Nobody makes Night fall."""
    return has_doer(rules, name) if phrase(rules, name) else event.seat is not None


@functools.lru_cache(maxsize=1024)
def has_place(rules: Rules, name: str) -> bool:
    worded = phrase(rules, name)
    return worded is None or worded.has("where", "to", "area")


@functools.lru_cache(maxsize=16)
def event_names(rules: Rules) -> tuple[str, ...]:
    """The events that a card can wait for."""
    hooks = [name for name in rules.hooks if getattr(rules.hook(name), "kind", "") == "react"]
    names = [*(slug(name) for name in hooks if name not in _NOT_FOR_CARDS + _BY_AT), *_ALIASES]
    return tuple([name for name in names if name not in words(rules).lacks])


def verbs(rules: Rules) -> list[str]:
    """The first word of each action of a turn."""
    return list(dict.fromkeys(verb_of(kind) for menu in rules.menus.values() for kind in menu))


def names_of(kind: type[ActionType]) -> tuple[str, ...]:
    """Its first word, and its first two if that tells it from others, as in `open-window`."""
    first_two = kind.text.partition("{")[0].split()[:2]
    return tuple(dict.fromkeys([verb_of(kind), slug(" ".join(first_two))]))


def verb_of(kind: type[ActionType]) -> str:
    return kind.text.split()[0].partition("[")[0]


def problems(happening: Happening, rules: Rules) -> Iterator[str]:
    name = happening.event
    if hook_name(name) in _BY_AT:
        yield f'for {name}, write effect = "at", with a phase, "round" or "turn"'
    elif name not in (known := event_names(rules)):
        yield unknown("event", name, known)
    elif worded := phrase(rules, name):
        if happening.figures and not worded.has("figure"):
            yield f"{name} concerns no figure; leave `figures` out"
        if happening.cards and not worded.has("card"):
            yield f"{name} concerns no card; leave `cards` out"
        if not isinstance(happening.by, str) and not (worded.has("who") and words(rules).pieces):
            yield f'no figure does {name}; by is "own", "enemy" or "any"'
        if happening.what and not worded.has("what"):
            yield f"{name} has no `what`; leave it out"
        things = verbs(rules) if name == "action-taken" else rules.titles
        yield from (unknown("what", what, things) for what in happening.what if what not in things)
        for what in {*happening.what} & {
            n for n, c in rules.content(CounterKind).items() if c.shared
        }:
            yield f"'{what}' is the table's, and no event tells of a change in it"
        for cause in happening.cause:
            if cause not in worded.causes:
                yield unknown("cause", cause, worded.causes)
