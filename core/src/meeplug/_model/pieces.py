"""What lies on the table. Values never change: a verb swaps one for another."""

from __future__ import annotations

from typing import TypeAlias

from attrs import define, frozen

from .templates import quick_maker


@frozen
class Area:
    """A place on the map. `marks` are passing conditions, such as `ruined`.

    It has a `position` of its own only if it was given one in play, as a tile is.
    """

    id: str
    links: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    position: tuple[int, int] | None = None


@frozen
class Figure:
    """One miniature. `kind` is the id of its `FigureKind`."""

    id: str
    kind: str
    area: str
    owner: str | None = None
    wounds: int = 0
    marks: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """Its content id, as on a card, so that either can be an effect's source."""
        return self.kind


@frozen
class Card:
    """One copy of the content `name`, of content kind `kind`.

    In play it may lie in an `area` and `slot`, and keep public `memory`, such as a figure's id.
    While a seat has another's card in play, it is the `owner`, and the other is the `lender`.
    In a hidden pile, it is known to the seats in `seen_by`, and may be `taken_from` another unseen.
    """

    id: str
    kind: str
    name: str
    owner: str | None = None
    area: str | None = None
    slot: int = 0
    memory: tuple[str, ...] = ()
    lender: str | None = None
    seen_by: tuple[str, ...] = ()
    taken_from: str | None = None


Source: TypeAlias = Card | Figure


# Not frozen only because that triples the cost of making one. Never change it.
@define
class Event:
    """Something that happened in public. `name` is its hook; `seat` acted, in `area`.

    `actor` is the figure that did it, if any. Those who answer the event are told; it is not kept.
    """

    name: str
    seat: str | None = None
    area: str | None = None
    cause: str = ""
    what: str = ""
    amount: int = 0
    owner: str | None = None
    figure: Figure | None = None
    card: Card | None = None
    origin: str | None = None
    actor: Figure | None = None


new_event = quick_maker(Event)


@frozen
class Result:
    """How a game ended: no, one or several winners in seat order, and a short fixed reason."""

    winners: tuple[str, ...]
    reason: str


def content_kind(source: Source) -> str:
    return "figure" if isinstance(source, Figure) else source.kind
