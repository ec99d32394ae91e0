"""An engine for trying one action, which lists the next decision only if that is looked at."""

from __future__ import annotations

import weakref
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, TypeAlias

from meeplug import Decision
from meeplug._internal import Engine, History, State, end_phase, engine_of, loop

if TYPE_CHECKING:
    from meeplug import Game

Changes: TypeAlias = dict[str, Hashable]


class Trial(Engine):
    """`known` is shared by the trials of one position, the `origin`, for what they work out."""

    __slots__ = ("_changes", "_decision", "_game", "_made", "_origin", "known")
    lists = False
    _decision: Decision | None

    def __init__(self, parent: Engine, known: dict[Any, Any]) -> None:
        state, dispatcher = parent.state.copy(), parent.dispatcher
        super().__init__(parent.rulebook, state, parent.history, parent.decision, dispatcher)
        self.dispatcher.active = dispatcher.active.copy()
        self.known = known
        self._made: History | None = None
        self._origin: Game | None = None
        self._changes: Changes | None = {}

    def start(self, like: Game) -> Game:
        """The game that this engine runs, before any action."""
        game = type(like)(like.rules, self)
        self._game, self._made = weakref.ref(game), self.history
        return game

    def take(self, origin: Game, index: int, horizon: int) -> Game:
        """The game after an action. The steps below the height `horizon` are dropped."""
        game, decision = self.start(origin), self.decision
        assert decision is not None
        self._made, self._origin = None, origin
        del self.state.stack[:horizon]
        loop.decide(game, self, decision, index)
        self._made, self._changes = self.history, _changes(engine_of(origin).state, self.state)
        return game

    @property
    def origin(self) -> Game | None:
        return self._origin or self._game()

    @property
    def decision(self) -> Decision | None:
        if self._decision is None and (game := self._game()) is not None:
            self._decision = loop.decision_at(game, self)
        return self._decision

    @decision.setter
    def decision(self, decision: Decision | None) -> None:
        self._decision = decision

    def changes(self) -> Changes | None:
        """What each area that has changed now holds; None if the change may reach any area."""
        return self._changes if self._made is self.history else None


def horizon_of(game: Game, state: State) -> int:
    """The height of the stack just above the end of the innermost phase that is a `horizon`."""
    for height in range(len(state.stack), 0, -1):
        pending = state.stack[height - 1]
        if pending.function is end_phase and game.rules.phases[pending.args[0]].horizon:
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
