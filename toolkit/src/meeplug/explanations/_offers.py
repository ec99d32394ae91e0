"""What a player is told of a decision: who asks, and each action's price and consequences."""

from meeplug import Action, Cause, Figure, Game, Offer, Prompt
from meeplug._internal import amount_of, question_in

from ._naming import action_title
from ._record import prompt_cause


def offer(game: Game, action: Action) -> Offer:
    decision, title = game.decision, action_title(game.rules, action)
    if decision is None or action not in decision.actions:
        return Offer(title)
    kind, price = game.rules._definitions.performer(action.type), ""
    with game.rules._definitions.blaming_action(kind):
        notes = [kind.hint(game, decision.seat, action)]
        warnings = tuple(kind.warnings(game, decision.seat, action))
    if question := question_in(game._state.stack[-1]):
        _, steps = question.options[decision.actions.index(action)]
        figures = [a for step in steps for a in step.args if isinstance(a, Figure)]
        for figure in [f for f in figures if f.kind in action.fields.values()][:1]:
            notes += [f"{figure.wounds} wounded" if figure.wounds else "", *figure.marks]
    elif kind.pays:
        amount = game.rules._menus.price(game, decision, action)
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
