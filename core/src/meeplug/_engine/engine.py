"""All that one game keeps, and the few changes from which every verb is made."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from .._hooks.board import Board
from .._hooks.dispatch import Dispatcher, HookTable
from .._model.content import Tables
from .._model.pieces import Card, Event, Figure, Source
from .._model.state import State
from .._model.steps import Step
from ..hookspecs import intercept
from .definitions import Definitions
from .draws import BeforeDraw
from .history import History, Prelude
from .menus import Decision, Menus


@frozen(eq=False)
class Rulebook:
    """A selection, in the form that the engine runs. Its games all share it."""

    definitions: Definitions
    content: Tables
    editors: Mapping[tuple[str, str], str]  # by kind and id, who changed another's entry last
    hooks: HookTable
    menus: Menus
    schedule: Mapping[str, tuple[str, ...]]  # the parts of each phase; a round's are under ""


class Engine:
    """What lies behind a `Game`. Hooks are handed the game, so those methods take it."""

    __slots__ = (
        *("before_draw", "decision", "departed", "dispatcher", "history", "quiet"),
        *("reactions", "rulebook", "running", "state", "unopposed"),
    )
    lists = True  # whether it lists a decision as soon as it comes to one
    records = False  # whether it is to `meet` each step, as the one that makes the log is

    def __init__(
        self,
        rulebook: Rulebook,
        state: State,
        history: History,
        decision: Decision | None = None,
        like: Dispatcher | None = None,
    ) -> None:
        self.rulebook = rulebook
        self.state = state
        self.history = history
        self.decision = decision
        self.dispatcher = Dispatcher(rulebook.hooks, state) if like is None else like.twin(state)
        self.reactions: list[Step] = []  # to run after the current step
        self.running = False  # the verbs work only in a step or an edit
        self.quiet = False  # in an edit, nothing is announced or intercepted
        self.unopposed = False  # in `proceed`, nothing is intercepted
        self.departed: Sequence[Figure] = ()  # in `remove_together`, they still hear of each other
        self.before_draw: BeforeDraw | None = None  # if the running step has drawn on chance

    def copy(self) -> Engine:
        twin = Engine(
            self.rulebook, self.state.copy(), self.history, self.decision, self.dispatcher
        )
        twin.dispatcher.active = self.dispatcher.active.copy()
        return twin

    def restart_history(self, start: State | None = None, *viewers: str | None) -> None:
        """Make a checkpoint. One that nothing was played from or up to is not worth keeping."""
        before: History | None = self.history
        while before and (idle := before.prelude) and not idle.start:
            before, viewers = idle.before, tuple(dict.fromkeys(viewers + idle.viewers))
        self.history = History(self.state.copy(), prelude=Prelude(before, start, viewers))

    def forget_history(self) -> None:
        self.history = History(self.state.copy())

    def meet(self, game: Any, step: Step) -> None:
        """This step has been taken off the stack, and is about to run or to wait."""

    def emit(self, game: Board, event: Event) -> None:
        """Record an event, and queue the steps that answer it."""
        if self.quiet:
            return
        self.state.events.append(event)
        dispatcher, name = self.dispatcher, event.name
        if (self.departed or name in dispatcher.table.leaving) and (gone := _gone(game, event)):
            others = [figure for figure in self.departed if figure.id != gone.id]
            answers = dispatcher.collect_with(gone, others, name, game, event)
        elif dispatcher.active.get(name, True) or name in dispatcher.routed:
            answers = dispatcher.collect_answers(name, game, event)
        else:
            return
        for answer in answers:
            self.reactions.append(answer[0])

    def intercepts(self, game: Board, event: Event) -> bool:
        """Whether a rule stops a change. Its substitute steps are queued."""
        if not self.dispatcher.active.get("intercept", True) or self.quiet or self.unopposed:
            return False
        instead = intercept(game, event)
        if instead is not None:
            self.reactions += instead.steps
        return instead is not None

    # Figures and cards come and go only through these, as their effects come and go with them.

    def add_figure(self, figure: Figure) -> None:
        state = self.state
        state.figures[figure.area] += (figure,)
        state.all_figures = None
        state.in_use[figure.kind] = state.in_use.get(figure.kind, 0) + 1
        self.dispatcher.forget(figure.kind)

    def remove_figure(self, figure: Figure) -> None:
        state = self.state
        there, state.all_figures = state.figures[figure.area], None
        rest = [f for f in there if f is not figure] if len(there) > 1 else ()
        state.figures[figure.area] = tuple(rest)
        state.in_use[figure.kind] -= 1
        self.dispatcher.forget(figure.kind)

    def swap_figure(self, old: Figure, new: Figure) -> Figure:
        figures, self.state.all_figures = self.state.figures, None
        figures[old.area] = tuple([new if f is old else f for f in figures[old.area]])
        self.dispatcher.forget(old.kind)
        return new

    def add_card(self, card: Card) -> None:
        cards = self.state.cards
        there = (*cards[card.area], card)
        in_order = len(there) == 1 or there[-2].slot <= card.slot
        cards[card.area] = there if in_order else tuple(sorted(there, key=lambda c: c.slot))
        self.dispatcher.forget(card.name)

    def remove_card(self, card: Card) -> None:
        cards = self.state.cards
        cards[card.area] = tuple([other for other in cards[card.area] if other is not card])
        self.dispatcher.forget(card.name)

    def swap_card(self, old: Card, new: Card) -> Card:
        self.remove_card(old)
        self.add_card(new)
        return new


def _gone(game: Board, event: Event) -> Source | None:
    """The figure or card that an event is about, if it is no longer in play."""
    if event.figure is not None:
        return None if game.figure(event.figure) else event.figure
    return None if event.card is None or game.card(event.card) else event.card
