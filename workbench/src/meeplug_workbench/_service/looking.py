"""Looking at a game, and asking why."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import attrs
from msgspec import Meta, Struct

import meeplug
from meeplug import Game

from .games import Id
from .operations import operation
from .rules import Arguments, Description, Explanation, Hook, describe
from .seating import viewer
from .selection import Name
from .store import Session, Store

Seat = Annotated[Name | None, Meta(description="Whose eyes to look through; else a spectator's.")]
At = Annotated[int | None, Meta(description="As it was after this many actions of the history.")]
Text = Annotated[str, Meta(description="An action's text.")]
Sort = Literal["figure", "token", "card", "mark", "area", "seat"]


class Action(Struct):
    """An action. `type` is its pattern, as in the rules' `action_types`, and `title` is for people.

    Its `hint` tells its `price` and its `warnings` too.
    """

    text: str
    type: str
    fields: dict[str, str]
    hint: str
    title: str
    price: str
    warnings: tuple[str, ...]


class Refusal(Struct):
    """A reason against an action, and the `piece` that carries it. `text` tells it in one line."""

    rule: str
    sentence: str
    plugin: str
    source: str
    text: str
    piece: str


class Attempt(Struct):
    """An `action` that could be meant. It is legal if it has no `refusals`."""

    action: Action
    refusals: list[Refusal]


class Cause(Struct):
    """A `rule`; and if a piece carries it, that one's title, id, content and area."""

    rule: str
    plugin: str
    piece: str
    source: str
    kind: str
    name: str
    area: str | None


class Prompt(Struct):
    """What a seat is asked. The `text` names its `cause`, and a turn has its `menu` instead."""

    text: str
    menu: str
    cause: Cause | None


class LogLine(Struct):
    """A line of the log, and its `event`. `heading` is 1 for a round and 2 for a phase.

    `about` has the kind and id of the content of its card or figure.
    """

    index: int
    round: int
    text: str
    heading: int
    event: str
    seat: str | None
    area: str | None
    what: str
    amount: int
    cause: Cause | None
    about: list[tuple[str, str]]


def _as_it_was(game: Game, at: int | None) -> Game:
    return game if at is None else game.at(at)


def _cause(cause: meeplug.Cause | None) -> Cause | None:
    return Cause(**attrs.asdict(cause)) if cause else None


def _action(game: Game, action: meeplug.Action) -> Action:
    offer, parts = game.offer(action), (str(action), action.type.text, dict(action.fields))
    return Action(*parts, offer.hint, offer.title, offer.price, offer.warnings)


def _line(line: meeplug.LogLine) -> LogLine:
    e = meeplug.Event("remark") if line.remark else line.event
    about = [(e.card.kind, e.card.name)] if e.card else []
    about += [("figure", e.figure.kind)] if e.figure else []
    told = (line.index, line.round, line.text, line.heading)
    return LogLine(*told, e.name, e.seat, e.area, e.what, e.amount, _cause(line.cause), about)


def _acting(store: Store, id: str) -> Session:
    """A game, if the caller may see what the seat to act sees."""
    session = store.get(id)
    viewer(store, session, session.to_act)
    return session


def refusals_of(store: Store, session: Session, action: str) -> list[meeplug.Refusal]:
    return session.game.why_not(action, viewer=viewer(store, session, session.to_act))


@operation("game.rules")
def rules_of(store: Store, id: Id) -> Description:
    """The rules of an open game, as `rules.describe` gives them."""
    return describe(store.get(id).game.rules)


@operation("game.view")
def view(store: Store, id: Id, seat: Seat = None, at: At = None) -> dict[str, Any]:
    """All that a seat may see: areas, figures, tokens, cards, counters and gauges."""
    session = store.get(id)
    return _as_it_was(session.game, at).view(viewer(store, session, seat))


@operation("game.log")
def log(
    store: Store,
    id: Id,
    start: Annotated[int, Meta(ge=0, description="Leave out lines with a lower `index`.")] = 0,
    at: At = None,
    bookkeeping: Annotated[bool, Meta(description="Tell every change to a counter.")] = False,
) -> list[LogLine]:
    """The log so far. It is all public."""
    return list(map(_line, _as_it_was(store.get(id).game, at).log(start, bookkeeping=bookkeeping)))


@operation("game.actions")
def actions(store: Store, id: Id) -> list[Action]:
    """The legal actions of the seat that is to act; none once the game is over."""
    game = _acting(store, id).game
    return [_action(game, action) for action in (game.decision.actions if game.decision else ())]


@operation("game.prompt")
def prompt(store: Store, id: Id) -> Prompt | None:
    """What the seat to act is asked, with the card or rule that asks it."""
    game = _acting(store, id).game
    asked, decision = game.prompt, game.decision
    return Prompt(asked.text, decision.menu, _cause(asked.cause)) if asked and decision else None


@operation("game.attempts")
def attempts(
    store: Store,
    id: Id,
    sort: Annotated[Sort, Meta(description="What is pointed at.")],
    name: Annotated[Name, Meta(description="Its content's id.")],
    area: Annotated[Name | None, Meta(description="Where it is, if on the map.")] = None,
    to: Annotated[Name | None, Meta(description="The area to go on to; else each.")] = None,
) -> list[Attempt]:
    """What the seat to act could try with a piece, an area or a seat, and what refuses each."""
    session = _acting(store, id)
    known = session.game.redeal(session.to_act, 0)
    return [
        Attempt(_action(known, action), [Refusal(**r.to_json()) for r in known.why_not(action)])
        for action in known.attempts(sort, name, at=area, to=to)
    ]


@operation("game.why_not")
def why_not(store: Store, id: Id, action: Text) -> list[Refusal]:
    """The rules that refuse an action, as the seat to act may know them; none if it is legal."""
    return [Refusal(**refusal.to_json()) for refusal in refusals_of(store, store.get(id), action)]


@operation("game.gauges")
def gauges(
    store: Store,
    id: Id,
    piece: Annotated[Name, Meta(description="The id of a figure, or of a card in play.")],
    seat: Seat = None,
    at: At = None,
) -> list[dict[str, Any]]:
    """A piece's numbers as they are in force, each as a view has its gauges."""
    session = store.get(id)
    seat = viewer(store, session, seat)
    known = _as_it_was(session.game, at).redeal(seat, 0)
    return [gauge.to_json() for gauge in known.gauges(piece, viewer=seat)]


@operation("game.explain")
def explain(
    store: Store,
    id: Id,
    hook: Hook,
    arguments: Arguments = None,
    seat: Seat = None,
    at: At = None,
    line: Annotated[int | None, Meta(description="As it was at this line of the log.")] = None,
) -> Explanation:
    """The value of a query, unfolded into its parts, as a seat may know them."""
    session = store.get(id)
    known = _as_it_was(session.game, at).redeal(viewer(store, session, seat), 0)
    known = known if line is None else known.at_line(line)
    return Explanation(**known.explain(hook, **arguments or {}).to_json())
