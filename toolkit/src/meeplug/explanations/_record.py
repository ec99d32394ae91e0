"""A game's record: the entries of its log, made by playing its history again, once.

Each action of the history keeps its own page, so copies share them and a long game adds only the
last. A save keeps the pages. What has none, and cannot be played again, is told from its events.
"""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from attrs import evolve, field, frozen

from meeplug import Cause, Event, Game, MeeplugError, PluginError
from meeplug._internal import History, Prelude, State, history, loop, waiting_question, waiting_turn

from ._causes import Causes
from ._recorder import CloseRecorder, Entry, Moment, Recorder, Totals, bookkeeping, of_phase

_STRIDE = 8  # a page keeps the state at its end if it is the last, or once in so many


class KeptPage(NamedTuple):
    """What a save keeps of a page. `pending` are the causes of the steps that wait at its end."""

    entries: tuple[Entry, ...] = ()
    pending: tuple[Cause | None, ...] = ()
    lost: bool = False


@frozen
class _End:
    state: State
    causes: Causes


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
        link.page = evolve(link.page, end=page.end) if link.page else page
        if link is not last:
            _thin(link)
    if missing and origin is not None:
        _thin(origin)
    return page


def _thin(link: History) -> None:
    end = link.page.end
    if end and end.state.decisions % _STRIDE and link.earlier and not link.anchor:
        link.page = evolve(link.page, end=None)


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
    state = start.state.copy()
    recorder = (CloseRecorder if closely else Recorder)(state, start.causes.copy())
    twin = Game(game.rules, state, unrecorded(state), recorder)
    lost = _Page(tuple(head), recorder.told, dict(recorder.totals), lost=True)
    try:
        if link.earlier is not None:
            recorder.take(twin, link.action)
        elif (link.prelude and link.prelude.start) or not loop.current_decision(twin):
            loop.advance(twin)
        recorder.settle(twin)
    except (MeeplugError, ValueError, AssertionError) as error:
        if recorder.is_remarking or isinstance(error.__cause__, TimeoutError):
            raise
        return lost, ()
    if not _agrees(start.state, state, game._state):
        return lost, ()
    end = _End(state, recorder.causes)
    page = _Page((*head, *recorder.entries), recorder.told, recorder.totals, end)
    return page, [*[None] * len(head), *getattr(recorder, "moments", ())]


def _agrees(start: State, again: State, real: State) -> bool:
    """Whether the events that were played `again` from a `start` are the real ones."""
    skipped = len(start.events)
    for round in range(len(start.past), len(again.past) + 1):
        events = _events_of(again, round)
        if [*events[skipped:]] != [*_events_of(real, round)[skipped : len(events)]]:
            return False
        skipped = 0
    return True


def _events_of(state: State, round: int) -> Sequence[Event]:
    if round < len(state.past):
        return state.past[round]
    return state.events if round == len(state.past) else ()


def _opening(game: Game, root: History, before: _Page) -> tuple[list[Entry], _End]:
    """The entries up to a checkpoint that no page has, and where to play on from."""
    prelude = root.prelude or Prelude()
    state = prelude.start or root.checkpoint
    causes: Sequence[Cause | None] = ()
    if before.end is not None:  # a step that an edit has left in its place keeps its cause
        old = before.end.state.stack
        pairs = zip(old, state.stack, before.end.causes.by_height(old), strict=False)
        causes = [cause if was.function is now.function else None for was, now, cause in pairs]
    return _untold(game, state, before), _end(state, causes)


def _end(state: State, causes: Sequence[Cause | None]) -> _End:
    return _End(state, Causes([*causes, *[None] * len(state.stack)][: len(state.stack)]))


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


def _entries_to(game: Game, last: History) -> list[Entry]:
    links = [*_links(last)]
    for link in links:
        if link.page is None:
            _page(game, link)
    return [entry for link in reversed(links) for entry in link.page.entries]


def entries_of(game: Game) -> list[Entry]:
    """All of them. An entry's place here is its line's `index`."""
    return _entries_to(game, game._history) + _untold(game, game._state, game._history.page)


def prompt_cause(game: Game) -> Cause:
    end = _page(game, game._history).end
    stack = end.state.stack if end else ()
    cause = end.causes.of(stack[-1], len(stack) - 1) if end and stack else None
    return cause or of_phase(game.rules, game.phase)


def moment_of(game: Game, index: int) -> tuple[Moment | None, list[str | None]]:
    """A line's moment, if it can be played again; and for whom the game was dealt again since."""
    last, viewers = game._history, list[str | None]()
    end, anchored, is_edited = len(_entries_to(game, last)), None, False
    for link in _links(last) if index < end else ():
        end -= len(link.page.entries)
        anchored = link if link.anchor else anchored
        is_edited |= bool(link.anchor and (link.anchor.changes or link.anchor.is_old))
        if index >= end:
            if anchored and not history.holds(game, anchored.links(), len(anchored.links()) - 1):
                break
            page, moments = _next_page(game, link, _page(game, _before(link)), closely=True)
            is_same = [e.event for e in page.entries] == [e.event for e in link.page.entries]
            moment = moments[index - end] if is_same and moments else None
            # Edited rules may lead to the same events by other numbers.
            return (evolve(moment, asked=()) if moment and is_edited else moment), viewers
        viewers += link.prelude.viewers if link.prelude else ()
    return None, viewers


def kept_pages(game: Game) -> list[KeptPage]:
    """One for each link of the history. The first has all that came before the checkpoint too."""
    last, kept = game._history, []
    with contextlib.suppress(PluginError):  # a faulty remark must not keep a game from being saved
        _entries_to(game, last)
        _page(game, last)
    for link in last.links():
        page = link.page or _Page(lost=True)
        end = page.end if link.anchor or link is last or _waiting_checkpoint(link) else None
        pending = end.causes.by_height(end.state.stack) if end else ()
        entries = page.entries
        if link.prelude and link.prelude.before:
            pages = reversed([each.page for each in _links(link) if each.page])
            entries = tuple([entry for each in pages for entry in each.entries])
        kept.append(KeptPage(entries, tuple(pending), page.lost))
    return kept


def restore_pages(game: Game, kept: Sequence[KeptPage]) -> None:
    """Give its pages to a game that has just been opened, so that its last link has an anchor."""
    links, page = game._history.links(), _Page()
    unsure: list[History] = []
    for place, (link, given) in enumerate(zip_longest(links, kept)):
        given = given or KeptPage(lost=True)
        state = link.anchor.state if link.anchor else _waiting_checkpoint(link)
        page = link.page = _following(page, given.entries, given.lost)
        if state is not None:
            untold = _following(page, _untold(game, state, page), given.lost)
            entries, end = page.entries + untold.entries, _end(state, given.pending)
            page = link.page = evolve(untold, entries=entries, end=end)
        if given.lost and (place or not given.entries):
            unsure.append(link)
        if link.anchor and unsure:
            # A replay tells more than the events alone, if the rules allow one.
            if history.holds(game, links, place):
                for each in unsure:
                    each.page = None
            elif len(kept) < 2:  # a save of 0.2 has no pages, so those that still agree are made
                for each in unsure[:-1]:
                    each.page = None
                agreed = _page(game, link.earlier)
                rest = _following(agreed, _untold(game, link.anchor.state, agreed), lost=True)
                page = link.page = evolve(rest, end=page.end)
            unsure = []


def _waiting_checkpoint(link: History) -> State | None:
    """The checkpoint, if this is the first link and no step runs before its decision."""
    stack = link.checkpoint.stack
    waits = not stack or stack[-1].function in (waiting_turn, waiting_question)
    return link.checkpoint if link.earlier is None and waits else None


def _following(before: _Page, entries: Sequence[Entry], lost: bool) -> _Page:
    told = before.told + sum(entry.number is not None for entry in entries)
    return _Page(tuple(entries), told, _totals(before.totals, entries), lost=lost)
