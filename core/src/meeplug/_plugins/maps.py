"""Whether a map can be played on."""

from __future__ import annotations

from collections.abc import Sequence

from .._model.content import AreaKind
from .._model.names import unknown
from .._model.state import linked


def map_problems(areas: Sequence[AreaKind]) -> list[str]:
    """What is wrong with a map: a link to nowhere, two areas on one spot, or some out of reach."""
    links = {area.id: area.links for area in areas}
    problems = [
        f"{area.id} links to an {unknown('area', other, links)}"
        for area in areas
        for other in area.links
        if other not in links
    ]
    spots: dict[tuple[int | None, int | None], str] = {}
    for area in areas:
        first = spots.setdefault((area.x, area.y), area.id)
        if first != area.id and None not in (area.x, area.y):
            problems.append(
                f"{first} and {area.id} are both at x = {area.x}, y = {area.y}; move one"
            )
    if problems or not areas:
        return problems
    unreached = linked(links)
    reached = [unreached.pop(areas[0].id)]
    for place in reached:
        reached += [unreached.pop(other) for other in place.links if other in unreached]
    if unreached:
        return [f"it is disconnected: no link leads from {areas[0].id} to {', '.join(unreached)}"]
    return []
