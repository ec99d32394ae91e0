"""What a player is told of a decision: who asks, and each action's price and consequences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from .._engine.actions import Action
from .._engine.verbs import engine_of
from .._model.errors import FAILURES
from .._model.pieces import Figure
from .._model.steps import Step
from .causes import Cause
from .naming import action_title, amount_of
from .record import prompt_cause

if TYPE_CHECKING:
    from .._game import Game


@frozen
class Offer:
    """An action for a person: its `title`, and if it is legal its `price`, `notes` and `warnings`.

    The price is in words, such as "2 PP", and is empty if there is none.
    """

    title: str
    price: str = ""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def hint(self) -> str:
        """All but the title, in one line."""
        return ", ".join(filter(None, [*self.notes, *self.warnings, self.price]))


@frozen
class Prompt:
    """A decision's prompt for a person: its `text` names its `cause`. A turn has no cause."""

    text: str
    cause: Cause | None = None


def offer(game: Game, action: Action) -> Offer:
    decision, title = game.decision, action_title(game.rules, action)
    if decision is None or action not in decision.actions:
        return Offer(title)
    engine = engine_of(game)
    kind, price = engine.rulebook.definitions.performers[action.type], ""
    try:
        notes = [kind.hint(game, decision.seat, action)]
        warnings = tuple(kind.warnings(game, decision.seat, action))
    except FAILURES as error:
        engine.rulebook.definitions.blame_action(error, kind)
    if not decision.menu:
        steps: tuple[Step, ...] = engine.state.stack[-1].args[2][decision.actions.index(action)][1]
        figures = [a for step in steps for a in step.args if isinstance(a, Figure)]
        for figure in [f for f in figures if f.kind in action.fields.values()][:1]:
            notes += [f"{figure.wounds} wounded" * bool(figure.wounds), *figure.marks]
    elif kind.pays:
        amount = engine.rulebook.menus.price(game, decision, action)
        price = amount_of(game.rules, amount, kind.pays)
    return Offer(title, price, tuple(filter(None, notes)), warnings)


def prompt(game: Game) -> Prompt | None:
    if (decision := game.decision) is None:
        return None
    if decision.menu:
        return Prompt(decision.prompt)
    cause = prompt_cause(game)
    if cause.plugin == game.rules.game and not cause.source:
        outer = game.rules.phases.get(game.phase.partition(".")[0])
        cause = Cause(outer.title if outer else "", cause.plugin)
    text = decision.prompt.removeprefix(f"{game.rules.title(decision.seat)}: ")
    said = (cause.piece or cause.rule).casefold() in text.casefold()
    return Prompt(text if said else f"{cause}: {text}", cause if cause.rule else None)
