"""Starting, finding, saving and closing games."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

import meeplug
from meeplug import Rules

from .._bots import find_bot
from .operations import operation
from .seating import at_screen, seated
from .selection import Name
from .store import PERSON, Session, Store

Id = Annotated[Name, Meta(description="A game's id, from `game.new` or `game.load`.")]


class Status(Struct):
    """Where a game stands. All of it is public.

    `history` counts the actions that can be undone or replayed. `at_screen` is the person who is
    to act, or the only one at the table.
    """

    id: str
    revision: int
    game: str
    expansions: list[str]
    seats: list[str]
    bots: dict[str, str]
    round: int
    decisions: int
    history: int
    to_act: str | None
    at_screen: str | None
    over: bool
    winners: list[str]


class Listed(Struct):
    """A game's `status`, or else the `error` that keeps its save from opening."""

    id: str
    status: Status | None = None
    error: str | None = None


def status_of(session: Session) -> Status:
    game = session.game
    return Status(
        id=session.id,
        revision=session.revision,
        game=game.rules.game,
        expansions=[*game.rules.plugins, *game.rules.packs][1:],
        seats=list(game.seats),
        bots=session.bots,
        round=game.round,
        decisions=game.decisions,
        history=len(game.history),
        to_act=session.to_act,
        at_screen=at_screen(session),
        over=game.result is not None,
        winners=list(game.result.winners) if game.result else [],
    )


@operation("game.new")
def new(
    store: Store,
    rules: Rules,
    seats: Annotated[list[Name] | None, Meta(description="Who plays; else a full table.")] = None,
    players: Annotated[int | None, Meta(description="Deal this many seats at random.")] = None,
    seed: Annotated[int | None, Meta(description="The same seed gives the same game.")] = None,
    bots: Annotated[dict[Name, Name] | None, Meta(description="Bots' ids, by seat.")] = None,
) -> Status:
    """Set up a game and play on to its first decision."""
    game = rules.new_game(seats, players=players, seed=seed)
    game.players = dict.fromkeys(game.seats, PERSON)
    for seat, bot in (bots or {}).items():
        game.players[seated(seat, game.seats)] = find_bot(rules, bot).id
    return status_of(store.add(game))


@operation("game.status")
def status(store: Store, id: Id) -> Status:
    """Where a game stands."""
    return status_of(store.get(id))


@operation("game.list")
def listing(
    store: Store, limit: Annotated[int, Meta(ge=0, description="How many at most.")] = 20
) -> list[Listed]:
    """The open games, the last changed first."""
    found = []
    for id in store.ids()[:limit]:
        try:
            found.append(Listed(id, status(store, id)))
        except meeplug.MeeplugError as error:
            found.append(Listed(id, error=str(error)))
    return found


@operation("game.save")
def save(store: Store, id: Id) -> str:
    """The text of a save. It holds everything, hidden cards and the seed too."""
    return meeplug.dumps(store.get(id).game)


@operation("game.load")
def load(store: Store, save: Annotated[str, Meta(description="The text of a save.")]) -> Status:
    """Open a save as a new game, with the bots that it records."""
    return status_of(store.add(meeplug.loads(save)))


@operation("game.close")
def close(store: Store, id: Id) -> None:
    """Forget a game for good."""
    store.remove(id)
