"""A game's record: the entries of its log, made by playing its history again, once.

Each action of the history keeps its own page, so copies share them and a long game adds only the
last. Whatever cannot be played again, as after a change of rules, is told from its events alone.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from .._engine import loop
from .._engine.engine import History, Prelude
from .._engine.menus import Decision
from .._engine.verbs import engine_of
from .._model.errors import MeeplugError
from .._model.state import State
from .causes import Cause, Causes
from .recorder import Entry, Moment, Recorder, Totals, bookkeeping, of_phase

if TYPE_CHECKING:
    from .._game import Game

_STRIDE = 8  # a page keeps the state at its end if it is the last, or once in so many


@frozen
class Preface:
    """What a save keeps of the time before its checkpoint, with each pending step's cause."""

    entries: tuple[Entry, ...]
    causes: tuple[Cause | None, ...]


@frozen
class _End:
    state: State
    causes: Causes
    decision: Decision | None


@frozen
class _Page:
    """`told` counts the events so far. A page that is `lost` could not be played again."""

    entries: tuple[Entry, ...] = ()
    told: int = 0
    totals: Totals = field(factory=dict)
    end: _End | None = None
    lost: bool = False


def unrecorded(state: State) -> History:
    """A history that is never played again."""
    return History(state, page=_Page(lost=True))


def _before(link: History) -> History | None:
    return link.prelude.before if link.prelude else link.earlier


def _links(last: History | None) -> Iterator[History]:
    while last is not None:
        yield last
        last = _before(last)


def _page(game: Game, last: History | None) -> _Page:
    """The page of a link, with its end. Those before it are made on the way."""
    page, missing, origin = _Page(), [], None
    for link in _links(last):
        if (kept := link.page) and (kept.end or kept.lost):
            page, origin = kept, link
            break
        missing.append(link)
    for link in reversed(missing):
        page = _next_page(game, link, page)[0]
        link.page = page if link is last else _thinned(page)
    if missing and origin is not None:
        origin.page = _thinned(origin.page)
    return page


def _thinned(page: _Page) -> _Page:
    return evolve(page, end=None) if page.end and page.end.state.decisions % _STRIDE else page


def _next_page(
    game: Game, link: History, before: _Page, closely: bool = False
) -> tuple[_Page, Sequence[Moment | None]]:
    head: list[Entry] = []
    if link.earlier is None:
        head, start = _opening(game, link, before)
    elif before.end is None:
        return evolve(before, entries=()), ()
    else:
        start = before.end
    state, rulebook = start.state.copy(), engine_of(game).rulebook
    recorder = Recorder(rulebook, state, unrecorded(state), start.causes.copy(), closely)
    twin, recorder.decision = type(game)(game.rules, recorder), start.decision
    lost = _Page(tuple(head), recorder.told, dict(recorder.totals), lost=True)
    try:
        if link.earlier is not None:
            recorder.take(twin, link.action)
        else:
            ran = link.prelude is not None and link.prelude.start is not None
            waiting = None if ran else loop.decision_at(twin, recorder)
            recorder.decision = waiting or loop.advance(twin, recorder)
            recorder.settle(twin)
    except (MeeplugError, ValueError, AssertionError) as error:
        if recorder.is_remarking or isinstance(error.__cause__, TimeoutError):
            raise
        return lost, ()
    again = state.all_events(lost.told)
    if again != engine_of(game).state.all_events(lost.told)[: len(again)]:
        return lost, ()
    end = _End(state, recorder.causes, recorder.decision)
    page = _Page((*head, *recorder.entries), recorder.told, recorder.totals, end)
    return page, [*[None] * len(head), *(recorder.moments or ())]


def _opening(game: Game, root: History, before: _Page) -> tuple[list[Entry], _End]:
    """The entries up to a checkpoint that no page has, and where to play on from."""
    prelude = root.prelude or Prelude()
    state, entries = prelude.start or root.checkpoint, list[Entry]()
    causes: Sequence[Cause | None] = ()
    if prelude.preface is not None:
        entries, causes = list(prelude.preface.entries), prelude.preface.causes
        before = _Page(told=sum(e.number is not None for e in entries), totals=_totals({}, entries))
    elif before.end is not None:  # a step that an edit has left in its place keeps its cause
        old = before.end.state.stack
        pairs = zip(old, state.stack, before.end.causes.by_height(old), strict=False)
        causes = [cause if was.function is now.function else None for was, now, cause in pairs]
    padded = [*causes, *[None] * len(state.stack)][: len(state.stack)]
    return entries + _untold(game, state, before), _End(state, Causes(padded), None)


def _untold(game: Game, state: State, page: _Page) -> list[Entry]:
    """Entries with no causes, for all that a state has beyond a page."""
    entries, number = [], 0
    rounds = (*state.past, state.events)
    for round, events in enumerate(rounds, state.round + 1 - len(rounds)):
        for place in range(max(page.told - number, 0), len(events)):
            entries.append(Entry(events[place], round, number + place))
        number += len(events)
    changes = bookkeeping(game.rules, _totals(page.totals, entries), state)
    return entries + [Entry(event, state.round) for event in changes]


def _totals(start: Totals, entries: Sequence[Entry]) -> Totals:
    totals = dict(start)
    for entry in entries:
        if entry.changes_counter:
            key = (entry.event.seat, entry.event.what)
            totals[key] = totals.get(key, 0) + entry.event.amount
    return totals


def _entries_to(last: History) -> list[Entry]:
    return [entry for link in reversed([*_links(last)]) for entry in link.page.entries]


def entries_of(game: Game) -> list[Entry]:
    """All of them. An entry's place here is its line's `index`."""
    engine = engine_of(game)
    page = _page(game, engine.settle_history())
    return _entries_to(engine.history) + _untold(game, engine.state, page)


def prompt_cause(game: Game) -> Cause:
    end = _page(game, engine_of(game).settle_history()).end
    stack = end.state.stack if end else ()
    cause = end.causes.of(stack[-1], len(stack) - 1) if end and stack else None
    return cause or of_phase(game.rules, game.phase)


def preface_of(game: Game) -> Preface | None:
    """None if the game can be played again from its very start."""
    root = engine_of(game).history.link(0)
    if root.prelude is None:
        return None
    end = _page(game, root).end
    causes = end.causes.by_height(end.state.stack) if end else ()
    return Preface(tuple(_entries_to(root)), tuple(causes))


def moment_of(game: Game, index: int) -> tuple[Moment | None, list[str | None]]:
    """A line's moment, if it can be played again; and for whom the game was dealt again since."""
    history = engine_of(game).settle_history()
    _page(game, history)
    links = [*_links(history)]
    end, viewers = sum(len(link.page.entries) for link in links), list[str | None]()
    for link in links if index < end else ():
        end -= len(link.page.entries)
        if index >= end:
            moments = _next_page(game, link, _page(game, _before(link)), closely=True)[1]
            return (moments[index - end] if index - end < len(moments) else None), viewers
        viewers += link.prelude.viewers if link.prelude else ()
    return None, viewers
