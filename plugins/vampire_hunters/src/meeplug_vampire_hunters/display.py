"""What a table shows: gauges, and the log's own wording of the core's events."""

from __future__ import annotations

from collections.abc import Iterator

from meeplug import Board, CardKind, Event, Figure, Gauge, Rules, hookimpl, hooks

from .attacks import legal_targets
from .clock import CLOCK, midnight, nightfall
from .content import ActivationCard, EncounterCard, Equipment
from .den import ASLEEP, BOARDED, Den, hunter_of, is_night
from .extractor import harpoons_left
from .hunts import Hunt, current_hunt, ruleset
from .objectives import goals
from .profiles import health
from .searching import CACHE


@hookimpl
def gauges(game: Board) -> Iterator[Gauge]:
    yield from _clock(game)
    yield from (Gauge(goal.label, goal.left) for goal in goals(game))
    yield from _doors_and_windows(game)
    for figure in game.figures():
        yield _health(game, figure, figure=figure.id)
    for seat in game.seats:
        yield from _hunter(game, seat)


def _health(game: Board, of: Figure, figure: str | None = None, seat: str | None = None) -> Gauge:
    most, asked = health(game, of), {"figure": of.id}
    left = max(most - of.wounds, 0)
    return Gauge(
        "Health", left, most=most, figure=figure, seat=seat, hook="health", arguments=asked
    )


def _hunter(game: Board, seat: str) -> Iterator[Gauge]:
    hunter = hunter_of(game, seat)
    if hunter is None:
        yield Gauge("Out of the Hunt", seat=seat)
        return
    yield _health(game, hunter, seat=seat)
    limit, asked = hooks.move_limit(game, hunter), {"figure": hunter.id}
    value = "none" if limit is None else limit
    yield Gauge("Move limit", value, seat=seat, hook="move_limit", arguments=asked)
    targets = len(legal_targets(game, hunter))
    yield Gauge("Targets", targets, figure=hunter.id, hook="legal_targets", arguments=asked)


def _clock(game: Board) -> Iterator[Gauge]:
    clock = game.count(None, CLOCK)
    if not is_night(game):
        yield Gauge("Rounds to nightfall", nightfall(game) - clock, most=nightfall(game))
        yield Gauge("Harpoons", harpoons_left(game), most=ruleset(game).harpoons)
    elif game.slot(Den).improvised:
        yield Gauge("Night")
    else:
        night = midnight(game) - nightfall(game)
        yield Gauge("Rounds to midnight", midnight(game) - clock, most=night)


def _doors_and_windows(game: Board) -> Iterator[Gauge]:
    den = game.slot(Den)
    yield from (Gauge("Door", "shut", link=door) for door in sorted(den.shut) if door[0] < door[1])
    # A boarded window is shown by its mark.
    for name, place in () if den.improvised else current_hunt(game).places().items():
        if place.window and BOARDED not in game.area(name).marks:
            yield Gauge("Window", "open", area=name)


_SILENT = {
    ("figure_removed", "slain"),
    ("figure_removed", "turning"),
    ("figure_wounded", "attack"),
    ("creature_woke", "nightfall"),
    ("tokens_placed", "setup"),
    ("tokens_removed", "search"),
}
_LINES = {
    ("figure_placed", "turning"): "A {figure} rises in {area}.",
    ("figure_moved", "prowling"): "The {figure} stalks from {origin} to {area}.",
    ("figure_moved", "following"): "The {figure} goes along to {area}.",
    ("figure_wounded", "sunlight"): "The sun scorches the {figure} in {area}.",
    ("figure_wounded", "harpoon"): "The harpoon tears free of the {figure}, leaving it wounded.",
    ("tokens_placed", "hiding"): "The {what} lies in {area}.",
    ("card_played", "setup"): "{seat} carries: {card}.",
}
_REVEALS = {
    EncounterCard.kind: "Encounter in {area}: {card}.",
    ActivationCard.kind: "The Den stirs: {card}.",
}


@hookimpl
def narrate(rules: Rules, event: Event) -> str | None:
    key = (event.name, event.cause)
    if key in _SILENT or key in _LINES:
        return _LINES.get(key, "")
    if event.name == "card_played" and (card := event.card):
        if card.kind == Hunt.kind:
            return f"The Hunt: {{card}}. {CardKind.describe(rules.content(Hunt)[card.name], rules)}"
        if card.kind == Equipment.kind:
            return f"{{seat}} finds {{card}}. {rules.content(Equipment)[card.name].describe(rules)}"
        return _REVEALS.get(card.kind)
    if (event.name, event.what) == ("tokens_placed", CACHE):
        return "There is something to search in {area}."
    if event.name == "tokens_placed" and event.area is None:
        return "{owner} takes the {what}."
    if event.name == "figure_placed" and (figure := event.figure):
        if figure.kind == figure.owner:
            return "{figure} enters the Den at {area}."
        return "{figure} lies asleep in {area}." if ASLEEP in figure.marks else None
    return None
