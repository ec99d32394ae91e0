"""`Engine`: what a running game keeps, and the few operations from which every verb is made.

`Game` inherits all of this, by way of the classes that hold the verbs. A name that begins with an
underscore is for meeplug's own modules, and never for a plugin.
"""

import copy
from collections.abc import Container, Sequence
from math import inf
from typing import TYPE_CHECKING, Any

import attrs

from .. import hookspecs
from .._hooks.answers import Provider, RawAnswer
from .._hooks.board import Board
from .._hooks.dispatch import Dispatcher, Observer
from .._model.errors import MeeplugError, unknown_id
from .._model.pieces import Card, Event, Figure, Source
from .._model.state import Chain, Link, State
from .._model.steps import Step
from .chains import Reaction, in_chosen_order, passed_on
from .history import History
from .interruptions import windows
from .menus import Decision

if TYPE_CHECKING:
    from .._rules import Rules


_CHAIN_LENGTH = 100  # the latest links are enough to show a loop


class Engine(Board):
    """A game's state, its history, and what the running step has set in motion."""

    __slots__ = (
        *("_before_draw", "_chain_ends", "_decision", "_departed", "_history", "_is_proceeding"),
        *("_is_quiet", "_is_running", "_is_trying_loop", "_looping", "_reactions"),
        "_sealed_above",
    )

    def __init__(
        self, rules: Rules, state: State, history: History, observer: Observer | None = None
    ) -> None:
        self.rules, self._content = rules, rules._content
        self._state, self._moments = state, rules._menus.moments
        self._history = history
        self._decision: Decision | None = None
        self._dispatcher = Dispatcher(rules._hooks, state, observer)
        self._reactions: list[Reaction] = []  # the steps to run after the current one
        self._is_running = False  # the verbs work only in a step or an edit
        self._is_quiet = False  # in an edit, nothing is announced or intercepted
        self._is_proceeding = False  # in `proceed`
        self._departed: Sequence[Figure] = ()  # in `remove_together`, these hear of each other
        self._before_draw: dict[type, Any] | None = None  # see `_note_draw`
        self._sealed_above = inf  # the steps above this height of the stack are sealed answers'
        # For `chains.py`: the rules that have been cut, whether the rest are known to stop by
        # themselves, and whether this game is the copy on which that is tried.
        self._looping: tuple[Link, ...] = ()
        self._chain_ends = self._is_trying_loop = False

    def _check_verb(
        self, seat: str | None = None, area: str | None = None, other_seat: str | None = None
    ) -> None:
        """Refuse an unknown id, or a verb outside a step, which the history would not hold."""
        if not self._is_running:
            raise MeeplugError(
                "only a step may change the game or use its generator; "
                "from outside, do that within `with game.editing():`"
            )
        if seat is not None and seat not in self._state.seats:
            self._check_seat(seat)
        if other_seat is not None:
            self._check_seat(other_seat)
        if area not in self._state.cards:  # whose keys are None and each area
            raise unknown_id("area", area, self._state.areas)

    def _is_intercepted(self, event: Event) -> bool:
        """Offer a change whose amount is fixed, and tell whether a rule has stopped it."""
        return "intercept" not in self._dispatcher.silent and self._offer(event) is None

    def _offer(self, event: Event, amounts: tuple[float, float] | None = None) -> Event | None:
        """Give each rule that answers `intercept` its chance at a change, and queue their steps.

        Args:
            event: The change.
            amounts: The least and the most that its amount could be, if the verb can vary that.

        Returns:
            What is left for the verb to do, or None if a rule has stopped it.
        """
        if "intercept" in self._dispatcher.silent or self._is_quiet:
            return event
        chain = self._state.chain
        if self._is_proceeding and not (chain and chain[-1].hook == "intercept"):
            return event  # it was put off until later, and we cannot tell who has had a chance
        while chance := self._next_chance(event, chain):
            steps, chain = chance
            # Steps that begin by passing it on need not wait, so the verb can say what it has done.
            left = passed_on(steps[0], event, amounts) if steps else None
            self._reactions += [Reaction(step, chain) for step in (steps[1:] if left else steps)]
            if left is None or (amounts and not left.amount):
                return None
            event = left
        return event

    def _next_chance(self, event: Event, chain: Chain) -> tuple[tuple[Step, ...], Chain] | None:
        """Return the steps of the last rule to answer that is not in the chain, and their chain."""
        for answer in reversed(self._dispatcher.answers("intercept", (self, event))):
            instead, provider, source = answer
            if (link := _link("intercept", provider, source)) not in chain:
                if self._dispatcher.observer is not None:
                    self._dispatcher.observer.on_intercept(self, event, answer)
                return instead.steps, (*chain, link)
        return None

    def _announce(self, event: Event) -> None:
        """Record an event, ask its hook, and queue the steps that answer it."""
        if self._is_quiet:
            return
        is_text = isinstance(event.what, str) and isinstance(event.cause, str)
        if not is_text or type(event.amount) is float:  # a save would give it back altered
            raise TypeError(f"in {event.name}, `what` and `cause` are text, and `amount` is whole")
        dispatcher, name = self._dispatcher, event.name
        kept = event if event.actor is None else event.without_actor()
        self._state.events.append(kept)
        if (self._departed or name in dispatcher.table.leaving) and (gone := self._gone(event)):
            others = [figure for figure in self._departed if figure.id != gone.id]
            self._queue(name, dispatcher.answers_with(gone, others, name, (self, event)))
        elif name not in dispatcher.silent and (answers := dispatcher.answers(name, (self, event))):
            self._queue(name, answers)
        if self._moments:
            self._queue_windows(kept)
        if dispatcher.observer is not None:
            dispatcher.observer.on_event(self, kept)

    def _queue_windows(self, event: Event) -> None:
        """The seats may interrupt once the rules have answered an event."""
        link = Link(event.name, self.rules.game, "", "Interruptions", "")
        for moment in (event.name, event.what) if event.name == "phase_started" else (event.name,):
            if moment in self._moments:
                self._reactions.append(Reaction(windows(moment, event), (*self._chain(), link)))

    def _queue(self, hook: str, answers: Sequence[RawAnswer]) -> None:
        chain, start = self._chain(), len(self._reactions)
        for step, provider, source in answers:
            self._reactions.append(Reaction(step, (*chain, _link(hook, provider, source))))
        if len(answers) > 1 and self.answered(hookspecs.orders_triggers):
            owners = [source.owner if source else None for _, _, source in answers]
            self._reactions[start:] = in_chosen_order(self, self._reactions[start:], owners)

    def _chain(self) -> Chain:
        """Return the chain that leads to the answers to an event."""
        chain = self._state.chain[-_CHAIN_LENGTH:]
        while chain and chain[-1].hook == "intercept":  # they get a new chance at what it sets off
            chain = chain[:-1]
        return chain

    def _gone(self, event: Event) -> Source | None:
        """Return the figure or card that an event is about, if it is no longer in play."""
        if event.figure is not None:
            return None if self.figure(event.figure) else event.figure
        return None if event.card is None or self.card(event.card) else event.card

    # What a step writes into its plugin's state after a roll may be a secret, which a re-deal
    # must know of. So may what the steps of a sealed answer write. A state with a `redeal` method
    # looks after its own secrets.

    def _note_draw(self, plugins: Container[str] | None = None) -> None:
        """Keep the states of these plugins, or of all, as they are now, unless they are kept."""
        kept = self._before_draw = self._before_draw or {}
        for kind, plugin in self.rules._definitions.slots.items():
            if not (kind in kept or hasattr(kind, "redeal")) and (not plugins or plugin in plugins):
                kept[kind] = copy.deepcopy(self._state.slots[kind])

    def _note_drawn_fields(self) -> None:
        """At the end of a step, add to `State.drawn` each field that has changed since its draw."""
        for kind, old in (self._before_draw or {}).items():
            for name in attrs.fields_dict(kind):
                if getattr(old, name) != getattr(self._state.slots[kind], name):
                    self._state.drawn |= {(self.rules._definitions.slots[kind], name)}
        if len(self._state.stack) <= self._sealed_above:
            self._before_draw, self._sealed_above = None, inf

    # Pieces come and go only through these, as their effects come and go with them.

    def _add_figure(self, figure: Figure) -> None:
        state = self._state
        state.figures[figure.area] += (figure,)
        state.all_figures = None
        state.in_use[figure.kind] = state.in_use.get(figure.kind, 0) + 1
        self._dispatcher.forget(figure.kind)

    def _remove_figure(self, figure: Figure) -> None:
        state = self._state
        there = state.figures[figure.area]
        state.figures[figure.area] = tuple([other for other in there if other is not figure])
        state.all_figures = None
        state.in_use[figure.kind] -= 1
        self._dispatcher.forget(figure.kind)

    def _replace_figure(self, old: Figure, new: Figure) -> Figure:
        """Change a figure where it stands. One that changes area is removed and added instead."""
        state = self._state
        state.figures[old.area] = tuple([new if f is old else f for f in state.figures[old.area]])
        state.all_figures = None
        self._dispatcher.forget(old.kind)
        return new

    def _add_tokens(self, kind: str, area: str | None, owner: str | None, amount: int) -> None:
        self._state.add_tokens(kind, area, owner, amount)
        if kind in self._dispatcher.table.hooks_of:
            self._dispatcher.forget(kind)

    def _add_card(self, card: Card) -> None:
        there = (*self._state.cards[card.area], card)
        if len(there) > 1 and there[-2].slot > card.slot:
            there = tuple(sorted(there, key=lambda other: other.slot))
        self._state.cards[card.area] = there
        self._dispatcher.forget(card.name)

    def _remove_card(self, card: Card) -> None:
        cards = self._state.cards
        cards[card.area] = tuple([other for other in cards[card.area] if other is not card])
        self._dispatcher.forget(card.name)

    def _replace_card(self, old: Card, new: Card) -> Card:
        self._remove_card(old)
        self._add_card(new)
        return new


def _link(hook: str, provider: Provider, source: Source | None) -> Link:
    return Link(hook, provider.plugin, provider.id, provider.rule, source.id if source else "")
