"""The map: whether one can be played on, and the verbs that change it."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from .._model.content import AreaKind
from .._model.errors import UnknownIdError
from .._model.names import unknown
from .._model.pieces import Area, Event
from .._model.state import ALL, linked
from .hiding import HidingVerbs


def map_problems(areas: Sequence[AreaKind]) -> list[str]:
    """Check that a map can be played on.

    Returns:
        A sentence for each link to nowhere, for two areas on one spot, and for any out of reach.
    """
    links, problems = {area.id: area.links for area in areas}, []
    spots: dict[tuple[int | None, int | None], AreaKind] = {}
    for area in areas:
        strays = [other for other in area.links if other not in links]
        problems += [f"{area.id} links to an {unknown('area', other, links)}" for other in strays]
        first = spots.setdefault((area.x, area.y), area)
        if first.id != area.id and None not in (area.x, area.y):
            problem = f"{first.id} and {area.id} are both at x = {area.x}, y = {area.y}; move one"
            others = f", or leave out '{first.plugin}' or '{area.plugin}'"
            problems.append(problem + others if first.plugin != area.plugin else problem)
    if problems or not areas:
        return problems
    unreached = linked(links)
    reached = [unreached.pop(areas[0].id)]
    for place in reached:  # it grows as we go
        reached += [unreached.pop(other) for other in place.links if other in unreached]
    if unreached:
        return [f"it is disconnected: no link leads from {areas[0].id} to {', '.join(unreached)}"]
    return []


class MapVerbs(HidingVerbs):
    """The verbs that change the map. Each announces `map_changed`, and none can be intercepted."""

    __slots__ = ()

    def add_area(
        self,
        area: str,
        links: Iterable[str] | None = None,
        *,
        position: tuple[int, int] | None = None,
        by: str | None = None,
        cause: str = "",
    ) -> None:
        """Bring an area onto the map.

        Args:
            area: The id of one of `rules.all_areas`.
            links: The areas next to it. By default, it has its printed links.
            position: Its x and y, in any units that the other areas share.
            by: The seat that acts.
            cause: An id that the log shows.

        Raises:
            ValueError: If it is on the map already.
        """
        self._check_verb(by)
        printed, areas = self._declared_area(area), self._state.areas
        if area in areas:
            raise ValueError(f"{area} is on the map already")
        if links is None:
            back = [other.id for other in self.rules.all_areas.values() if area in other.links]
            links = [other for other in areas if other in printed.links or other in back]
        others = tuple(map(self.area, [links] if isinstance(links, str) else links))
        place = position and (int(position[0]), int(position[1]))
        self._relink(areas | {area: Area(area, tuple(a.id for a in others), position=place)})
        self._announce(Event("map_changed", seat=by, area=area, cause=cause, what="added"))

    def remove_area(
        self, area: str, *, discards: str = "discard", by: str | None = None, cause: str = ""
    ) -> None:
        """Take an area off the map. Its figures, tokens and cards go back unannounced."""
        self._check_verb(by, self.area(area).id)
        self._empty(area, discards)
        self._relink({name: kept for name, kept in self._state.areas.items() if name != area})
        self._announce(Event("map_changed", seat=by, area=area, cause=cause, what="removed"))

    def link(
        self, area: str, other: str, on: bool = True, *, by: str | None = None, cause: str = ""
    ) -> None:
        """Join two areas, or part them if not `on`."""
        self._check_verb(by)
        one, two = self.area(area), self.area(other)
        if area == other or (other in one.links) == on:
            return
        one = evolve(one, links=tuple({*one.links} ^ {other}))
        two = evolve(two, links=tuple({*two.links} ^ {area}))
        self._relink(self._state.areas | {area: one, other: two})
        what = "linked" if on else "unlinked"
        event = Event("map_changed", seat=by, area=other, cause=cause, what=what, origin=area)
        self._announce(event)

    def set_map(self, areas: Iterable[AreaKind], *, discards: str = "discard") -> None:
        """Clear the map as `remove_area` does, and lay out these of `rules.all_areas` instead."""
        self._check_verb()
        links = {self._declared_area(area.id).id: area.links for area in areas}
        for area in self._state.areas:
            self._empty(area, discards)
        self._state.lay_out(linked(links))
        self._announce(Event("map_changed", what="replaced"))

    def _declared_area(self, area: str) -> AreaKind:
        if area not in self.rules.all_areas:
            advice = "declare each area that can join the map, with spare = true"
            raise UnknownIdError(f"{unknown('area', area, self.rules.all_areas)} ({advice})")
        return self.rules.all_areas[area]

    def _relink(self, areas: dict[str, Area]) -> None:
        """Lay out these areas, with each link going both ways and in the order of the map."""
        both_ways = linked({name: area.links for name, area in areas.items()})
        self._state.lay_out({n: evolve(a, links=both_ways[n].links) for n, a in areas.items()})

    def _empty(self, area: str, discards: str) -> None:
        state = self._state
        for figure in state.figures[area]:
            self._remove_figure(figure)
        for piece in state.hidden.values():  # the supply shows which of them were there
            if piece.area == area:
                self._drop_hidden(piece)
            else:
                self.move_hidden(piece, piece.area, set(piece.could_be_in) - {area})
        for card in self.face_down(area):
            self._put(*self._locate(card), self._own_key(discards, card.owner))
        for card in state.cards[area]:
            self._put(card, None, self._own_key(discards, card.lender or card.owner))
        for (kind, place, owner), count in list(state.tokens.items()):
            if place == area and owner != ALL:
                self._add_tokens(kind, area, owner, -count)
