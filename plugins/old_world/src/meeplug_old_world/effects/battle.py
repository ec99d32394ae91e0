"""Lasting effects on how a battle is fought."""

from typing import Literal

from attrs import frozen

from meeplug import Add, AtMost, Board, Event, Rules, Steps, hookimpl
from meeplug.kit import Source, counted, objects, sentence

from .. import hooks
from ..battle import assign_hits
from ..world import World
from .base import RegionEffect
from .terms import OWN, Figures
from .usual import Adjust


@frozen(kw_only=True)
class OpeningDice(RegionEffect):
    """Gives you early dice in a region's first battle of the round, even with no figure there."""

    dice: int

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    @hookimpl
    def early_dice(self, source: Source, game: Board, area: str, seat: str) -> Add | None:
        if seat != source.owner or not self.regions.include(game, source, area):
            return None
        fought = any(event.area == area for event in game.events(hooks.battle_ended))
        return None if fought else Add(self.dice)

    def describe(self, rules: Rules) -> str:
        dice, place = counted(self.dice, "die"), self.regions.describe(rules)
        return sentence(f"roll {dice} early in the first battle {place}, even with no figure")


@frozen(kw_only=True)
class StrikeEarly(Adjust):
    """Some figures roll early, in place of their normal roll."""

    number: Literal["rolls-early"] = "rolls-early"
    set: Literal[True] = True


@frozen(kw_only=True)
class StrikeBack(RegionEffect):
    """Each such figure that a roll kills deals `hits` to the killer, apart from rolled hits."""

    figures: Figures = OWN
    hits: int = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    @hookimpl
    def hits_assigned(self, source: Source, game: Board, event: Event) -> Steps:
        if not (event.area and source.owner and self.regions.include(game, source, event.area)):
            return None
        fallen = 0
        for earlier in reversed(game.events()):
            if earlier.name == "dice_rolled":
                break
            if earlier.name == "figure_killed" and earlier.seat == event.seat and earlier.figure:
                fallen += self.figures.include(game, source, earlier.figure)
        return (
            assign_hits(event.area, source.owner, fallen * self.hits, False, event.seat)
            if fallen
            else None
        )

    def describe(self, rules: Rules) -> str:
        who, hits = objects(self.figures, rules, self.regions), counted(self.hits, "hit")
        return sentence(f"{who}, if killed in battle, deals {hits} to the killer's figures")


@frozen(kw_only=True)
class LimitDice(RegionEffect):
    """Caps every seat's dice in a battle; one that rolls early has no normal roll."""

    dice: int

    @hookimpl
    def early_dice(self, source: Source, game: Board, area: str, seat: str) -> AtMost | None:
        return AtMost(self.dice) if self.regions.include(game, source, area) else None

    @hookimpl
    def battle_dice(self, source: Source, game: Board, area: str, seat: str) -> AtMost | None:
        if not self.regions.include(game, source, area):
            return None
        return AtMost(0 if seat in game.slot(World).rolled_early else self.dice)

    def describe(self, rules: Rules) -> str:
        place = self.regions.describe(rules)
        limit = f"at most {counted(self.dice, 'die')} in a battle"
        return f"Each player rolls {limit} {place}; sixes still add dice."
