"""Lasting effects that change a number."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Literal

from attrs import field, frozen

from meeplug import Add, Adjustment, AtLeast, AtMost, Board, Figure, Game, Rules, Set

from ..content import Signed
from ..world import Purpose
from .base import RegionEffect
from .terms import ANYWHERE, OWN, Condition, Count, Figures, Source, Where, Whose, is_of, regions

Answerer = Callable[..., Adjustment | None]
_WORDS = {
    "attack": "Attack",
    "defence": "Defence",
    "figure-dice": "Battle dice",
    "domination-worth": "Worth for domination",
    "figure-corruption": "Corruption",
    "resistance": "Resistance",
    "conquest-value": "Conquest value",
    "battles": "Battles",
    "magic": "Magic",
    "ruin-total": "Total toward ruin",
    "ruin-threshold": "Total needed for ruin",
    "domination": "Domination value",
    "battle-dice": "Battle dice",
    "early-dice": "Early dice",
    "corruption-to-place": "Corruption to place",
    "corruption-contribution": "Corruption counted when a ruin is scored",
    "card-slots": "Card slots",
    "ruiner-vp": "VP as a ruiner",
    "power-points": "PP each round",
    "cards-to-draw": "Cards drawn each round",
    "hand-fill": "Size to which the hand is filled",
    "threat": "Threat",
}
_PURPOSES: dict[str, Purpose] = {
    "figure-dice": "rolling",
    "domination-worth": "dominating",
    "figure-corruption": "corrupting",
}
_WHO = {"own": "for you", "enemy": "for each rival", "any": "for everyone"}


@frozen(kw_only=True)
class _Adjust(RegionEffect):
    """`add` counts once for each of `per`, up to `limit` times."""

    number: str
    set: int | None = None
    add: Signed = 0
    at_least: int | None = None
    at_most: int | None = None
    per: Count | None = None
    limit: int | None = None
    if_: Condition | None = None

    def _answerer(
        self, change: Callable[[Source, Game, str | None], Adjustment | None]
    ) -> Answerer:
        raise NotImplementedError

    def _subject(self, rules: Rules) -> str:
        return ""

    def hookimpls(self) -> Iterator[tuple[str, Answerer]]:
        changes = [
            (Set, self.set),
            (Add, self.add or None),
            (AtLeast, self.at_least),
            (AtMost, self.at_most),
        ]
        for kind, value in changes:
            if value is not None:
                yield self.number.replace("-", "_"), self._answerer(self._change(kind(value)))

    def _change(self, fixed: Adjustment) -> Callable[[Source, Game, str | None], Adjustment | None]:
        per, condition = self.per if isinstance(fixed, Add) else None, self.if_

        def change(source: Source, game: Board, area: str | None) -> Adjustment | None:
            if condition and not condition.holds(game, source, area):
                return None
            if per is None:
                return fixed
            times = per.of(game, source, area)
            times = times if self.limit is None else min(times, self.limit)
            return Add(self.add * times) if times else None

        return change

    def describe(self, rules: Rules) -> str:
        parts = [f"is {self.set}"] * (self.set is not None)
        if self.add:
            per = f" per {self.per.describe(rules)}" if self.per else ""
            limit = f", up to {self.add * self.limit:+}" if self.limit else ""
            parts.append(f"{self.add:+}{per}{limit}")
        parts += [f"at least {self.at_least}"] * (self.at_least is not None)
        parts += [f"at most {self.at_most}" if self.at_most else "none"] * (
            self.at_most is not None
        )
        # What belongs to a seat or a figure needs no "everywhere".
        everywhere = "in each region" * isinstance(self, (AdjustRegions, AdjustPresence))
        place = everywhere if self.regions == ANYWHERE else self.regions.describe(rules)
        start = " ".join(filter(None, (_WORDS[self.number], self._subject(rules), place)))
        condition = (
            f", if {self.if_.describe(rules, self.regions.scope == 'here')}" if self.if_ else ""
        )
        return f"{start}: {', '.join(parts).removeprefix('is ')}{condition}."

    def check(self, rules: Rules) -> Iterator[str]:
        if not list(self.hookimpls()):
            yield "it changes nothing; give it add, set, at-least or at-most"
        if (self.per and not self.add) or (self.limit is not None and not self.per):
            yield "limit goes with per, and per with add"


@frozen(kw_only=True)
class AdjustFigures(_Adjust):
    """Changes a number of some figures. `add` counts for each of `per`, up to `limit` times."""

    number: Literal["attack", "defence", "figure-dice", "domination-worth", "figure-corruption"]
    figures: Figures = OWN

    def _subject(self, rules: Rules) -> str:
        return f"of each {self.figures.describe(rules)}"

    def _answerer(self, change: Any) -> Answerer:
        where, figures, purpose = self.regions, self.figures, _PURPOSES.get(self.number)
        local = where.scope == "here"

        def adjust(source: Source, game: Board, figure: Figure) -> Adjustment | None:
            if (local and figure.area != source.area) or not figures.include(
                game, source, figure, purpose
            ):
                return None
            return (
                change(source, game, figure.area)
                if where.include(game, source, figure.area)
                else None
            )

        return adjust


@frozen(kw_only=True)
class AdjustRegions(_Adjust):
    """Changes a number of some regions. `add` counts for each of `per`, up to `limit` times."""

    number: Literal[
        "resistance", "conquest-value", "battles", "magic", "ruin-total", "ruin-threshold"
    ]

    def _answerer(self, change: Any) -> Answerer:
        where = self.regions

        def adjust(source: Source, game: Board, area: str) -> Adjustment | None:
            return change(source, game, area) if where.include(game, source, area) else None

        return adjust


@frozen(kw_only=True)
class AdjustPresence(_Adjust):
    """Changes a number that a seat has in a region: for you, each `enemy`, or `any` seat."""

    number: Literal[
        "domination",
        "battle-dice",
        "early-dice",
        "corruption-to-place",
        "corruption-contribution",
        "card-slots",
        "ruiner-vp",
    ]
    whose: Whose = "own"

    def _subject(self, rules: Rules) -> str:
        return _WHO[self.whose]

    def _answerer(self, change: Any) -> Answerer:
        where, whose = self.regions, self.whose
        local = where.scope == "here"

        def adjust(source: Source, game: Board, area: str, seat: str) -> Adjustment | None:
            if (local and area != source.area) or not is_of(whose, seat, source):
                return None
            return change(source, game, area) if where.include(game, source, area) else None

        return adjust


@frozen(kw_only=True)
class AdjustPowers(_Adjust):
    """Changes a number of a seat: yours, each `enemy`'s, or `any`. `per` counts the whole map."""

    number: Literal["power-points", "cards-to-draw", "hand-fill", "threat"]
    whose: Whose = "own"
    where: Where = field(default=ANYWHERE, converter=regions)
    needs_region: ClassVar[bool] = False

    def _subject(self, rules: Rules) -> str:
        return _WHO[self.whose]

    def _answerer(self, change: Any) -> Answerer:
        def adjust(source: Source, game: Board, seat: str) -> Adjustment | None:
            return change(source, game, None) if is_of(self.whose, seat, source) else None

        return adjust

    def check(self, rules: Rules) -> Iterator[str]:
        yield from _Adjust.check(self, rules)
        if self.regions != ANYWHERE:
            yield "a seat's number belongs to no region; leave `where` out"
