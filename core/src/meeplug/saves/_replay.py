"""Playing a save's actions again, to see whether today's rules give the same game."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from .._kernel.errors import MeeplugError
from .._kernel.game import Game, Pages, started
from .._kernel.pieces import Event
from .._kernel.state import State
from .._kernel.story import told


@frozen
class Replay:
    """`game` after `replayed` of a save's `actions`. `divergence` is what differs, if any."""

    game: Game
    actions: tuple[str, ...]
    replayed: int
    divergence: str = ""


def replayed(saved: Game, start: State, pages: Pages, actions: Sequence[str]) -> Replay:
    expected = [event for page in (*saved._pages, saved._state.events) for event in page]
    game = started(saved.rules, start, pages)
    game.players = saved.players.copy()
    checked = 0
    for done in range(len(actions) + 1):
        where = f"action {done}, '{actions[done - 1]}'" if done else "setup"
        if done:
            try:
                game.apply(actions[done - 1])
            except MeeplugError as error:
                return Replay(game, tuple(actions), done - 1, f"at {where}: {error}")
        events = _events_from(game, checked)
        for number, event in enumerate(events, checked):
            if number >= len(expected) or event != expected[number]:
                then = _said(game, expected[number]) if number < len(expected) else "nothing more"
                problem = f"after {where}: the save has {then}, but now {_said(game, event)}"
                return Replay(game, tuple(actions), done, problem)
        checked += len(events)
    same = game.digest == saved.digest
    return Replay(
        game, tuple(actions), len(actions), "" if same else "at the end: the positions differ"
    )


def _events_from(game: Game, start: int) -> list[Event]:
    found: list[Event] = []
    for page in (*game._pages, game._state.events):
        found += page[max(start, 0) :]
        start -= len(page)
    return found


def _said(game: Game, event: Event) -> str:
    facts = filter(None, (event.name, event.seat, event.area, event.what, str(event.amount or "")))
    return f'"{told(game.rules, event) or " ".join(facts)}"'
