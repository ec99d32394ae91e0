"""The game's words for card text, and the rules that the kit's effects obey here."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from meeplug import Board, Effect, Figure, Rules, kit
from meeplug.kit import Phrase

from .. import hooks
from ..content import CORRUPTION
from ..queries.powers import by_threat
from ..world import KILLED, RUINED


def _has(number: str, noun: str) -> Phrase:
    return Phrase(number, "{who} <have> {n}", noun)


_NUMBERS = [
    *(_has(name, name) for name in ("attack", "defence", "domination", "magic")),
    _has("resistance", "Resistance"),
    _has("conquest-value", "Conquest value"),
    _has("battles", "battle|battles"),
    _has("card-slots", "card slot|card slots"),
    _has("threat", "Threat"),
    Phrase("threat-tiebreak", "{who} <count> {n} in a tie of Threat"),
    *(
        Phrase(name, "{who} <roll> {n}", "battle die|battle dice")
        for name in ("figure-dice", "battle-dice")
    ),
    Phrase("early-dice", "{who} <roll> {n}", "early die|early dice"),
    *(Phrase(name, "{who} <need> {n} to hit") for name in ("hit-roll", "figure-hit-roll")),
    Phrase("hits", "{who} <score> {n} with each roll", "hit|hits"),
    Phrase("domination-worth", "{who} <be> worth {n}", "domination"),
    Phrase("figure-corruption", "{who} <place> {n}", "corruption"),
    Phrase("corruption-to-place", "{who} <place> {n} {where} in the corruption step", "corruption"),
    Phrase(
        "corruption-contribution", "{who} <count> {n} {where} as a ruin is scored", "corruption"
    ),
    Phrase("ruin-total", "{who} <count> {n} toward its ruin", "corruption"),
    Phrase("ruin-threshold", "{who} <need> {n} to be ruined", "corruption"),
    Phrase("ruiner-vp", "{who} <gain> {n} as a ruiner", "VP"),
    Phrase("power-points", "{who} <have> {n} each round", "PP"),
    Phrase("cards-to-draw", "{who} <draw> {n} each round", "card|cards"),
    Phrase("hand-fill", "{who} <refill> up to {n} in hand each round", "card|cards"),
    Phrase("opening-hand", "{who} <start> with {n}", "card|cards"),
    Phrase("dial-steps", "{who} <advance> {n} on the dial each round", "step|steps"),
    Phrase("vp-to-win", "{who} <need> {n} to end the game", "VP"),
    Phrase("starting-tokens", "setup <deal> {n} of {what}", "token|tokens"),
    Phrase("old-world-deck-size", "the Old World deck <have> {n}", "card|cards"),
    Phrase("rolls-early", "{who} <roll> early", other="{who} never <roll> early"),
    Phrase("killable", "{who} can die in battle", other="{who} cannot die in battle"),
    Phrase("may-leave", "{who} can always leave", other="{who} cannot be summoned or moved away"),
    Phrase("takes-token", "{who} always <take> {what}", other="{who} never <take> {what}"),
    Phrase("reach", "{who} can {adverb} summon to {list}"),
    Phrase("footholds", "{who} {adverb} <reach> out from {list}"),
]
_EVENTS = [
    Phrase("figure-summoned", "{who} <summon> {figure} {to}"),
    Phrase(
        "figure-killed",
        "{who} <kill> {figure} {where}",
        other="{figure} <be> killed {where}",
        causes={"battle": "in battle"},
        stoppable=True,
    ),
    Phrase("token-killed", "{who} <kill> a Peasant {where}"),
    Phrase("dice-rolled", "{who} <roll> battle dice {where}", "hit|hits"),
    Phrase("hits-assigned", "{who} <assign> hits {where}"),
    Phrase("battle-started", "a battle <begin> {where}"),
    Phrase("battle-ended", "a battle <end> {where}"),
    Phrase("region-dominated", "{who} <dominate> {area}", "VP", stoppable=True),
    Phrase("region-corrupted", "{who} <corrupt> {area} in the corruption step", "corruption"),
    Phrase("ruin-approaching", "{area} <be> about to be checked for ruin"),
    Phrase("region-ruined", "{area} <be> ruined", stoppable=True),
    Phrase("ruin-scored", "the ruin of {area} <be> scored"),
    Phrase("dial-advanced", "{who} <advance> a dial", stoppable=True),
    Phrase("card-revealed", "an Old World card <be> revealed"),
]


@frozen(kw_only=True)
class Vocabulary(kit.Vocabulary):
    area = "region"
    token = "Old World token"
    counters: ClassVar = {"counters": "dial counter|dial counters", "dial": "dial step|dial steps"}
    phrases = (*_NUMBERS, *_EVENTS)
    phases: ClassVar = {
        "old-world": "the Old World phase",
        "corruption.dominate": "the domination step",
        "corruption.place": "the corruption step",
        "end.old-world": "the end phase's Old World step",
    }
    actions: ClassVar = {"play": "play a card", "invoke": "invoke a power"}
    absent = KILLED
    lacks = ("wound", "heal")
    prompts = (kit.Move, kit.Remove, kit.MoveToken, kit.RemoveToken)
    keeps = (KILLED, RUINED, "dial")

    def chooser(self, game: Board, source: kit.Source) -> str:
        return source.owner or by_threat(game, game.seats)[-1]

    def moment(self, rules: Rules, phase: str, moment: str) -> tuple[str, str] | None:
        if (phase, moment) == ("round", "end"):  # while the Chaos cards are still in play
            return "phase_started", "end"
        return kit.Vocabulary.moment(self, rules, phase, moment)

    def takes_token(self, game: Board, area: str, token: str) -> bool:
        return hooks.takes_token(game, area, token)

    def may_leave(self, game: Board, figure: Figure) -> bool:
        return hooks.may_leave(game, figure)

    def problems(self, rules: Rules, effect: Effect) -> Iterator[str]:
        tokens = getattr(effect, "token", ())
        if CORRUPTION in ([tokens] if isinstance(tokens, str) else tokens):
            yield "corruption belongs to a power; use add-corruption or remove-corruption"
