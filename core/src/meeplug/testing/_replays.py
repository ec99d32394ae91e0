"""Playing a recorded game again, in each of the ways that must not change it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

from .._kernel import loop, specs
from .._kernel.chance import Random
from .._kernel.dispatch import HookCall, Live, Voice
from .._kernel.errors import IllegalActionError, PluginError, SaveError
from .._kernel.game import Game
from ..saves import dumps, loads
from ..saves._files import _opened
from ._moments import Moment, same
from ._playing import Record
from ._report import FaultError

_EVERY = 40  # decisions between two samples, beside the first of each sort
_ONWARD = 8  # decisions that are played from each opened save


def replayed(record: Record, game: Game, check: str, what: str) -> Iterator[Game]:
    """A new game at each decision, once it is known to match the record."""
    for number in range(len(record.moments)):
        if number:
            game.apply(record.actions[number - 1])
        _compare(record, number, game, check, what)
        yield game


def _compare(record: Record, number: int, game: Game, check: str, what: str) -> None:
    if difference := record.moments[number].difference(game):
        raise FaultError(check, f"{record.where(number)}: {what} differs in: {difference}")


def sampled(record: Record, games: Iterator[Game], thorough: bool) -> Iterator[Game]:
    """The decisions for the slow checks: each new sort of question, and a few others."""
    sorts = set()
    for game in games:
        sort = tuple(pending._type for pending in game._state.stack[-2:]), _first_follower(game)
        if thorough or sort not in sorts or (game.decisions + record.seed) % _EVERY == 0:
            sorts.add(sort)
            yield game


def _first_follower(game: Game) -> Any:
    top = game._state.stack[-1:]
    if top and top[0].name == "waiting_question":
        return tuple(then._type for then in top[0].arguments["options"][0][1][:1])
    return None


def check_tracing(record: Record, listener: Callable[[HookCall], None]) -> None:
    """Traced hooks go through pluggy, and others through a loop of our own."""
    for _ in replayed(record, record.new_game(trace=listener), "tracing", "the traced game"):
        pass


def check_copies(record: Record) -> None:
    """Play on from a new copy at every decision, with nothing cached, and leave the old one be."""
    game = record.new_game()
    for number, action in enumerate(record.actions):
        original, game = game, game.copy()
        game._live = {}
        game.apply(action)
        _compare(record, number, original, "copy", "once its copy has played on, the original")
        _compare(record, number + 1, game, "copy", "a copy")


def check_save(record: Record, game: Game) -> None:
    plugins = [plugin.path or plugin.root for plugin in record.rules._recipe.plugins]
    text = dumps(game)
    try:
        if game.decision is None:  # `loads` replays the whole history, so once is enough
            opened = loads(text, plugins=plugins)
            if opened.history != game.history:
                raise SaveError("its history does not lead to its position")
        else:
            opened = _opened(text, "the save", plugins)[0]
        _compare(record, game.decisions, opened, "save", "a saved and reopened game")
        for action in record.actions[game.decisions :][:_ONWARD]:
            opened.apply(action)
        _compare(record, opened.decisions, opened, "save", "a game that goes on from a save")
    except (SaveError, IllegalActionError) as error:
        raise FaultError("save", f"{record.where(game.decisions)}: {error}") from error


class _Guarded(Game):
    """A game that notices when an answer to a hook changes it."""

    __slots__ = ()

    def _gather(self, hook: str) -> Live:
        live = self._live[hook] = tuple(
            (functools.partial(_guarded, function, hook, voice), voice, source)
            for function, voice, source in super()._gather(hook)
        )
        return live


def _guarded(function: Callable[..., Any], hook: str, voice: Voice, game: Game, *args: Any) -> Any:
    before = game._state.copy()
    answer = function(game, *args)
    if hasattr(answer, "__next__"):
        answer = list(answer)
    if not same(before, game._state):
        raise FaultError(
            "purity",
            f"'{voice.plugin}' changes the game, or draws from its generator, as it answers "
            f"{hook} ({voice.rule}); a hook may only answer, so return a step that does it",
            voice.plugin,
        )
    return answer


def check_hooks_change_nothing(record: Record) -> None:
    game = _Guarded(record.rules, record.new_game()._checkpoint[0].copy())
    try:
        game._decision = loop.advance(game)
        for _ in sampled(record, replayed(record, game, "purity", "the game"), False):
            game.view()
    except PluginError as error:
        if isinstance(error.__cause__, FaultError):
            raise error.__cause__ from None
        raise


def check_reading_changes_nothing(record: Record, game: Game) -> None:
    moment, decision = Moment(game), game.decision
    readings: dict[str, Callable[[], object]] = {
        "evaluate": lambda: [specs.evaluate(game, seat) for seat in game.seats],
        "a view": lambda: [game.view(seat) for seat in game.seats],
    }
    if decision is not None:
        chance = Random.derived("refusals", record.seed, game.decisions)
        tried = [chance.choice(record.rules.all_actions) for _ in range(3)]
        readings |= {
            "listing the actions": lambda: loop.decision_at(game),
            "a hint": lambda: game.hint(chance.choice(decision.actions)),
            "why_not": lambda: [game.why_not(action) for action in tried],
        }
    for name, read in readings.items():
        read()
        if difference := moment.difference(game):
            problem = f"{name} changes the game, in: {difference}; only steps may do that"
            raise FaultError("purity", f"{record.where(game.decisions)}: {problem}")
    record.asked.update(game._live)
