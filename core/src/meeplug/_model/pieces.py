"""What lies on the table, and what happens to it. None changes: a verb swaps in another."""

import functools
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from attrs import fields_dict, frozen


@frozen
class Area:
    """A place on the map.

    Attributes:
        id: Its id.
        links: The areas next to it. For adjacency under the rules, ask `hooks.neighbours`.
        marks: Its passing conditions, such as `ruined`.
        position: Its x and y, if it was given them in play, as a tile is.
    """

    id: str
    links: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    position: tuple[int, int] | None = None


@frozen
class Figure:
    """One miniature, as it was at some moment. `game.figure` gives it as it is now.

    Attributes:
        id: This miniature's own id, such as `hound#3`.
        kind: The id of its `FigureKind`.
        area: Where it stands.
        owner: The seat that it belongs to, if any.
        wounds: How many it has taken.
        marks: Its passing conditions, such as `asleep`.
    """

    id: str
    kind: str
    area: str
    owner: str | None = None
    wounds: int = 0
    marks: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """The id of its content, as on a card, so that either can be an effect's source."""
        return self.kind


@frozen
class Card:
    """One copy of a card, as it was at some moment. `game.card` gives it as it is now.

    Attributes:
        id: This copy's own id, such as `fog#12`.
        kind: Its kind of content, such as `chaos-card`.
        name: The id of its content, such as `fog`.
        owner: The seat that it acts for.
        area: Where it lies, if it is on the map: in play, or face down.
        slot: Its place among the cards in play there.
        memory: What it remembers while in play, such as a figure's id. This is public.
        lender: The seat that it returns to, while another has it in play.
        seen_by: The seats that know it, while it is in a pile that is hidden from them.
        taken_from: Whose it was when all last saw it, if it has changed hands unseen.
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


@frozen
class Hidden:
    """A figure or token whose place is a secret. Until it is revealed, it is not on the map.

    Attributes:
        id: Its own id. A figure keeps it when it is revealed.
        sort: Whether it is a `figure` or a `token`.
        kind: The id of its content.
        area: Where it is. This alone is secret.
        could_be_in: The areas in which it could be, for all that anyone has seen.
        seat: Who has hidden it. That seat and its teammates see where it is.
        owner: The seat that it belongs to, if any.
        wounds: How many it has taken.
        marks: Its passing conditions.
    """

    id: str
    sort: Literal["figure", "token"]
    kind: str
    area: str
    could_be_in: tuple[str, ...]
    seat: str | None = None
    owner: str | None = None
    wounds: int = 0
    marks: tuple[str, ...] = ()

    @property
    def piece(self) -> Source:
        """It as the source of its effects."""
        if self.sort == "token":
            return token_source(self.id, self.kind, self.owner, self.area)
        return Figure(self.id, self.kind, self.area, self.owner, self.wounds, self.marks)


Source = Card | Figure  # a piece that has effects


def token_source(id: str, kind: str, owner: str | None, area: str | None) -> Card:
    """Make the card that stands for a token, as its effects' source. It remembers its area."""
    return cached_card(id, "token", kind, owner, area, memory=(area,) if area else ())


def content_key(source: Source) -> tuple[str, str]:
    """Return the kind and id of the content that a piece is a copy of."""
    return ("figure", source.kind) if isinstance(source, Figure) else (source.kind, source.name)


# A field that an event does not use is None. Its hook says which it does use, so a type checker
# should not ask for a test of each one. It still checks all that is done with the other type.
if TYPE_CHECKING:
    Unused = Any
else:
    Unused = None


@frozen
class Event:
    """Something that has happened in public. Its hook's docstring says which fields it uses.

    Attributes:
        name: The name of its hook, such as `figure_moved`.
        seat: Who acted.
        area: Where it happened.
        cause: An id for why it happened, which the log shows.
        what: The id of whatever else is concerned, such as a token, a pile or a second figure.
        amount: How many.
        owner: Whose piece it happened to.
        figure: The figure concerned.
        card: The card concerned.
        origin: Where something has come from.
        actor: The figure that did it. Rules that answer the event are told, but it is not kept.
    """

    name: str
    seat: str | Unused = None
    area: str | Unused = None
    cause: str = ""
    what: str = ""
    amount: int = 0
    owner: str | Unused = None
    figure: Figure | Unused = None
    card: Card | Unused = None
    origin: str | Unused = None
    actor: Figure | Unused = None

    def without_actor(self) -> Event:
        """Return the event as it is kept. This takes a third of the time of `attrs.evolve`."""
        return Event(*_all_but_actor(self))


_all_but_actor = attrgetter(*[name for name in fields_dict(Event) if name != "actor"])

# Cached: frozen instances are slow to build, and every game makes the same ones.
cached_area = functools.lru_cache(maxsize=4096)(Area)
cached_figure = functools.lru_cache(maxsize=4096)(Figure)
cached_card = functools.lru_cache(maxsize=4096)(Card)
cached_event = functools.lru_cache(maxsize=4096, typed=True)(Event)


@frozen
class Result:
    """How a game ended.

    Attributes:
        winners: No, one or several seats, in seat order.
        reason: A few fixed words, such as `ruin`.
    """

    winners: tuple[str, ...]
    reason: str
