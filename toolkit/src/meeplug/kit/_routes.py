"""Finding the ways across a map."""

from collections.abc import Callable, Iterable

Route = tuple[str, ...]


class Paths(dict[str, tuple[str, ...]]):
    """For each area, its `neighbours` but for the `shut` links. Each answer is worked out once."""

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
        """An area and those up to `most` connections away, nearest first."""
        found = self._around.get((area, most))
        if found is None:
            found = self._around[area, most] = tuple(self.distances(area, most))
        return found

    def distances(self, area: str, most: int) -> dict[str, int]:
        """The steps to each area up to `most` connections away, nearest first."""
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
        """The areas that each move from `area` would enter, by its destination and `nth`.

        A move ends on entering one of `stops`. Routes count as different if they enter different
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


ROUTE_NTHS = ("", "2", "3", "4")  # the values of an `nth` field that tells routes apart


def _numbered(outcomes: dict[tuple[str, Route], Route]) -> dict[tuple[str, str], Route]:
    routes: dict[str, list[Route]] = {area: [] for area, _ in outcomes}
    for area, met in sorted(outcomes, key=lambda outcome: len(outcome[1])):
        routes[area].append(outcomes[area, met])
    return {
        (area, nth): way
        for area in routes
        for nth, way in zip(ROUTE_NTHS, routes[area], strict=False)
    }
