"""What the table shows beside the pieces, and how the log words things."""

from __future__ import annotations

from collections.abc import Iterator

from meeplug import Board, Event, Gauge, Rules, hookimpl
from meeplug import hooks as core

from . import hooks
from .content import Dial, Upgrade
from .domination import standings
from .ruination import ruins_left
from .world import World, is_ruined

# By event and cause. An empty line is told by one of the game's own events.
_LINES = {
    ("figure_placed", "summon"): "",
    ("figure_moved", "summon"): "",
    ("figure_removed", "kill"): "",
    ("tokens_removed", "kill"): "",
    ("tokens_placed", "kill"): "",
    ("tokens_removed", "ruin"): "",
    ("scored", "domination"): "",
    ("scored", "ruiner"): "{seat} gains {amount} VP as a ruiner.",
    ("scored", "ruin"): "{seat} gains {amount} VP from the ruin of {area}.",
}
_TOLD_NEXT = ("kill ", "wound ", "remove ", "cleanse ", "move ", "choose ")


@hookimpl
def narrate(rules: Rules, event: Event) -> str | None:
    name = event.name
    if (name, event.cause) in _LINES:
        return _LINES[name, event.cause]
    if name == "action_taken":
        return "{seat} passes." if event.what == "pass" else None
    if name == "choice_forced" and event.what.startswith(_TOLD_NEXT):
        return ""
    if name == "scored" and event.what == "counters" and event.amount == 1 and event.area:
        return "{seat} earns a dial counter in {area}."
    if name == "figure_removed" and event.seat is None and not event.what:
        return "{owner} loses {figure} in {area}."
    if name == "figure_wounded" and event.cause == "battle":
        return "{seat} leaves early hits on {figure}." if event.amount > 0 else ""
    if name == "card_played" and event.card and event.area is None:
        return "{seat} gains the upgrade {card}." if event.card.kind == Upgrade.kind else ""
    return None


@hookimpl
def gauges(game: Board) -> Iterator[Gauge]:
    ruined = len(game.slot(World).ruins)
    yield Gauge("Ruins", ruined, most=ruined + ruins_left(game))
    for seat in game.seats:
        asked = {"seat": seat}
        yield Gauge("Threat", hooks.threat(game, seat), seat=seat, hook="threat", arguments=asked)
        if dial := game.content(Dial).get(seat):
            yield Gauge("Dial", game.count(seat, "dial"), seat=seat, most=len(dial.steps) - 1)
    for area in game.areas:
        yield from _region_gauges(game, area)


def _region_gauges(game: Board, area: str) -> Iterator[Gauge]:
    def gauge(label: str, value: int, hook: str, most: int | None = None, **more: str) -> Gauge:
        asked = {"area": area, **more}
        seat = more.get("seat")
        return Gauge(label, value, area=area, seat=seat, most=most, hook=hook, arguments=asked)

    if not is_ruined(game, area):
        yield gauge("Resistance", hooks.resistance(game, area), "resistance")
        yield gauge("Conquest", hooks.conquest_value(game, area), "conquest_value")
        threshold = hooks.ruin_threshold(game, area)
        yield gauge("Ruin", hooks.ruin_total(game, area), "ruin_total", threshold)
        for seat, value in standings(game, area).items():
            yield gauge("Domination", value, "domination", seat=seat)
    elif area in game.slot(World).unscored:
        for seat in game.seats:
            if value := core.corruption_contribution(game, area, seat):
                yield gauge("Claim", value, "corruption_contribution", seat=seat)
