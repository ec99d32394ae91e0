"""Saying why an action is refused, from the offers and patterns that list a turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._engine.actions import Action, ActionType, syntax_of
from .._engine.menus import Decision
from .._engine.prompts import waiting_turn
from .._engine.verbs import engine_of
from .._hooks.answers import Answer, Refusal
from .._model.errors import FAILURES
from .._model.names import titled
from .explain import answers_about, explained_price
from .naming import amount_of
from .parsing import IllegalActionError

if TYPE_CHECKING:
    from .._game import Game

_IMPOSSIBLE = "That is not possible in this position."


def why_not(game: Game, text: str, viewer: str | None) -> list[Refusal]:
    decision = game.decision
    if decision is None:
        sentence = "The game is over." if game.result else "Nobody is to act."
        return [Refusal(sentence, rule="Turn order")]
    if viewer not in (None, decision.seat):
        return [Refusal(f"{game.rules.title(decision.seat)} is to act.", rule="Turn order")]
    try:
        action = game.parse(text)
    except IllegalActionError as error:
        return list(error.refusals)
    if action in decision.actions:
        return []
    known = game if viewer is None else game.redeal(viewer, 0)
    waiting = engine_of(known).state.stack[-1]
    if waiting.function is not waiting_turn:
        return _once(_prompt_refusals(known, decision, action))
    refusals = _turn_refusals(known, decision.seat, waiting.args[1], action)
    return _once(refusals) or [Refusal(_IMPOSSIBLE, rule="Options")]


def _once(refusals: list[Refusal]) -> list[Refusal]:
    """Two copies of a card make one reason."""
    distinct: dict[tuple[str, str, str], Refusal] = {}
    for refusal in refusals:
        distinct.setdefault((refusal.rule, refusal.plugin, refusal.sentence), refusal)
    return list(distinct.values())


def _prompt_refusals(game: Game, decision: Decision, action: Action) -> list[Refusal]:
    options = ", ".join(decision.actions[:12]) + ", ..." * (len(decision.actions) > 12)
    prompt = Refusal(f"{decision.prompt} The options are: {options}.", rule="Question")
    verbs = {syntax_of(option.type).verb for option in decision.actions}
    worded_alike = syntax_of(action.type).verb in verbs
    reasons = _own_reasons(game, decision.seat, action) if worded_alike else []
    return [*reasons, _credited(prompt, _author(game, decision.actions[0].type))]


def _turn_refusals(game: Game, seat: str, menu: str, action: Action) -> list[Refusal]:
    kind = engine_of(game).rulebook.definitions.performers[action.type]
    own = _author(game, action.type)
    if kind.menu != menu:
        return [Refusal("That cannot be done at this point of the game.", by=own)]
    forbidding = answers_about(game, "forbid", seat, action)
    refusals = [_credited(answer.value, answer) for answer in forbidding if not answer.suppressed]
    if not any(action in syntax_of(action.type).rows[row] for row in kind.offers(game, seat)):
        reasons = _own_reasons(game, seat, action) or [_credited(Refusal(_IMPOSSIBLE), own)]
        return refusals + reasons
    if kind.pays:
        price, purse = explained_price(game, seat, action), game.count(seat, kind.pays)
        costs, who = amount_of(game.rules, price.value, kind.pays), game.rules.title(seat)
        sentence = f"It costs {costs}, and {who} has {purse}."
        refusals += price.refusals(sentence, lambda value: value <= purse, rule="Cost")
    return [_credited(refusal, own) for refusal in refusals]


def _author(game: Game, kind: type[ActionType]) -> Answer:
    """Who is credited with an action type's own refusals. The core's prompts are the game's."""
    plugins, plugin = game.rules.plugins, engine_of(game).rulebook.definitions.owners[kind]
    owner = plugins.get(plugin, plugins[game.rules.game])
    return Answer(None, titled(syntax_of(kind).verb), owner.id, owner.title, owner.id)


def _own_reasons(game: Game, seat: str, action: Action) -> list[Refusal]:
    definitions = engine_of(game).rulebook.definitions
    kind, own = definitions.performers[action.type], _author(game, action.type)
    try:
        given = kind.why_not(game, seat, action) or ()
        return [_credited(each, own) for each in ([given] if isinstance(given, Refusal) else given)]
    except FAILURES as error:
        definitions.blame_action(error, kind)


def _credited(refusal: Refusal, speaker: Answer) -> Refusal:
    if refusal.plugin:
        return refusal
    signed = Refusal(refusal.sentence, by=speaker)
    signed.rule = refusal.rule or speaker.rule
    return signed
