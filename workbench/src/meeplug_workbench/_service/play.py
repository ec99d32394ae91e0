"""Looking at a game, acting in it, and asking why."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Meta, Struct

import meeplug
from meeplug import Game

from .._bots import find_bot
from .games import Id, Status, status_of
from .operations import operation
from .rules import Arguments, Description, Explanation, Hook, describe
from .seating import for_change, viewer
from .selection import Name
from .store import Session, Store

Seat = Annotated[Name | None, Meta(description="Whose eyes to look through; else a spectator's.")]
At = Annotated[int | None, Meta(description="As it was after this many actions of the history.")]
Text = Annotated[str, Meta(description="An action's text.")]
Revision = Annotated[int | None, Meta(description="Refuse unless the game is at this revision.")]


class Action(Struct):
    """A legal action. `type` is its pattern, as in the rules' `action_types`."""

    text: str
    type: str
    fields: dict[str, str]
    hint: str


class Refusal(Struct):
    """A reason against an action. `text` tells all of it in one line."""

    rule: str
    sentence: str
    plugin: str
    source: str
    text: str


class LogLine(Struct):
    """A line of the log, and its `event`. `heading` is 1 for a round and 2 for a phase."""

    index: int
    round: int
    text: str
    heading: int
    event: str
    seat: str | None
    area: str | None
    what: str


def _as_it_was(game: Game, at: int | None) -> Game:
    return game if at is None else game.at(at)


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
) -> list[LogLine]:
    """The log so far. It is all public."""
    return [
        LogLine(line.index, line.round, line.text, line.heading, e.name, e.seat, e.area, e.what)
        for line in _as_it_was(store.get(id).game, at).log(start)
        for e in [line.event]
    ]


@operation("game.actions")
def actions(store: Store, id: Id) -> list[Action]:
    """The legal actions of the seat that is to act; none once the game is over."""
    session = store.get(id)
    viewer(store, session, session.to_act)
    game = session.game
    return [
        Action(str(action), action.type.text, dict(action.fields), game.hint(action))
        for action in (game.decision.actions if game.decision else ())
    ]


@operation("game.apply")
def apply(store: Store, id: Id, action: Text, revision: Revision = None) -> Status:
    """Take an action for the seat that is to act, and play on to the next decision."""
    session = for_change(store, id, revision)
    if refusals := _refusals(store, session, action):
        raise meeplug.IllegalActionError(" ".join(map(str, refusals)), refusals)
    session.game.apply(action)
    return status_of(store.commit(session))


@operation("game.autoplay")
def autoplay(
    store: Store,
    id: Id,
    decisions: Annotated[int, Meta(ge=1, le=10_000, description="How many at most.")] = 1,
    bot: Annotated[Name | None, Meta(description="A bot for the seats that have none.")] = None,
    revision: Revision = None,
) -> Status:
    """Let the bots decide, until a seat without one is to act or the game is over."""
    session = for_change(store, id, revision)
    game = session.game
    for _ in range(decisions):
        name = game.decision and session.bots.get(game.decision.seat, bot)
        if not name:
            break
        game.apply(find_bot(game.rules, name).decide(game))
        session = store.commit(session)
    return status_of(session)


@operation("game.undo")
def undo(
    store: Store,
    id: Id,
    actions: Annotated[int | None, Meta(description="How many to take back.")] = None,
    revision: Revision = None,
) -> Status:
    """Take back some actions; by default the last that no bot took, with the bots' replies."""
    session = for_change(store, id, revision)
    session.game.undo(_since_a_person(session) if actions is None else actions)
    return status_of(store.commit(session))


def _since_a_person(session: Session) -> int:
    history, replay, count = session.game.history, session.game.at(0), 0
    for number, action in enumerate(history):
        if replay.decision and replay.decision.seat not in session.bots:
            count = len(history) - number
        replay.apply(action)
    if not count:
        raise meeplug.QuestionError("no person has acted yet, so there is nothing to undo")
    return count


@operation("game.why_not")
def why_not(store: Store, id: Id, action: Text) -> list[Refusal]:
    """The rules that refuse an action, as the seat to act may know them; none if it is legal."""
    return [Refusal(**refusal.to_json()) for refusal in _refusals(store, store.get(id), action)]


def _refusals(store: Store, session: Session, action: str) -> list[meeplug.Refusal]:
    return session.game.why_not(action, viewer=viewer(store, session, session.to_act))


@operation("game.explain")
def explain(
    store: Store, id: Id, hook: Hook, arguments: Arguments = None, seat: Seat = None, at: At = None
) -> Explanation:
    """The value of a query, and each plugin's part in it, as a seat may know them."""
    session = store.get(id)
    known = _as_it_was(session.game, at).redeal(viewer(store, session, seat), 0)
    return Explanation(**known.explain(hook, **arguments or {}).to_json())
