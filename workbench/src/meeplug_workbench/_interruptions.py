"""Interruptions for people, who are not asked at every window.

A person's window is passed for them, unless they hold its moment. If they wish to interrupt after
all, the game goes back to that window, which it may for as long as nothing has happened since.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import meeplug
from meeplug import Game

from ._bots import MOST_DECISIONS, endless

PASS = "do not interrupt"
_HOLDS = "holds"  # among a game's extras
_UNEVENTFUL = {"round_started", "phase_started", "phase_ended", "turn_started", "choice_forced"}


def held(game: Game, seat: str) -> list[str]:
    """The moments at which a person is asked."""
    return [
        each for each in game.extras.get(_HOLDS, {}).get(seat, []) if each in game.rules.moments
    ]


def hold(game: Game, seat: str, moments: Iterable[str]) -> None:
    """Have a person asked at these moments alone. It is whatever they hold, so it tells nothing."""
    moments = list(dict.fromkeys(moments))
    for moment in moments:
        if moment not in game.rules.moments:
            raise meeplug.QuestionError(meeplug.unknown("moment", moment, game.rules.moments))
    game.extras[_HOLDS] = game.extras.get(_HOLDS, {}) | {seat: moments}


def pass_for(game: Game, people: Collection[str]) -> None:
    """Pass windows until one is a bot's or is held, or another decision is due."""
    for _ in range(MOST_DECISIONS):
        if not (decision := game.decision) or not decision.moment or decision.seat not in people:
            return
        if decision.moment in held(game, decision.seat):
            return
        game.apply(PASS)
    raise endless(game)


def last_action(game: Game) -> int:
    """How long the history was before the windows that have just been passed."""
    history = game.history
    return next((n for n in range(len(history), 0, -1) if history[n - 1] != PASS), 0)


def past_decisions(game: Game, first: int) -> Iterator[tuple[int, meeplug.Decision, int]]:
    """Each from the place `first` on, with its place and round, but for windows not held."""
    earlier = game.at(first)
    for place, action in enumerate(game.history[first:], first):
        decision = earlier.decision
        if decision and (action != PASS or decision.moment in held(game, decision.seat)):
            yield place, decision, earlier.round
        earlier.apply(action)


def open_windows(game: Game, seat: str) -> dict[meeplug.Action, Game]:
    """Each interruption that a seat could still make, with the game at its last window for it."""
    found: dict[meeplug.Action, Game] = {}
    if not game.rules.moments or game.result is not None:
        return found
    earlier, now = game.at(max(last_action(game), game.earliest)), _all_that_happened(game)
    while earlier.decision is not None and earlier.decisions < game.decisions:
        if earlier.decision.seat == seat and _all_that_happened(earlier) == now:
            found |= dict.fromkeys(earlier.decision.actions[1:], earlier.copy())
        earlier.apply(PASS)
    return found


def _all_that_happened(game: Game) -> Any:
    """Rolls, and cards that change piles, may have no event."""
    events = [event for event in game.events(whole_game=True) if event.name not in _UNEVENTFUL]
    piles = [
        game.pile(name, seat)
        for name, pile in game.content(meeplug.PileKind).items()
        for seat in ((None,) if pile.shared else game.seats)
    ]
    return events, piles, luck(game)


def luck(game: Game) -> int:
    """A number that moves on with each roll or shuffle."""
    with (copy := game.copy()).editing():
        return copy.random.state


def interrupt(game: Game, seat: str, text: str, since: int) -> Game:
    """Make an interruption that the seat chose when `last_action` was `since`.

    Returns the game at the window that it went back to. Raises `IllegalActionError` if it is too
    late or is not offered, and the game is then unchanged.
    """
    # Only the seat's own windows read the text. The game as it is may await a rival's secret.
    is_timely = since == last_action(game)
    for action, window in open_windows(game, seat).items() if is_timely else ():
        if window.why_not(text) or window.parse(text) != action:
            continue
        window.copy().apply(action)  # so that a failure comes before anything is undone
        game.undo(game.decisions - window.decisions)
        game.apply(action)
        return window
    problem = "That is no interruption that you can make now."
    if not is_timely and game.earliest <= since <= len(game.history):
        told = {line.index for line in game.at(since).log()}
        news = [line.text for line in game.log() if line.index not in told and not line.heading]
        problem = f"It is too late. Since then: {' '.join(news[:10]) or 'a seat has acted.'}"
    raise meeplug.IllegalActionError(problem, [meeplug.Refusal(problem, rule="Interruptions")])
