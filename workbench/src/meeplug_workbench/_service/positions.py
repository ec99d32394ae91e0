"""A caller's own positions, and advice."""

import json
from typing import Annotated, Any

from msgspec import Meta

from meeplug import Game, Rules, positions, saves

from .._bots import advice
from .faults import Fault
from .games import Bots, Id, Status, opened, status_of
from .operations import operation
from .read_operations import Seat, acting
from .rules import Arguments, Data, Explanation, Hook
from .seating import Caller
from .selection import Name
from .shapes import Position
from .store import Store

Given = Annotated[Position, Meta(description="Areas, figures, tokens and so on.")]
Named = Annotated[Position, Meta(description="A position that names its `game`.")]
KeptId = Annotated[Name, Meta(description="An id from `position.keep`.")]
Changes = Annotated[
    dict[str, Any],
    Meta(description="Figures, tokens, marks, moves, counters, and ids to `remove`."),
]
Most = Annotated[int, Meta(ge=1, le=advice.MOST, description="How many actions to give.")]
_OPENING = (Fault.BAD_POSITION, Fault.BAD_SELECTION, Fault.BAD_PACK)


def _game(store: Store, position: Position) -> Game:
    return store.offers.opened(positions.load, position)


@operation("position.ask", Fault.BAD_POSITION, Fault.BAD_QUESTION, Fault.ILLEGAL_ACTION)
def ask(rules: Rules, position: Given, hook: Hook, arguments: Arguments = None) -> Explanation:
    """The value of a query in a position of the caller's own, with the reasons."""
    return Explanation(**positions.ask(rules, position, hook, **arguments or {}).to_json())


@operation("position.keep", Fault.BAD_POSITION)
def keep(store: Store, rules: Rules, position: Given) -> str:
    """Build a position once, for `position.query` and `position.change`. Gives its id."""
    return store.keep(positions.Kept(rules, position))


@operation("position.query", Fault.UNKNOWN_ID, Fault.BAD_QUESTION, Fault.ILLEGAL_ACTION)
def query(store: Store, kept: KeptId, hook: Hook, arguments: Arguments = None) -> Explanation:
    """The value of a query in a kept position, with the reasons."""
    with store.kept(kept) as position:
        return Explanation(**position.ask(hook, **arguments or {}).to_json())


@operation("position.change", Fault.UNKNOWN_ID, Fault.BAD_POSITION)
def change(store: Store, kept: KeptId, changes: Changes) -> None:
    """Change some pieces and numbers of a kept position."""
    with store.kept(kept) as position:
        position.change(changes)


@operation("position.start", *_OPENING, Fault.BAD_SAVE, Fault.TOO_MANY_GAMES)
def start(store: Store, position: Named, bots: Bots = None) -> Status:
    """Take up a game that is under way elsewhere, and play on to its next decision."""
    return opened(store, _game(store, position), bots)


@operation("game.open", *_OPENING, Fault.BAD_SAVE, Fault.TOO_MANY_GAMES)
def open_file(store: Store, data: Data) -> Status:
    """Open a file as a new game: a position as `position.start` does, or else a save."""
    try:
        given = json.loads(data)
    except ValueError, RecursionError:
        given = None  # the reader of saves says what is wrong with it
    if isinstance(given, dict) and "game" in given and "meeplug" not in given:
        return start(store, given)
    return status_of(store, store.add(store.offers.opened(saves.loads, data)))


@operation("position.advise", *_OPENING, Fault.BAD_QUESTION)
def advise_on(store: Store, position: Named, most: Most = 3) -> advice.Advice:
    """The best few actions in a position, from what the seat to act can see."""
    return advice.advise(_game(store, position), most)


@operation("game.advise", Fault.BAD_QUESTION)
def advise(caller: Caller, id: Id, most: Most = 3) -> advice.Advice:
    """The best few actions, with reasons, from what the seat to act can see."""
    return advice.advise(acting(caller, id).game, most)


@operation("game.position", Fault.BAD_QUESTION)
def write(
    caller: Caller,
    id: Id,
    seat: Annotated[Seat, Meta(description="Write only what it may know; else everything.")] = None,
) -> Position:
    """A game as a position, which `position.start` takes."""
    session = caller.store.get(id)
    return positions.write(session.game, viewer=caller.viewer(session, seat))
