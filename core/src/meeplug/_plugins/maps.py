"""Whether a map can be played on."""

from __future__ import annotations

from collections.abc import Sequence

from .._model.content import AreaKind
from .._model.names import unknown
from .._model.state import linked


def map_problems(areas: Sequence[AreaKind]) -> list[str]:
    """What is wrong with a map: a link to nowhere, or areas that cannot be reached."""
    links = {area.id: area.links for area in areas}
    problems = [
        f"{area.id} links to an {unknown('area', other, links)}"
        for area in areas
        for other in area.links
        if other not in links
    ]
    if problems or not areas:
        return problems
    unreached = linked(links)
    reached = [unreached.pop(areas[0].id)]
    for area in reached:
        reached += [unreached.pop(other) for other in area.links if other in unreached]
    if unreached:
        return [f"it is disconnected: no link leads from {areas[0].id} to {', '.join(unreached)}"]
    return []
