"""Taking actions back, with the others' consent where that could be unfair."""

import bisect
from typing import Annotated, Any

from attrs import evolve
from msgspec import Meta, Struct

import meeplug
from meeplug import Game

from .._interruptions import luck, pass_for, past_decisions
from .faults import Fault, FaultError
from .games import Id, Status, status_of
from .operations import operation
from .play import Revision
from .seating import Caller
from .store import LEFT, Proposal, Session, Store, Undone

_DEALS = 12  # that are tried; a coin would fall alike in all of them once in 4,096 times
_TOLD = 6  # lines of the log

Count = Annotated[int | None, Meta(description="How many actions to take back.")]


class Preview(Struct):
    """So many `actions` would go back, the first of them a `seat`'s. The `others` must agree.

    `lines` are the first of those that the log would lose.
    """

    actions: int
    seat: str
    others: list[str]
    lines: tuple[str, ...]


@operation("game.preview_undo", Fault.BAD_QUESTION, for_guests=True)
def preview_undo(
    caller: Caller,
    id: Id,
    line: Annotated[int | None, Meta(description="Go back to before this line of the log.")] = None,
) -> Preview:
    """What `game.undo` would take back, and whose consent that needs.

    It goes back to a decision of a person, since a bot would at once decide again.
    """
    session, seat = caller.store.get(id), caller.own_seat()
    game, end = session.game, len(session.game.history)
    if line is not None:
        points = range(game.earliest, end)
        end = points.start + bisect.bisect(
            points, False, key=lambda at: bool(game.at(at).log(line))
        )
    return _preview(session, seat, _since(session, seat, end))


@operation("game.undo", Fault.BAD_QUESTION, for_guests=True)
def undo(caller: Caller, id: Id, actions: Count = None, revision: Revision = None) -> Status:
    """Take back some actions; by default the last that no bot took, with the bots' replies.

    For a guest it is their own last action, and if others must agree, it becomes a `proposal`.
    """
    store, seat = caller.store, caller.own_seat()
    caller.needs(revision)
    while True:
        session = store.get(id)
        if actions is not None or not session.settled <= (revision or 0) <= session.revision:
            session = store.get(id, revision)
        try:
            return status_of(store, _undone(store, session, seat, actions))
        except FaultError as error:  # a bot has moved meanwhile, and that goes back too
            if error.fault is not Fault.STALE:
                raise


def _undone(store: Store, session: Session, seat: str | None, actions: int | None) -> Session:
    history = session.game.history
    actions = _since(session, seat, len(history)) if actions is None else actions
    if seat and session.proposal:
        raise meeplug.QuestionError("an undo has been asked for already; answer that one first")
    if seat and (preview := _preview(session, seat, actions)).others:
        proposal = Proposal(seat, actions, tuple(preview.others), preview.lines)
        return _proposed(store, session, proposal=proposal, outcome="")
    session.game.undo(actions)
    kept = len(session.game.history)
    pass_for(session.game, session.people)
    if session.game.history == history and actions:
        problem = "those are only windows that were passed, as they would be again"
        raise meeplug.QuestionError(f"{problem}; take back more, or leave `actions` out")
    undone = Undone(seat, kept, history[kept:])
    return store.commit(session, is_rewound=True, undone=(*session.undone, undone))


@operation("game.redo", Fault.BAD_QUESTION, for_guests=True)
def redo(caller: Caller, id: Id, revision: Revision = None) -> Status:
    """Take again what your last undo took back, if nobody has acted since."""
    store, seat = caller.store, caller.own_seat()
    caller.needs(revision)
    session = store.get(id, revision)
    if not session.undone or session.undone[-1].seat != seat:
        raise meeplug.QuestionError("you have undone nothing since the last action")
    undone, game = session.undone[-1], session.game
    if passed := len(game.history) - undone.kept:  # windows, since the undo
        game.undo(passed)
    for action in undone.actions:
        game.apply(action)
    return status_of(
        store, store.commit(session, is_rewound=passed > 0, undone=session.undone[:-1])
    )


def _proposed(store: Store, session: Session, **fields: Any) -> Session:
    def change(now: Session) -> Session:
        if (now.revision, now.proposal) != (session.revision, session.proposal):
            raise FaultError(Fault.STALE, "the game has changed; look again", revision=now.revision)
        return evolve(now, **fields)

    return store.amend(session.id, change)


@operation("game.consent", Fault.BAD_QUESTION, for_guests=True)
def consent(
    caller: Caller,
    id: Id,
    agree: Annotated[bool, Meta(description="False drops the proposal.")],
    revision: Revision = None,
) -> Status:
    """Answer a proposed undo. Once all agree it is done. The host answers for everyone."""
    store, seat = caller.store, caller.own_seat()
    caller.needs(revision)
    session = store.get(id, revision)
    if (proposal := session.proposal) is None:
        raise meeplug.QuestionError("no undo has been proposed")
    title = session.game.rules.title
    who, request = title(seat) if seat else "The host", f"{title(proposal.seat)}'s request to undo"
    if not agree:
        outcome = (
            f"{request} was dropped." if seat == proposal.seat else f"{who} refused {request}."
        )
        return status_of(store, _proposed(store, session, proposal=None, outcome=outcome))
    if waiting := tuple(other for other in proposal.waiting if seat not in (other, None)):
        left = evolve(proposal, waiting=waiting)
        return status_of(store, _proposed(store, session, proposal=left))
    session.game.undo(proposal.actions)
    outcome = " ".join([f"{request} was granted. It took back:", *proposal.lines])
    return status_of(store, store.commit(session, outcome=outcome))


def _since(session: Session, seat: str | None, end: int) -> int:
    """How many actions go back to a seat's last one before `end`, or else to any person's."""
    history, first = session.game.history, session.game.earliest
    past, seats = past_decisions(session.game, first), [seat] if seat else session.people
    if not (found := [n for n, decision, _ in past if n < end and decision.seat in seats]):
        who = "you have not" if seat else "no person has"
        when = "since the rules changed" if first else "yet" if end == len(history) else "by then"
        raise meeplug.QuestionError(f"{who} acted {when}, so there is nothing to undo")
    return len(history) - found[-1]


def _preview(session: Session, seat: str | None, actions: int) -> Preview:
    earlier = session.game.copy()
    earlier.undo(actions)
    seat = seat or (earlier.decision.seat if earlier.decision else "")
    others = [person for person in session.people if person != seat]
    taken = session.game.history[(first := len(earlier.history)) :]
    past = [(place, each.seat) for place, each, _ in past_decisions(session.game, first)]
    # A person's move is still theirs after a bot has taken the seat. The host answers for them.
    left = session.game.extras.get(LEFT, {})
    absent = {mover for place, mover in past if place < left.get(mover, 0)}
    others += [bot for bot in session.bots if bot in absent]
    is_fair = not others or (
        luck(earlier) == luck(session.game)
        and all(mover not in others for _, mover in past)
        and not _has_probed(seat, earlier, session.game)
        and not any(_has_learnt(person, earlier, taken, session.game) for person in session.people)
    )
    kept = max((line.index for line in earlier.log()), default=-1)
    lines = [line.text for line in session.game.log(kept + 1) if not line.heading]
    more = [f"And {len(lines) - _TOLD} more."] if len(lines) > _TOLD else []
    return Preview(actions, seat, [] if is_fair else others, (*lines[:_TOLD], *more))


def _has_probed(seat: str, earlier: Game, now: Game) -> bool:
    """Whether a seat has ruled out a hiding place, or acted where a rival's card lies face down.

    It most often finds nothing there, so a few deals would not show that it has learnt anything.
    """
    hidden = [
        piece for piece in earlier.hidden.values() if not now.shares_secrets(seat, piece.seat)
    ]
    laid = {
        c["area"] for c in earlier.view(seat, signs=False).get("face_down", ()) if not c["card"]
    }
    events = now.events(whole_game=True)[len(earlier.events(whole_game=True)) :]
    return any(now.hidden.get(p.id) != p for p in hidden) or any(e.area in laid for e in events)


def _has_learnt(seat: str, earlier: Game, actions: tuple[str, ...], now: Game) -> bool:
    """Whether the actions could have come out otherwise, for all that the seat knew before them."""
    seen = _seen(now, seat)
    for seed in range(1, _DEALS + 1):
        try:
            guess = earlier.redeal(seat, seed)
            for action in actions:
                guess.apply(action)
        except meeplug.MeeplugError:
            return True
        if _seen(guess, seat) != seen:
            return True
    return False


def _seen(game: Game, seat: str) -> Any:
    return game.view(seat, signs=False), game.events(whole_game=True)
