"""Playing a save's actions again, to see whether today's rules give the same game."""

from meeplug import Event, Game, MeeplugError, run_phase
from meeplug._internal import History, history
from meeplug.saves import Replay

from ._log import sentence


def replayed(saved: Game) -> Replay:
    """Play a game's actions again, and compare the events."""
    state, checkpoint = saved._state, saved._history.checkpoint
    expected, actions, checked = state.all_events(), saved.history, 0
    start = checkpoint.copy()
    if start.stack[-1:] == [run_phase("setup")]:  # the map is a part of today's rules too
        start.lay_out(saved.rules._map.copy())
    game = saved._with(start, History(start.copy()))
    game._start()
    for done in range(len(actions) + 1):
        where = f"action {done}, '{actions[done - 1]}'" if done else "setup"
        if done:
            try:
                game.apply(actions[done - 1])
            except MeeplugError as error:
                return Replay(game, actions, done - 1, f"at {where}: {error}")
        events = game._state.all_events(checked)
        for number, event in enumerate(events, checked):
            if number >= len(expected) or event != expected[number]:
                then = _said(game, expected[number]) if number < len(expected) else "nothing more"
                now = "its details differ" if (said := _said(game, event)) == then else said
                problem = f"after {where}: the save has {then}, but now {now}"
                return Replay(game, actions, done, problem)
        checked += len(events)
    same = history.is_alike(game, state)
    return Replay(game, actions, len(actions), "" if same else "at the end: the positions differ")


def _said(game: Game, event: Event) -> str:
    facts = filter(None, (event.name, event.seat, event.area, event.what, str(event.amount or "")))
    return f'"{sentence(game.rules, event) or " ".join(facts)}"'
