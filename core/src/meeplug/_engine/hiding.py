"""The verbs for figures and tokens whose places are secret.

Such a piece is kept apart from the map, so no rule finds it unless it looks for secrets on purpose.
Its `could_be_in` is public. The verbs keep that true, and a re-deal picks from it.
"""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from .._model.errors import unknown_id
from .._model.pieces import Event, Figure, Hidden
from .cards import CardVerbs


class HidingVerbs(CardVerbs):
    """The verbs for hidden pieces. The seat that hides one `by` it sees it, with its teammates."""

    __slots__ = ()

    def hide(self, figure: Figure, *, by: str | None = None, cause: str = "") -> Hidden | None:
        """Take a figure off the map, to move in secret. By default, its owner sees it.

        Returns:
            The hidden piece, or None if the figure had left the map or it is intercepted.
        """
        self._check_verb(by)
        if (old := self.figure(figure)) is None:
            return None
        seat, area = by or old.owner, old.area
        event = Event("piece_hidden", seat, area, cause, old.kind, 1, old.owner, old)
        if self._is_intercepted(event):
            return None
        self._remove_figure(old)
        piece = Hidden(old.id, "figure", old.kind, area, (area,), seat, old.owner)
        self._add_hidden(piece := evolve(piece, wounds=old.wounds, marks=old.marks))
        self._announce(event)
        return piece

    def place_hidden(
        self,
        kind: str,
        area: str,
        could_be_in: Iterable[str] | None = None,
        *,
        by: str | None = None,
        cause: str = "",
        owner: str | None = None,
    ) -> Hidden | None:
        """Bring a figure or a token from the supply into an area, in secret.

        Args:
            kind: The id of a kind of figure, or else of token.
            area: Where it goes.
            could_be_in: The areas among which it was chosen. By default, that is all of them.
            by: The seat that places it.
            cause: An id that the log shows.
            owner: Whose it is. By default, that is the owner of its kind.

        Returns:
            The hidden piece, or None if the supply has none.
        """
        self._check_verb(by, area, owner)
        sort: Any = "figure" if kind in self._content["figure"] else "token"
        if (self.stock(kind) if sort == "figure" else self.token_stock(kind)) == 0:
            return None
        owner, areas = owner or self._content[sort][kind].owner, self._including(area, could_be_in)
        piece = Hidden(self._state.new_id(kind), sort, kind, area, areas, by, owner)
        self._add_hidden(piece)
        self._announce(Event("piece_hidden", by, None, cause, kind, 1, owner))
        return piece

    def move_hidden(
        self, piece: Hidden, area: str, could_be_in: Iterable[str] | None = None
    ) -> Hidden:
        """Say where a hidden piece is now, and where all can tell that it could be.

        Nothing is announced. `kit.sneak` and `kit.disclose` work `could_be_in` out for you.

        Raises:
            ValueError: If `area` is not among those in which it could be.
        """
        self._check_verb(area=area)
        new = evolve(self._hidden(piece), area=area, could_be_in=self._including(area, could_be_in))
        self._set_hidden(new, new)
        return new

    def reveal(self, piece: Hidden, *, by: str | None = None, cause: str = "") -> Figure | None:
        """Put a hidden piece on the map, where it is.

        Returns:
            The figure, or None for a token.
        """
        self._check_verb(by)
        old, figure = self._hidden(piece), None
        self._drop_hidden(old)
        if isinstance(shown := old.piece, Figure):
            self._add_figure(figure := shown)
        else:
            self._add_tokens(old.kind, old.area, old.owner, 1)
        self._announce(Event("piece_revealed", by, old.area, cause, old.kind, 1, old.owner, figure))
        return figure

    def _hidden(self, piece: Hidden) -> Hidden:
        if piece.id not in self.hidden:
            raise unknown_id("hidden piece", piece.id, self.hidden)
        return self.hidden[piece.id]

    def _including(self, area: str, areas: Iterable[str] | None) -> tuple[str, ...]:
        """Put areas in the order of the map, since the order in which they came might tell."""
        given = set(self.areas if areas is None else areas)
        if area not in given:
            raise ValueError(f"{area} is not among the areas in which the piece could be")
        return tuple([each for each in self.areas if each in given])

    def _add_hidden(self, piece: Hidden) -> None:
        in_use = self._state.in_use
        if piece.sort == "figure":
            in_use[piece.kind] = in_use.get(piece.kind, 0) + 1
        self._set_hidden(piece, piece)

    def _drop_hidden(self, piece: Hidden) -> None:
        if piece.sort == "figure":
            self._state.in_use[piece.kind] -= 1
        self._set_hidden(piece, None)

    def _set_hidden(self, old: Hidden, new: Hidden | None) -> None:
        pieces = {**self.hidden, old.id: new}
        self._state.hidden = {name: piece for name, piece in pieces.items() if piece}
        self._dispatcher.forget(old.kind)
