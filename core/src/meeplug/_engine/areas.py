"""The verbs that change the map."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from .._model.content import AreaKind
from .._model.errors import UnknownIdError
from .._model.names import unknown
from .._model.pieces import Area, Event
from .._model.state import ALL, linked
from .cards import CardVerbs


class MapVerbs(CardVerbs):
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
        """Bring one of `rules.all_areas` onto the map, with these `links` or its printed ones.

        `position` is its x and y, in any units that the other areas share.
        """
        self._require_step()
        self._check(by)
        printed, areas = self._declared(area), self._state.areas
        if area in areas:
            raise ValueError(f"{area} is on the map already")
        if links is None:
            known = self.rules.all_areas
            links = [
                o for o in areas if o in printed.links or (o in known and area in known[o].links)
            ]
        others = [self.area(other).id for other in ([links] if isinstance(links, str) else links)]
        place = position and (int(position[0]), int(position[1]))
        self._relink(areas | {area: Area(area, tuple(others), (), place)})
        self._engine.emit(self, Event("map_changed", by, area, cause, "added"))

    def remove_area(
        self, area: str, *, discards: str = "discard", by: str | None = None, cause: str = ""
    ) -> None:
        """Take an area off the map. Its figures, tokens and cards go back unannounced."""
        self._require_step()
        self._check(by, area or "")
        self._empty(area, discards)
        self._relink({name: kept for name, kept in self._state.areas.items() if name != area})
        self._engine.emit(self, Event("map_changed", by, area, cause, "removed"))

    def link(
        self, area: str, other: str, on: bool = True, *, by: str | None = None, cause: str = ""
    ) -> None:
        """Join two areas, or part them."""
        self._require_step()
        self._check(by)
        one, two = self.area(area), self.area(other)
        if area != other and (other in one.links) != on:
            ends = {
                end.id: evolve(end, links=tuple({*end.links} ^ {far.id}))
                for end, far in ((one, two), (two, one))
            }
            self._relink(self._state.areas | ends)
            what = "linked" if on else "unlinked"
            self._engine.emit(self, Event("map_changed", by, other, cause, what, origin=area))

    def set_map(self, areas: Iterable[AreaKind], *, discards: str = "discard") -> None:
        """Clear the map as `remove_area` does, and lay out these of `rules.all_areas` instead."""
        self._require_step()
        links = {self._declared(area.id).id: area.links for area in areas}
        for area in self._state.areas:
            self._empty(area, discards)
        self._state.lay_out(linked(links))
        self._engine.emit(self, Event("map_changed", what="replaced"))

    def _declared(self, area: str) -> AreaKind:
        if area not in self.rules.all_areas:
            advice = "declare each area that can join the map, with spare = true"
            raise UnknownIdError(f"{unknown('area', area, self.rules.all_areas)} ({advice})")
        return self.rules.all_areas[area]

    def _relink(self, areas: dict[str, Area]) -> None:
        both_ways = linked({name: area.links for name, area in areas.items()})
        self._state.lay_out({n: evolve(a, links=both_ways[n].links) for n, a in areas.items()})

    def _empty(self, area: str, discards: str) -> None:
        state = self._state
        for figure in state.figures[area]:
            self._engine.remove_figure(figure)
        for card in state.cards[area]:
            self.put(card, *self._own_key(discards, card.lender or card.owner))
        for (kind, place, owner), count in list(state.tokens.items()):
            if place == area and owner != ALL:
                state.add_tokens(kind, area, owner, -count)
