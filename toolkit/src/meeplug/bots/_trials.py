"""A game in which one action is tried. It lists the next decision only if that is looked at."""

from collections.abc import Hashable
from typing import Any

from meeplug import Decision, Game
from meeplug._internal import State, end_phase, loop

type Changes = dict[str, Hashable]


class TrialGame(Game):
    """A copy of a game.

    Attributes:
        origin: The game before the action, or None if this is that game.
        known: What `sum_over_areas` has worked out. All trials of one position share it.
    """

    __slots__ = ("_changes", "_made", "known", "origin")

    def __init__(self, parent: Game, known: dict[Any, Any]) -> None:
        observer = parent._dispatcher.observer
        super().__init__(parent.rules, parent._state.copy(), parent._history, observer)
        self._decision = parent.decision
        self._dispatcher.inherit(parent._dispatcher)
        self.known = known
        self.origin: Game | None = None
        self._made = self._history  # the point at which `_changes` is true
        self._changes: Changes | None = {}

    def after(self, decision: Decision, index: int, horizon: int) -> TrialGame:
        """Return the game after an action. The steps below the height `horizon` are dropped."""
        trial = TrialGame(self, self.known)
        trial._state.drop_steps_below(horizon)
        loop.decide(trial, decision, index)
        trial.origin, trial._decision, trial._made = self, None, trial._history
        trial._changes = _changes(self._state, trial._state)
        return trial

    @property
    def decision(self) -> Decision | None:
        self._decision = self._decision or loop.current_decision(self)
        return self._decision

    def changed_areas(self) -> Changes | None:
        """Return what each area that has changed now holds; None if the change may reach any."""
        return self._changes if self._made is self._history else None


def horizon_of(game: Game) -> int:
    """The height of the stack just above the end of the innermost phase that is a `horizon`."""
    for height in range(len(game._state.stack), 0, -1):
        pending = game._state.stack[height - 1]
        if pending.function is end_phase and game.rules.phases[pending.arguments["phase"]].horizon:
            return height
    return 0


def _changes(old: State, new: State) -> Changes | None:
    same = old.phase == new.phase and old.round == new.round and old.links is new.links
    if not same or old.cards[None] is not new.cards[None] or old.slots != new.slots:
        return None
    tokens = (
        () if old.tokens is new.tokens else sorted(new.tokens.items() - old.tokens.items(), key=str)
    )
    changes: Changes = {}
    for name, area in new.areas.items():
        figures, cards = new.figures[name], new.cards[name]
        counts = tuple([count for count in tokens if count[0][1] == name]) if tokens else ()
        if (
            counts
            or figures is not old.figures[name]
            or cards is not old.cards[name]
            or area is not old.areas[name]
        ):
            # With no ids, so that one figure placed there is as good as another.
            alike = tuple([(f.kind, f.owner, f.wounds, f.marks) for f in figures])
            played = tuple([(c.name, c.owner, c.memory) for c in cards])
            changes[name] = (name, area.marks, alike, played, counts)
    return changes
