"""The plain data that the core gives, as types, so that the OpenRPC document can describe it."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from meeplug import positions

Position = Annotated[dict[str, Any], Meta(extra_json_schema=positions.schema())]


class Figure(TypedDict):
    """A figure on the map, or held. Its `kind` is the id of its content."""

    id: str
    kind: str
    owner: str | None
    wounds: int
    marks: list[str]


class Card(TypedDict):
    """One copy of the content `name`. `memory` has the ids of what it has chosen."""

    id: str
    kind: str
    name: str
    owner: str | None
    slot: int
    memory: list[str]


class Tokens(TypedDict):
    """So many tokens of one kind and owner."""

    kind: str
    owner: str | None
    count: int


class Hidden(Figure):
    """A figure or token that `seat` has hidden. `area` is null if the viewer may not know it."""

    sort: Literal["figure", "token"]
    seat: str | None
    area: str | None
    could_be_in: list[str]


class FaceDown(TypedDict):
    """A card that `seat` has laid face down. `card` is null if the viewer may not see it."""

    area: str
    seat: str | None
    card: Card | None


class Pile(TypedDict):
    """`cards` is null if the viewer may not see them. It has seen those that are `known`."""

    count: int
    cards: list[Card] | None
    known: NotRequired[list[Card]]


class AreaView(TypedDict):
    """What lies in an area. It has a `position` if it was laid in play."""

    links: list[str]
    marks: list[str]
    figures: list[Figure]
    tokens: list[Tokens]
    cards: list[Card]
    position: NotRequired[tuple[int, int]]


class Belongings(TypedDict):
    """What a seat or the table has off the map. `stock` counts figures by kind."""

    counters: dict[str, int]
    piles: dict[str, Pile]
    cards: list[Card]
    tokens: list[Tokens]
    stock: dict[str, int]


class Decision(TypedDict):
    """Who is to act. Only that seat is shown the rest."""

    seat: str
    prompt: NotRequired[str]
    area: NotRequired[str | None]
    actions: NotRequired[list[str]]


class Gauge(TypedDict):
    """A number or word on show. `game.explain` takes its `hook` and `arguments`."""

    label: str
    value: int | str
    area: str | None
    seat: str | None
    figure: str | None
    most: int | None
    hook: str | None
    link: tuple[str, str] | None
    arguments: dict[str, str]
    printed: int | None
    colour: str
    picture: str
    turn: int


class View(TypedDict):
    """All that the `viewer` may see. `plugins` has what each shows of its own state.

    In a game of sides, `teams` has the seats of each.
    """

    game: str
    viewer: str | None
    round: int
    phase: str
    order: list[str]
    teams: NotRequired[dict[str, list[str]]]
    decision: Decision | None
    over: bool
    winners: list[str]
    ending: str | None
    areas: dict[str, AreaView]
    seats: dict[str, Belongings]
    table: Belongings
    held: dict[str, list[Figure]]
    hidden: NotRequired[list[Hidden]]
    face_down: NotRequired[list[FaceDown]]
    gauges: list[Gauge]
    signs: list[Gauge]
    plugins: dict[str, Any]


Provenance = Literal["official", "community", "unconfirmed", "stand-in"]


class Entry(TypedDict):
    """A piece of content. `values` has the fields of its `kind`, as a pack would give them."""

    id: str
    kind: str
    plugin: str
    title: str
    owner: str | None
    copies: int
    colour: str
    symbol: str
    provenance: Provenance
    numbers_provenance: Provenance
    effect_provenance: Provenance
    changed_by: str | None
    description: str
    generated: str
    flavour: str
    words_only: bool
    values: dict[str, Any]


class Answer(TypedDict):
    """What one rule said. An adjustment names its `change`, such as `Add` or `AtMost`."""

    rule: str
    plugin: str
    source: str
    suppressed: bool
    piece: str
    text: str
    value: Any
    change: NotRequired[str]


class About(TypedDict):
    """The content that a part is about."""

    kind: str
    id: str


class Part(TypedDict):
    """A branch of an explanation. A number is the sum of the parts that start or change it."""

    label: str
    value: Any
    text: str
    role: Literal["start", "change", "input"]
    rule: str
    plugin: str
    suppressed: bool
    line: int | None
    about: About | None
    parts: list[Part]
