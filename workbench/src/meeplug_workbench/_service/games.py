"""Starting, finding, saving and closing games."""

from typing import Annotated

from msgspec import Meta, Struct

import meeplug
from meeplug import Game, Rules

from .._bots import find_bot
from .faults import Fault, FaultError
from .operations import operation
from .seating import at_screen, seated
from .selection import Name
from .store import PERSON, Proposal, Session, Store

Id = Annotated[Name, Meta(description="A game's id, from `game.new` or `game.load`.")]
Bots = Annotated[dict[Name, Name] | None, Meta(description="Bots' ids, by seat.")]


class Status(Struct):
    """Where a game stands. All of it is public.

    `history` counts its actions, which can be undone or replayed back to the point `earliest`.
    `at_screen` is the person who is to act, or the only one at the table. If it is `invited`, it
    has links, and the server plays its bots; `trouble` says why they have stopped. `changes` says
    how the rules differ from those of its save, as was found at the revision `changed_at`.
    `outcome` says how the last `proposal` ended. If an undo can be done again, `redo` holds the
    guest who may do so, or null for the host.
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
    invited: bool
    proposal: Proposal | None
    outcome: str
    redo: list[str | None]
    trouble: str
    earliest: int
    changes: tuple[str, ...]
    changed_at: int


class Listed(Struct):
    """A game's `status`, or else the `error` that keeps its save from opening.

    `changed` is when it was saved, in seconds since 1970. `titles` names its plugins and packs, and
    `seats` its seats. `options` has those that are not the default. The `seed` tells all that is to
    come, so it is left out while several people play.
    """

    id: str
    status: Status | None = None
    error: str | None = None
    changed: int | None = None
    titles: dict[str, str] = {}
    seats: dict[str, str] = {}
    options: dict[str, bool | int | str] = {}
    seed: str | None = None


def status_of(store: Store, session: Session) -> Status:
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
        invited=store.links is not None and store.links.pause(session.id) is not None,
        proposal=session.proposal,
        outcome=session.outcome,
        redo=[each.seat for each in session.undone[-1:]],
        trouble=session.trouble,
        earliest=game.earliest,
        changes=game.changes,
        changed_at=session.changed_at,
    )


@operation("game.new", Fault.BAD_SAVE, Fault.TOO_MANY_GAMES)
def new(
    store: Store,
    rules: Rules,
    seats: Annotated[list[Name] | None, Meta(description="Who plays; else a full table.")] = None,
    players: Annotated[int | None, Meta(description="Deal this many seats at random.")] = None,
    seed: Annotated[int | None, Meta(description="The same seed gives the same game.")] = None,
    bots: Bots = None,
) -> Status:
    """Set up a game and play on to its first decision."""
    return opened(store, rules.new_game(seats, players=players, seed=seed), bots)


def opened(store: Store, game: Game, bots: dict[str, str] | None) -> Status:
    game.players = dict.fromkeys(game.seats, PERSON)
    for seat, bot in (bots or {}).items():
        game.players[seated(seat, game.seats)] = find_bot(game.rules, bot).id
    return status_of(store, store.add(game))


@operation("game.status", for_guests=True)
def status(store: Store, id: Id) -> Status:
    """Where a game stands."""
    return status_of(store, store.get(id))


@operation("game.list", Fault.BAD_SAVE)
def listing(
    store: Store, limit: Annotated[int, Meta(ge=0, description="How many at most.")] = 20
) -> list[Listed]:
    """The open games, the last changed first."""
    found = []
    for id in store.ids()[:limit]:
        try:
            found.append(_listed(store, store.get(id)))
        except meeplug.MeeplugError as error:
            found.append(Listed(id, error=str(error)))
        except FaultError:  # it has just been deleted
            continue
    return found


def _listed(store: Store, session: Session) -> Listed:
    game, rules = session.game, session.game.rules
    manifests = {**rules.plugins, **rules.packs}
    usual = {option.id: option.default for m in manifests.values() for option in m.options}
    return Listed(
        session.id,
        status_of(store, session),
        changed=session.saved_at and session.saved_at // 10**9,
        titles={id: manifest.title for id, manifest in manifests.items()},
        seats={seat: rules.title(seat, "seat") for seat in game.seats},
        options={name: value for name, value in rules.options.items() if value != usual[name]},
        seed=str(game.seed) if game.result or len(session.people) < 2 else None,
    )


@operation("game.count", Fault.BAD_SAVE)
def count(store: Store) -> int:
    """How many games are open."""
    return len(store.ids())


@operation("game.save")
def save(store: Store, id: Id) -> str:
    """The text of a save. It holds everything, hidden cards and the seed too.

    A stored game that cannot be opened is given as it is stored.
    """
    try:
        return meeplug.dumps(store.get(id).game)
    except meeplug.SaveError:
        if store.storage is None or store.storage.version(id) is None:
            raise
        return store.storage.text(id)


@operation("game.load", Fault.BAD_SAVE, Fault.BAD_SELECTION, Fault.BAD_PACK, Fault.TOO_MANY_GAMES)
def load(store: Store, save: Annotated[str, Meta(description="The text of a save.")]) -> Status:
    """Open a save as a new game, with the bots that it records."""
    return status_of(store, store.add(store.offers.opened(meeplug.loads, save)))


@operation("game.close")
def close(store: Store, id: Id) -> None:
    """Forget a game for good."""
    store.remove(id)
