"""Foothold: only regions held since the previous round extend your reach."""

from collections import Counter

from meeplug import AtMost, Board, Manifest, hookimpl

manifest = Manifest(
    id="foothold",
    title="Foothold",
    version="0.1.0",
    game="old-world",
    description="Only regions held since the previous round extend your reach.",
)


@hookimpl(rule="Foothold")
def footholds(game: Board, seat: str) -> AtMost:
    """Wind this round back, event by event: a region that was ever empty is no foothold."""
    present = Counter[str | None](f.area for f in game.figures() if f.owner == seat)
    held = [area for area in game.areas if present[area]]
    for event in reversed(game.events()):
        if event.owner != seat:
            continue
        if event.name in ("figure_placed", "figure_moved"):
            present[event.area] -= 1
            present[event.origin] += 1
            held = [area for area in held if present[area]]
        elif event.name == "figure_removed":
            present[event.area] += 1
    return AtMost(held)
