"""The game's words for card text, and the rules that the kit's effects obey here."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from attrs import frozen

from meeplug import Board, Effect, Figure, Rules, kit

from .. import hooks
from ..content import CORRUPTION
from ..playing import open_regions
from ..queries.powers import by_threat
from ..world import KILLED, RUINED


@frozen(kw_only=True)
class Vocabulary(kit.Vocabulary):
    area = "region"
    token = "Old World token"
    free = "as your action"  # the turn passes on, whatever it costs
    counters: ClassVar = {"counters": "dial counter|dial counters", "dial": "dial step|dial steps"}
    cards: ClassVar = {"chaos-card": "Chaos card", "old-world-card": "Old World card"}
    phrases = kit.Phrase.read(Path(__file__).parents[1] / "phrases.toml")
    phases: ClassVar = {
        "old-world": "the Old World phase",
        "corruption.dominate": "the domination step",
        "corruption.place": "the corruption step",
        "end.clear-cards": "the clearing of cards",
        "end.heroes": "the Heroes' step",
        "end.score-ruins": "the scoring of ruins",
        "end.dials": "the dial step",
        "end.old-world": "the end phase's Old World step",
    }
    actions: ClassVar = {"play": "play a card", "invoke": "invoke a power"}
    absent = KILLED
    lacks = ("wound", "heal", "halt", "figure-wounded", "figure-healed")
    prompts = (kit.Move, kit.Remove, kit.MoveToken, kit.RemoveToken)
    keeps = (KILLED, RUINED, "dial", "upgrade", "old-world-card", "old-world", "end.check")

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

    def may_enter(self, game: Board, piece: kit.Source, area: str) -> bool:
        return isinstance(piece, Figure) or area in open_regions(game, self.chooser(game, piece))

    def problems(self, rules: Rules, effect: Effect) -> Iterator[str]:
        tokens = getattr(effect, "token", ())
        is_named = CORRUPTION in ([tokens] if isinstance(tokens, str) else tokens)
        if is_named and not getattr(effect, "whose", None):
            yield "corruption belongs to a power; say `whose`, or use add-corruption"
