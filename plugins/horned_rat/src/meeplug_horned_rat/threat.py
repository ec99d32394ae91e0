"""The Rat loses every tie in Threat."""

from meeplug import Add, Board, hookimpl

from .seat import RAT


@hookimpl(rule="The Rat's Threat")
def threat_tiebreak(game: Board, seat: str) -> Add | None:
    return Add(-1) if seat == RAT else None
