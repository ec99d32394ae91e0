"""The operations that read a game, and say why it is as it is."""

from typing import Annotated, Literal, cast

import attrs
from msgspec import Meta, Struct
from msgspec.structs import replace

import meeplug
from meeplug import Game

from .faults import Fault, FaultError
from .games import Id
from .numbering import figures_meant
from .operations import operation
from .rules import Arguments, Description, Explanation, Hook, describe
from .seating import Caller
from .selection import Name
from .shapes import Gauge, View
from .store import Session

Seat = Annotated[Name | None, Meta(description="Whose eyes; else a spectator's, or a guest's own.")]
At = Annotated[int | None, Meta(description="As it was after this many actions of the history.")]
Line = Annotated[int | None, Meta(description="As it was at this line of the log.")]
Player = Annotated[Name | None, Meta(description="Who asks; else whichever seat is to act.")]
Text = Annotated[str, Meta(description="An action's text.")]
Sort = Literal["figure", "token", "card", "mark", "area", "seat"]


class Action(Struct):
    """An action. `type` is its pattern, as in the rules' `action_types`, and `title` is for people.

    Its `hint` tells its `price` and its `warnings` too. If a number tells it from its like,
    `figures` has the ids of those that it is for, where that is certain.
    """

    text: str
    type: str
    fields: dict[str, str]
    hint: str
    title: str
    price: str
    warnings: tuple[str, ...]
    figures: tuple[str, ...] = ()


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


def as_it_was(game: Game, at: int | None, line: int | None = None) -> Game:
    game = game if at is None else game.at(at)
    return game if line is None else game.at_line(line)


def _cause(cause: meeplug.Cause | None) -> Cause | None:
    return Cause(**attrs.asdict(cause)) if cause else None


def described(game: Game, action: meeplug.Action) -> Action:
    offer, parts = game.offer(action), (str(action), action.type.text, dict(action.fields))
    return Action(*parts, offer.hint, offer.title, offer.price, offer.warnings)


def _line(line: meeplug.LogLine) -> LogLine:
    e = meeplug.Event("remark") if line.remark else line.event
    about = [(e.card.kind, e.card.name)] if e.card else []
    about += [("figure", e.figure.kind)] if e.figure else []
    told = (line.index, line.round, line.text, line.heading)
    return LogLine(*told, e.name, e.seat, e.area, e.what, e.amount, _cause(line.cause), about)


def acting(caller: Caller, id: str) -> Session:
    """A game, if the caller may see what the seat to act sees."""
    session = caller.store.get(id)
    caller.own_seat()
    caller.viewer(session, session.to_act)
    return session


def _if_to_act(caller: Caller, id: str, seat: str | None) -> Game | None:
    if seat is None:
        return acting(caller, id).game
    session = caller.store.get(id)
    return session.game if caller.viewer(session, seat) == session.to_act else None


def refusals_of(
    caller: Caller, session: Session, action: str, seat: str | None
) -> list[meeplug.Refusal]:
    viewer = caller.viewer(session, session.to_act if seat is None else seat)
    return session.game.why_not(action, viewer=viewer)


@operation("game.rules", for_guests=True)
def rules_of(caller: Caller, id: Id) -> Description:
    """The rules of an open game, as `rules.describe` gives them."""
    return describe(caller.store.get(id).game.rules)


@operation("game.view", for_guests=True)
def view(caller: Caller, id: Id, seat: Seat = None, at: At = None, line: Line = None) -> View:
    """All that a seat may see: areas, figures, tokens, cards, counters and gauges."""
    session = caller.store.get(id)
    seat = caller.viewer(session, seat)
    return cast(View, as_it_was(session.game, at, line).view(seat))


@operation("game.log", Fault.STALE, for_guests=True)
def log(
    caller: Caller,
    id: Id,
    start: Annotated[int, Meta(ge=0, description="Leave out lines with a lower `index`.")] = 0,
    at: At = None,
    bookkeeping: Annotated[bool, Meta(description="Tell every change to a counter.")] = False,
    since: Annotated[int | None, Meta(description="Refuse if undone since this revision.")] = None,
) -> list[LogLine]:
    """The log so far. It is all public."""
    session = caller.store.get(id)
    if since is not None and not session.rewound <= since <= session.revision:
        problem = "the log may have lost lines since that revision; read it from the start"
        raise FaultError(Fault.STALE, problem, revision=session.revision)
    return list(map(_line, as_it_was(session.game, at).log(start, bookkeeping=bookkeeping)))


@operation("game.actions", for_guests=True)
def actions(caller: Caller, id: Id, seat: Player = None) -> list[Action]:
    """The legal actions of the seat that is to act; none for another, or once the game is over."""
    game = _if_to_act(caller, id, seat)
    if game is None or game.decision is None:
        return []
    legal = game.decision.actions
    meant = figures_meant(game, legal)
    return [replace(described(game, action), figures=meant.get(action, ())) for action in legal]


@operation("game.prompt", for_guests=True)
def prompt(caller: Caller, id: Id, seat: Player = None) -> Prompt | None:
    """What the seat to act is asked, with the card or rule that asks it."""
    if (game := _if_to_act(caller, id, seat)) is None:
        return None
    asked, decision = game.prompt, game.decision
    return Prompt(asked.text, decision.menu, _cause(asked.cause)) if asked and decision else None


@operation("game.attempts", Fault.BAD_QUESTION, for_guests=True)
def attempts(
    caller: Caller,
    id: Id,
    sort: Annotated[Sort, Meta(description="What is pointed at.")],
    name: Annotated[Name, Meta(description="Its content's id.")],
    area: Annotated[Name | None, Meta(description="Where it is, if on the map.")] = None,
    to: Annotated[Name | None, Meta(description="The area to go on to; else each.")] = None,
) -> list[Attempt]:
    """What the seat to act could try with a piece, an area or a seat, and what refuses each."""
    session = acting(caller, id)
    known = session.game.redeal(session.to_act, 0)
    return [
        Attempt(described(known, action), [Refusal(**r.to_json()) for r in known.why_not(action)])
        for action in known.attempts(sort, name, at=area, to=to)
    ]


@operation("game.why_not", for_guests=True)
def why_not(caller: Caller, id: Id, action: Text, seat: Player = None) -> list[Refusal]:
    """The rules that refuse an action, as the seat to act may know them; none if it is legal."""
    caller.own_seat()
    return [Refusal(**r.to_json()) for r in refusals_of(caller, caller.store.get(id), action, seat)]


@operation("game.gauges", for_guests=True)
def gauges(
    caller: Caller,
    id: Id,
    piece: Annotated[Name, Meta(description="The id of a figure, or of a card in play.")],
    seat: Seat = None,
    at: At = None,
    line: Line = None,
) -> list[Gauge]:
    """A piece's numbers as they are in force, each as a view has its gauges."""
    session = caller.store.get(id)
    seat = caller.viewer(session, seat)
    known = as_it_was(session.game, at).redeal(seat, 0)
    known = known if line is None else known.at_line(line)
    return [cast(Gauge, gauge.to_json()) for gauge in known.gauges(piece, viewer=seat)]


@operation("game.explain", Fault.ILLEGAL_ACTION, for_guests=True)
def explain(
    caller: Caller,
    id: Id,
    hook: Hook,
    arguments: Arguments = None,
    seat: Seat = None,
    at: At = None,
    line: Line = None,
) -> Explanation:
    """The value of a query, unfolded into its parts, as a seat may know them."""
    session = caller.store.get(id)
    known = as_it_was(session.game, at).redeal(caller.viewer(session, seat), 0)
    known = known if line is None else known.at_line(line)
    return Explanation(**known.explain(hook, **arguments or {}).to_json())
