"""Open connections: which Areas neighbour which, with the doors as they now stand."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping

from meeplug import Board, hooks

from .den import Den

Route = tuple[str, ...]


class Paths(dict[str, tuple[str, ...]]):
    """For each Area, the neighbours that no shut door bars. Each answer is worked out once."""

    def __init__(
        self, neighbours: Callable[[str], Iterable[str]], shut: frozenset[tuple[str, str]]
    ) -> None:
        self._neighbours, self._shut = neighbours, shut
        self._around: dict[tuple[str, int], tuple[str, ...]] = {}
        self._routes: dict[tuple[str, int, Route, Route], dict[tuple[str, str], Route]] = {}

    def __missing__(self, area: str) -> tuple[str, ...]:
        others = self._neighbours(area)
        exits = self[area] = tuple([other for other in others if (area, other) not in self._shut])
        return exits

    def around(self, area: str, most: int) -> tuple[str, ...]:
        """An Area and those up to `most` connections away, nearest first."""
        found = self._around.get((area, most))
        if found is None:
            found = self._around[area, most] = tuple(self.distances(area, most))
        return found

    def distances(self, area: str, most: int) -> dict[str, int]:
        distances, queue = {area: 0}, [area]
        for near in queue:
            for other in self[near] if distances[near] < most else ():
                if other not in distances:
                    distances[other] = distances[near] + 1
                    queue.append(other)
        return distances

    def routes(
        self, area: str, most: int, stops: Route, hazards: Route
    ) -> dict[tuple[str, str], Route]:
        """The Areas that each Move from `area` would enter, by its destination and `nth`.

        A Move ends on entering one of `stops`. Routes count as different if they enter different
        `hazards`, and the one with the fewest comes first.
        """
        key = (area, most, stops, hazards)
        found = self._routes.get(key)
        if found is None:
            found = self._routes[key] = _numbered(self._outcomes(*key))
        return found

    def _outcomes(
        self, origin: str, most: int, stops: Route, hazards: Route
    ) -> dict[tuple[str, Route], Route]:
        outcomes: dict[tuple[str, Route], Route] = {}
        queue: list[tuple[str, Route, Route]] = [(origin, (), ())]
        for end, route, met in queue:
            if len(route) >= most or (route and end in stops):
                continue
            for area in self[end]:
                then = (*met, area) if area in hazards else met
                if area != origin and area not in route and (area, then) not in outcomes:
                    outcomes[area, then] = (*route, area)
                    queue.append((area, (*route, area), then))
        return outcomes


NTHS = ("", "2", "3", "4")


def _numbered(outcomes: dict[tuple[str, Route], Route]) -> dict[tuple[str, str], Route]:
    routes: dict[str, list[Route]] = {area: [] for area, _ in outcomes}
    for area, met in sorted(outcomes, key=lambda outcome: len(outcome[1])):
        routes[area].append(outcomes[area, met])
    return {
        (area, nth): way for area in routes for nth, way in zip(NTHS, routes[area], strict=False)
    }


def paths(game: Board, seat: str | None) -> Paths:
    """The open connections for a Hunter's seat, or for the creatures."""
    den = game.slot(Den)
    if game.answered(hooks.neighbours):
        return Paths(lambda area: hooks.neighbours(game, area, seat), den.shut)
    return _linked_paths(game.links, den.shut)


@functools.lru_cache(maxsize=256)
def _linked_paths(links: Mapping[str, tuple[str, ...]], shut: frozenset[tuple[str, str]]) -> Paths:
    return Paths(links.__getitem__, shut)
