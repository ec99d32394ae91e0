"""Which events."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from attrs import frozen

from meeplug import Board, Event, Rules, Term

from . import _events
from ._notes import events_of, last_noted
from ._pieces import Cards, Figures, Name, Period, Whose, is_of
from ._vocabulary import Source


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Happening(Term):
    """Which events: those of one name, `by` someone, about some `figures` or `cards`.

    `by` is `own`, `enemy`, `any` or `chosen` for a player, or else figures. `what` and `cause`
    narrow an event that has them. A count looks `within` this turn, phase, round or game, or the
    `last-round`.
    """

    event: Name
    by: Whose | Literal["chosen"] | Figures = "any"
    figures: Figures | None = None
    cards: Cards | None = None
    what: tuple[Name, ...] = ()
    cause: tuple[Name, ...] = ()
    within: Period | Literal["last-round"] = "round"

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        return {"event": word}

    @functools.cached_property
    def hook(self) -> str:
        """The hook that announces them."""
        return _events.hook_of(self.event)

    def matches(self, game: Board, source: Source, event: Event) -> bool:
        """Whether an event is one of these, wherever it took place."""
        if event.name != self.hook or not _events.has_sign(self.event, event):
            return False
        if isinstance(self.by, Figures):
            doer = _events.doer(game, event)
            if doer is None or not self.by.include(game, source, doer):
                return False
        elif self.by == "chosen":
            if event.seat is None or event.seat != last_noted(game, source, "seat"):
                return False
        elif not is_of(self.by, event.seat, source) and _events.is_deed(
            game.rules, self.event, event
        ):
            return False
        if self.figures and not (event.figure and self.figures.include(game, source, event.figure)):
            return False
        if self.cards and not (event.card and self.cards.include(game, source, event.card)):
            return False
        if self.what and event.what not in self.what:
            return False
        return not self.cause or event.cause in self.cause

    def count(self, game: Board, source: Source, area: str | None) -> int:
        """How many there have been in an area, or anywhere."""
        return sum(
            area is None or _events.area_of(self.event, event) in (None, area)
            for event in events_of(game, self.within)
            if self.matches(game, source, event)
        )

    def last_area(self, game: Board, source: Source) -> str | None:
        """Where the latest one of the whole game took place."""
        for event in reversed(game.events(whole_game=True)):
            if self.matches(game, source, event):
                return _events.area_of(self.event, event)
        return None

    def needs(self, rules: Rules) -> Iterator[str]:
        """What its card or figure must have: here, this, you, that, a doer or an amount."""
        if self.by in ("own", "enemy") and _events.has_doer(rules, self.event):
            yield "you"

    def check(self, rules: Rules) -> Iterator[str]:
        return _events.problems(self, rules)
