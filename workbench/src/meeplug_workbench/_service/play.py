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
from .store import Sitting, Store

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
    """A line of the story, and its `event`. `heading` is 1 for a round and 2 for a phase."""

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
    sitting = store.get(id)
    return _as_it_was(sitting.game, at).view(viewer(store, sitting, seat))


@operation("game.log")
def log(
    store: Store,
    id: Id,
    start: Annotated[int, Meta(ge=0, description="Leave out lines with a lower `index`.")] = 0,
    at: At = None,
) -> list[LogLine]:
    """The story so far. It is all public."""
    return [
        LogLine(line.index, line.round, line.text, line.heading, e.name, e.seat, e.area, e.what)
        for line in _as_it_was(store.get(id).game, at).log(start)
        for e in [line.event]
    ]


@operation("game.actions")
def actions(store: Store, id: Id) -> list[Action]:
    """The legal actions of the seat that is to act; none once the game is over."""
    sitting = store.get(id)
    viewer(store, sitting, sitting.to_act)
    game = sitting.game
    return [
        Action(str(action), action.type.text, dict(action.fields), game.hint(action))
        for action in (game.decision.actions if game.decision else ())
    ]


@operation("game.apply")
def apply(store: Store, id: Id, action: Text, revision: Revision = None) -> Status:
    """Take an action for the seat that is to act, and play on to the next decision."""
    sitting = for_change(store, id, revision)
    if refusals := _refusals(store, sitting, action):
        raise meeplug.IllegalActionError(" ".join(map(str, refusals)), refusals)
    sitting.game.apply(action)
    return status_of(store.commit(sitting))


@operation("game.autoplay")
def autoplay(
    store: Store,
    id: Id,
    decisions: Annotated[int, Meta(ge=1, le=10_000, description="How many at most.")] = 1,
    bot: Annotated[Name | None, Meta(description="A bot for the seats that have none.")] = None,
    revision: Revision = None,
) -> Status:
    """Let the bots decide, until a seat without one is to act or the game is over."""
    sitting = for_change(store, id, revision)
    game = sitting.game
    for _ in range(decisions):
        name = game.decision and sitting.bots.get(game.decision.seat, bot)
        if not name:
            break
        game.apply(find_bot(game.rules, name).decide(game))
        sitting = store.commit(sitting)
    return status_of(sitting)


@operation("game.undo")
def undo(
    store: Store,
    id: Id,
    actions: Annotated[int | None, Meta(description="How many to take back.")] = None,
    revision: Revision = None,
) -> Status:
    """Take back some actions; by default the last that no bot took, with the bots' replies."""
    sitting = for_change(store, id, revision)
    sitting.game.undo(_since_a_person(sitting) if actions is None else actions)
    return status_of(store.commit(sitting))


def _since_a_person(sitting: Sitting) -> int:
    history, replay, count = sitting.game.history, sitting.game.at(0), 0
    for number, action in enumerate(history):
        if replay.decision and replay.decision.seat not in sitting.bots:
            count = len(history) - number
        replay.apply(action)
    if not count:
        raise meeplug.QuestionError("no person has acted yet, so there is nothing to undo")
    return count


@operation("game.why_not")
def why_not(store: Store, id: Id, action: Text) -> list[Refusal]:
    """The rules that refuse an action, as the seat to act may know them; none if it is legal."""
    return [Refusal(**refusal.to_json()) for refusal in _refusals(store, store.get(id), action)]


def _refusals(store: Store, sitting: Sitting, action: str) -> list[meeplug.Refusal]:
    return sitting.game.why_not(action, viewer=viewer(store, sitting, sitting.to_act))


@operation("game.explain")
def explain(
    store: Store, id: Id, hook: Hook, arguments: Arguments = None, seat: Seat = None, at: At = None
) -> Explanation:
    """The value of a question hook, and each plugin's part in it, as a seat may know them."""
    sitting = store.get(id)
    known = _as_it_was(sitting.game, at).redeal(viewer(store, sitting, seat), 0)
    return Explanation(**known.explain(hook, **arguments or {}).to_json())
