"""Playing a recorded game again, in each of the ways that must not change it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from meeplug import Game, HookCall, IllegalActionError, PluginError, Random, SaveError, dumps, loads
from meeplug._internal import Active, Arguments, Observer, RawAnswer, Spec, loop, question_in
from meeplug.hooks import evaluate

from ._playing import Declared, Record
from ._report import FaultError
from ._snapshots import Snapshot, same

_EVERY = 40  # decisions between two samples, beside the first of each sort
_ONWARD = 8  # decisions that are played from each opened save


def replayed(record: Record, game: Game, check: str, what: str) -> Iterator[Game]:
    """A new game at each decision, once it is known to match the record."""
    for number in range(len(record.actions) + 1):
        if number:
            game.apply(record.actions[number - 1])
        _compare(record, number, game, check, what)
        yield game


def _compare(record: Record, number: int, game: Game, check: str, what: str) -> None:
    if record.examined and (difference := record.snapshots[number].difference(game)):
        raise FaultError(check, f"{record.where(number)}: {what} differs in: {difference}")


def sampled(record: Record, games: Iterator[Game], thorough: bool) -> Iterator[Game]:
    """The decisions for the slow checks: each new sort of prompt, and a few others."""
    sorts = set()
    for game in games:
        sort = (
            tuple(pending.function for pending in game._state.stack[-2:]),
            _first_follower(game),
            game.decision and game.decision.menu,
        )
        if thorough or sort not in sorts or (game.decisions + record.seed) % _EVERY == 0:
            sorts.add(sort)
            yield game


def _first_follower(game: Game) -> Any:
    if game._state.stack and (question := question_in(game._state.stack[-1])):
        _, steps = question.options[0]
        return tuple(then.function for then in steps[:1])
    return None


def check_tracing(record: Record, listener: Callable[[HookCall], None]) -> None:
    """Traced hooks go through pluggy, and others through a loop of our own."""
    game = record.new_game(trace=listener)
    for _ in replayed(record, game, "tracing", "the traced game"):
        pass


def check_copies(record: Record) -> None:
    """Play on from a new copy at every decision, with nothing cached, and leave the old one be."""
    game = record.new_game()
    for number, action in enumerate(record.actions):
        original, game = game, game.copy()
        game.trace(None)  # which empties the caches
        game.apply(action)
        _compare(record, number, original, "copy", "once its copy has played on, the original")
        _compare(record, number + 1, game, "copy", "a copy")


def check_save(record: Record, game: Game) -> None:
    plugins = record.rules._selection.plugins
    text = dumps(game)
    try:
        again = loads(text, plugins=plugins)
        if game.decision is None and again.earliest:  # that replays it all, so once is enough
            raise SaveError("its history does not lead to its position")
        _compare(record, game.decisions, again, "save", "a saved and reopened game")
        for action in record.actions[game.decisions :][:_ONWARD]:
            again.apply(action)
        _compare(record, again.decisions, again, "save", "a game that goes on from a save")
    except (SaveError, IllegalActionError) as error:
        raise FaultError("save", f"{record.where(game.decisions)}: {error}") from error


class _Guard(Observer):
    """Notices when an answer to a hook changes the game."""

    def call(self, spec: Spec, active: Sequence[Active], args: Arguments) -> list[RawAnswer]:
        state, answers = args[0]._state, []
        for one in active:
            before, provider = state.copy(), one[1]
            answers += super().call(spec, (one,), args)
            if not same(before, state):
                raise FaultError(
                    "purity",
                    f"'{provider.plugin}' changes the game, or draws from its generator, as it "
                    f"answers {spec.name} ({provider.rule}); a hook may only answer, so return a "
                    "step that does it",
                    provider.plugin,
                )
        return answers


def check_hooks_change_nothing(record: Record) -> None:
    start = record.new_game()._history
    game = Game(record.rules, start.checkpoint.copy(), start, _Guard())
    try:
        game._start()
        for _ in sampled(record, replayed(record, game, "purity", "the game"), False):
            game.view()
    except PluginError as error:
        if isinstance(error.__cause__, FaultError):
            raise error.__cause__ from None
        raise


def check_reading_changes_nothing(record: Record, game: Game, declared: Declared) -> None:
    snapshot, decision = Snapshot(game), game.decision
    readings: dict[str, Callable[[], object]] = {
        "evaluate": lambda: [evaluate(game, seat) for seat in game.seats],
        "a view": lambda: [game.view(seat) for seat in game.seats],
    }
    if decision is not None:
        chance = Random.derived("refusals", record.seed, game.decisions)
        tried = [declared.any_action(chance) for _ in range(3)]
        readings |= {
            "listing the actions": lambda: loop.current_decision(game),
            "a hint": lambda: game.hint(chance.choice(decision.actions)),
            "why_not": lambda: [game.why_not(action) for action in tried],
        }
    for name, read in readings.items():
        read()
        if difference := snapshot.difference(game):
            problem = f"{name} changes the game, in: {difference}; only steps may do that"
            raise FaultError("purity", f"{record.where(game.decisions)}: {problem}")
    record.asked.update(game._dispatcher.active)
